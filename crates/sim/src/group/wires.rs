//! The network between replicas. As with TCP, what cannot pass now passes later, in order.

use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use fastrand::Rng;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// One direction of a connection.
#[derive(Default)]
struct Pipe {
    unread: VecDeque<u8>,
    /// How much of that has crossed the network.
    arrived_bytes: usize,
    is_closed: bool,
    has_close_arrived: bool,
    reader: Option<Waker>,
}

type SharedPipe = Arc<Mutex<Pipe>>;

pub(super) struct Socket {
    incoming: SharedPipe,
    outgoing: SharedPipe,
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.outgoing.lock().is_closed = true;
    }
}

impl AsyncRead for Socket {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let mut pipe = self.incoming.lock();
        let count = pipe.arrived_bytes.min(buffer.remaining());
        if count == 0 && !pipe.has_close_arrived {
            pipe.reader = Some(context.waker().clone());
            return Poll::Pending;
        }
        buffer.put_slice(&pipe.unread.make_contiguous()[..count]);
        pipe.unread.drain(..count);
        pipe.arrived_bytes -= count;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.outgoing.lock().unread.extend(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

/// From one machine to another.
pub(super) type Way = (usize, usize);

#[derive(Default)]
pub(super) struct Wires {
    pub cut: BTreeSet<Way>,
    pipes: Vec<(Way, SharedPipe)>,
    unaccepted: Vec<(Way, Socket)>,
}

impl Wires {
    /// The caller may write at once, but its peer gets the connection only while both ways are open.
    pub fn connect(&mut self, (from, to): Way) -> Socket {
        let (there, back) = (SharedPipe::default(), SharedPipe::default());
        self.pipes.extend([((from, to), Arc::clone(&there)), ((to, from), Arc::clone(&back))]);
        self.unaccepted.push(((from, to), Socket { incoming: Arc::clone(&there), outgoing: Arc::clone(&back) }));
        Socket { incoming: back, outgoing: there }
    }

    /// Carries most of what was sent, so that connections overtake each other. Returns the new ones, with their targets.
    pub fn carry(&mut self, rng: &mut Rng) -> Vec<(usize, Socket)> {
        self.pipes.retain(|(way, pipe)| {
            let mut pipe = pipe.lock();
            let has_news = pipe.arrived_bytes < pipe.unread.len() || pipe.is_closed;
            if has_news && !self.cut.contains(way) && rng.u8(..5) != 0 {
                (pipe.arrived_bytes, pipe.has_close_arrived) = (pipe.unread.len(), pipe.is_closed);
                pipe.reader.take().into_iter().for_each(Waker::wake);
            }
            !pipe.has_close_arrived
        });
        let arrived = self
            .unaccepted
            .extract_if(.., |((from, to), _)| !self.cut.contains(&(*from, *to)) && !self.cut.contains(&(*to, *from)));
        arrived.map(|((_, to), socket)| (to, socket)).collect()
    }
}
