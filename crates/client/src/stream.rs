//! What carries a connection's bytes.

use std::io::{self, Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};

use socket2::SockRef;

pub(crate) trait Stream: Read + Write + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn socket(&self) -> SockRef<'_>;

    #[cfg_attr(not(feature = "tokio"), expect(dead_code))]
    fn stop_blocking(&mut self) -> io::Result<()> {
        self.socket().set_nonblocking(true)
    }

    /// Whether room to write shows as the socket being readable.
    #[cfg_attr(not(feature = "tokio"), expect(dead_code))]
    fn socket_is_bell(&self) -> bool {
        false
    }
}

impl Stream for std::net::TcpStream {
    fn socket(&self) -> SockRef<'_> {
        self.into()
    }
}

impl Stream for tls::SslStream<std::net::TcpStream> {
    fn socket(&self) -> SockRef<'_> {
        self.get_ref().into()
    }
}

#[cfg(unix)]
impl Stream for std::os::unix::net::UnixStream {
    fn socket(&self) -> SockRef<'_> {
        self.into()
    }
}

#[cfg(target_os = "linux")]
impl Stream for shared_memory::Stream {
    fn socket(&self) -> SockRef<'_> {
        self.socket().into()
    }

    fn stop_blocking(&mut self) -> io::Result<()> {
        self.stop_blocking()
    }

    fn socket_is_bell(&self) -> bool {
        true
    }
}
