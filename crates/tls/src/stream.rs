//! An encrypted socket for tokio.
//!
//! OpenSSL works on two buffers in memory and never sees the socket. So one read fetches every record that has
//! arrived, one write sends every record of a reply, and a socket with nothing to read costs no call to OpenSSL.

use std::future::poll_fn;
use std::io::{self, IoSlice, Read, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use bytes::{Buf, BytesMut};
use mqi::tls::Session;
use openssl::ssl::{self, ErrorCode, SslStream};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_util::io::{poll_read_buf, poll_write_buf};

use crate::handshake::is_waiting;
use crate::{Error, Handshake, reason};

const RECORD_BYTES: usize = 16 * 1024;
/// The read buffer starts small, so that idle sockets are cheap, and grows for a peer that fills it.
const READ_BYTES: std::ops::RangeInclusive<usize> = 4096..=4 * RECORD_BYTES;
/// The most plain text that one write takes.
const WRITE_BYTES: usize = 4 * RECORD_BYTES;

/// Encrypted bytes.
#[derive(Default)]
struct Pipe {
    received: BytesMut,
    unsent: BytesMut,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.received.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        (&mut self.received).reader().read(buffer)
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A write that finishes has reached the socket. After one that is pending, the caller must offer the same bytes.
pub struct Stream<S> {
    socket: S,
    ssl: SslStream<Pipe>,
    session: Option<Arc<Session>>,
    read_bytes: usize,
    /// Plain bytes that are encrypted and not yet reported as written.
    unreported_bytes: usize,
    held_writer: Option<Waker>,
}

/// The allocator then gives every socket the same memory, which stays in the processor's cache.
fn release_if_empty(buffer: &mut BytesMut) {
    if buffer.is_empty() {
        *buffer = BytesMut::new();
    }
}

fn io_error(error: &ssl::Error) -> io::Error {
    io::Error::other(format!("TLS failed: {}", error.ssl_error().map_or("the peer stopped", reason)))
}

impl Handshake {
    /// `received` is what has already been read from the socket. After a failure, the socket's last bytes are the
    /// alert that comes with the error, which the caller sends once it has logged the cause.
    pub async fn run<S: AsyncRead + AsyncWrite + Unpin>(
        self,
        socket: S,
        received: &[u8],
        limit: Duration,
    ) -> Result<Stream<S>, (Error, Option<(S, BytesMut)>)> {
        let pipe = Pipe { received: received.into(), ..Pipe::default() };
        let (witness, ssl) = (self.witness, SslStream::new(self.ssl, pipe).map_err(|stack| (stack.into(), None))?);
        let mut stream = Stream {
            socket,
            ssl,
            session: None,
            read_bytes: *READ_BYTES.start(),
            unreported_bytes: 0,
            held_writer: None,
        };
        let exchange = async {
            loop {
                let is_done = match stream.ssl.do_handshake() {
                    Err(error) if !is_waiting(&error) => return Err(witness.explain(&error)),
                    outcome => outcome.is_ok(),
                };
                poll_fn(|context| stream.poll_send(context)).await.map_err(|_| witness.closed())?;
                if is_done {
                    return witness.session(stream.ssl.ssl());
                }
                if !matches!(poll_fn(|context| stream.poll_receive(context)).await, Ok(1..)) {
                    return Err(witness.closed());
                }
            }
        };
        match tokio::time::timeout(limit, exchange).await.unwrap_or_else(|_| Err(witness.timed_out(limit))) {
            Ok(session) => Ok(Stream { session: Some(Arc::new(session)), ..stream }),
            Err(error) => Err((error, Some((stream.socket, stream.ssl.get_mut().unsent.split())))),
        }
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream<S> {
    pub fn session(&self) -> Option<Arc<Session>> {
        self.session.clone()
    }

    fn poll_receive(&mut self, context: &mut Context) -> Poll<io::Result<usize>> {
        let received = &mut self.ssl.get_mut().received;
        received.reserve(self.read_bytes);
        let outcome = poll_read_buf(Pin::new(&mut self.socket), context, received);
        release_if_empty(received);
        let count = ready!(outcome)?;
        if count >= self.read_bytes {
            self.read_bytes = (2 * self.read_bytes).min(*READ_BYTES.end());
        }
        Poll::Ready(Ok(count))
    }

    /// A write must wait for the peer's part of a new handshake, whether that comes to it or to a read.
    fn poll_renegotiation(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        self.held_writer = Some(context.waker().clone());
        ready!(self.poll_send(context))?;
        if ready!(self.poll_receive(context))? == 0 {
            return Poll::Ready(Err(io::ErrorKind::UnexpectedEof.into()));
        }
        // What came may be a read's.
        context.waker().wake_by_ref();
        Poll::Ready(Ok(()))
    }

    fn poll_send(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        let unsent = &mut self.ssl.get_mut().unsent;
        while unsent.has_remaining() {
            if ready!(poll_write_buf(Pin::new(&mut self.socket), context, unsent))? == 0 {
                return Poll::Ready(Err(io::ErrorKind::WriteZero.into()));
            }
        }
        release_if_empty(unsent);
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Stream<S> {
    /// It returns every record that has come, so that the calls in them can share one reply.
    ///
    /// A close without TLS's own notice is an ordinary end: what we carry states its own lengths.
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        // The peer's notice may have come with the last read's data.
        if room == 0 || self.ssl.get_shutdown().contains(ssl::ShutdownState::RECEIVED) {
            return Poll::Ready(Ok(()));
        }
        loop {
            while buffer.remaining() > 0
                && (self.ssl.get_ref().received.has_remaining() || self.ssl.ssl().pending() > 0)
            {
                self.held_writer.take().into_iter().for_each(Waker::wake);
                match self.ssl.ssl_read(buffer.initialize_unfilled_to(buffer.remaining().min(RECORD_BYTES))) {
                    Ok(count) => buffer.advance(count),
                    Err(error) if error.code() == ErrorCode::ZERO_RETURN => return Poll::Ready(Ok(())),
                    Err(error) if !is_waiting(&error) => return Poll::Ready(Err(io_error(&error))),
                    // A change of keys may need an answer.
                    Err(_) => {
                        let _later = self.poll_send(context)?;
                        break;
                    }
                }
            }
            if buffer.remaining() < room || ready!(self.poll_receive(context))? == 0 {
                return Poll::Ready(Ok(()));
            }
        }
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncWrite for Stream<S> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        while self.unreported_bytes == 0 && !bytes.is_empty() {
            match self.ssl.ssl_write(&bytes[..bytes.len().min(WRITE_BYTES)]) {
                Ok(count) => self.unreported_bytes = count,
                Err(error) if is_waiting(&error) => ready!(self.poll_renegotiation(context))?,
                Err(error) => return Poll::Ready(Err(io_error(&error))),
            }
        }
        ready!(self.poll_send(context))?;
        let count = self.unreported_bytes.min(bytes.len());
        self.unreported_bytes -= count;
        Poll::Ready(Ok(count))
    }

    /// Headers and their data share records.
    fn poll_write_vectored(self: Pin<&mut Self>, context: &mut Context, slices: &[IoSlice]) -> Poll<io::Result<usize>> {
        if let [only] = slices {
            return self.poll_write(context, only);
        }
        let mut joined = Vec::with_capacity(slices.iter().map(|slice| slice.len()).sum::<usize>().min(WRITE_BYTES));
        slices.iter().for_each(|slice| joined.extend_from_slice(&slice[..slice.len().min(WRITE_BYTES - joined.len())]));
        self.poll_write(context, &joined)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.poll_send(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        if !self.ssl.get_shutdown().contains(ssl::ShutdownState::SENT) {
            let _broken = self.ssl.shutdown();
        }
        ready!(self.poll_send(context))?;
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use mqi::ChannelName;
    use mqi::tls::CipherSpec;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;
    use crate::{Keys, Role};

    #[tokio::test]
    async fn one_read_has_every_record_and_the_next_has_the_notice_that_came_with_them() {
        let (keys, (near, far), limit) =
            (Keys::self_signed().unwrap(), tokio::io::duplex(1 << 16), Duration::from_secs(60));
        let handshake = |role| Handshake::new(&keys, "", CipherSpec::Any, role).unwrap();
        let mut client = handshake(Role::Client { channel: ChannelName::new("APP"), host: None });
        client.ssl.set_verify(ssl::SslVerifyMode::NONE);
        let ends = tokio::join!(client.run(near, &[], limit), handshake(Role::WebServer).run(far, &[], limit));
        let (Ok(mut client), Ok(mut server)) = ends else { panic!("the handshake failed") };

        client.write_all(b"one").await.unwrap();
        client.write_all(b"two").await.unwrap();
        // The socket beneath stays open.
        client.ssl.shutdown().unwrap();
        client.flush().await.unwrap();

        let mut buffer = [0; 16];
        let count = server.read(&mut buffer).await.unwrap();
        assert_eq!(&buffer[..count], b"onetwo");
        assert_eq!(tokio::time::timeout(limit, server.read(&mut buffer)).await.unwrap().unwrap(), 0);
    }
}
