//! The MQI as a C library.

pub mod structures;
