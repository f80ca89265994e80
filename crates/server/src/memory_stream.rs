//! The queue manager's end of a local connection's shared memory, as a stream for one task.

use std::io;
use std::os::fd::AsFd;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use shared_memory::{Linger, Need, Rings};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::UnixStream;
use tokio::task::coop;

pub(crate) struct MemoryStream {
    rings: Rings,
    socket: UnixStream,
    linger: Linger,
    /// By [`Need`]: whether its last poll was left waiting.
    is_waiting: [bool; 2],
}

/// Has the task polled again, once the runtime has looked at its sockets and run its other tasks.
fn come_back(context: &mut Context) {
    let _pending = pin!(tokio::task::yield_now()).poll(context);
}

impl MemoryStream {
    pub fn new(rings: Rings, socket: UnixStream) -> MemoryStream {
        MemoryStream { rings, socket, linger: Linger::default(), is_waiting: [false; 2] }
    }

    /// How many bytes can move. None can if the application has gone.
    fn poll_available(&mut self, context: &mut Context, need: Need) -> Poll<io::Result<usize>> {
        self.is_waiting[need as usize] = true;
        // An application that never pauses must not keep the thread.
        let budget = ready!(coop::poll_proceed(context));
        let count = loop {
            if let count @ 1.. = self.rings.available(need)? {
                break count;
            }
            let lingers = self.linger.pause();
            self.rings.ask_for_bell(need, !lingers);
            if let count @ 1.. = self.rings.available(need)? {
                break count;
            }
            if lingers {
                come_back(context);
                return Poll::Pending;
            }
            if !ready!(self.poll_bell(context))? {
                break self.rings.available(need)?;
            }
            // The bell may have been for the other direction.
            if self.is_waiting == [true; 2] {
                come_back(context);
            }
        };
        budget.made_progress();
        self.rings.ask_for_bell(need, false);
        self.is_waiting[need as usize] = false;
        self.linger.renew();
        Poll::Ready(Ok(count))
    }

    /// False if the socket has closed.
    fn poll_bell(&mut self, context: &mut Context) -> Poll<io::Result<bool>> {
        let mut bells = [0; 64];
        let mut bells = ReadBuf::new(&mut bells);
        Pin::new(&mut self.socket).poll_read(context, &mut bells).map(|outcome| match outcome {
            // A peer that ends with bells unread resets the socket.
            Err(error) if error.kind() != io::ErrorKind::ConnectionReset => Err(error),
            _ => Ok(!bells.filled().is_empty()),
        })
    }
}

impl AsyncRead for MemoryStream {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let stream = self.get_mut();
        let wanted = ready!(stream.poll_available(context, Need::Input))?.min(buffer.remaining());
        let count = stream.rings.read(buffer.initialize_unfilled_to(wanted), stream.socket.as_fd())?;
        buffer.advance(count);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for MemoryStream {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let stream = self.get_mut();
        if ready!(stream.poll_available(context, Need::Room))? == 0 {
            return Poll::Ready(Err(io::ErrorKind::BrokenPipe.into()));
        }
        Poll::Ready(stream.rings.write(bytes, stream.socket.as_fd()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.get_mut().socket).poll_shutdown(context)
    }
}
