//! The connection against the core, for what no real client can be made to do. Real clients are in `tests/java` and
//! `tests/python`.

mod delivery;
mod frames;
mod hostile;
mod rig;
mod sessions;
