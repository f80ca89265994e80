//! A connection to one peer, made when it is needed.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite, BufReader};
use tokio::time::{Instant, timeout};

use crate::Peer;
use crate::node::Context;
use crate::protocol::{self, Request, Response};

const CONNECT_LIMIT: Duration = Duration::from_secs(1);
/// The answering end closes a connection that has been idle for this long, so a caller gives it up well before.
pub(crate) const IDLE_LIMIT: Duration = Duration::from_secs(20);
/// A call gets longer for its size, as if the network and the disk together were this slow.
const LEAST_BYTES_PER_SECOND: f64 = 2e6;

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + Sync {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + Sync> Stream for T {}

/// Connects to a peer, and authenticates it.
pub type Dial = Box<dyn Fn(&Peer) -> BoxFuture<'static, io::Result<Box<dyn Stream>>> + Send + Sync>;

pub(crate) fn time_for(bytes: usize) -> Duration {
    Duration::from_secs_f64(bytes as f64 / LEAST_BYTES_PER_SECOND)
}

pub(crate) async fn within<T>(limit: Duration, work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(limit, work).await.map_err(|_| io::Error::new(io::ErrorKind::TimedOut, "it does not answer"))?
}

pub(crate) struct Link {
    pub context: Arc<Context>,
    pub name: String,
    /// With when it last answered.
    idle: Option<(BufReader<Box<dyn Stream>>, Instant)>,
}

impl Link {
    pub fn new(context: &Arc<Context>, name: &str) -> Link {
        Link { context: Arc::clone(context), name: name.to_owned(), idle: None }
    }

    /// A call that fails or is dropped takes its connection with it.
    pub async fn call(&mut self, request: &Request, limit: Duration) -> io::Result<Response> {
        let mut stream = match self.idle.take().filter(|(_, since)| since.elapsed() < IDLE_LIMIT / 2) {
            Some((stream, _)) => stream,
            None => {
                let peer = self.context.settings.peer(&self.name).ok_or(io::Error::other("it is not in --peers"))?;
                BufReader::new(within(CONNECT_LIMIT, (self.context.dial)(peer)).await?)
            }
        };
        let frame = protocol::encode(request)?;
        let exchange = async {
            protocol::send(&mut stream, &frame).await?;
            let length = protocol::receive_header(&mut stream).await?;
            protocol::receive_body(&mut stream, length).await
        };
        match within(limit + time_for(frame.len()), exchange).await? {
            Response::Refused(why) => Err(io::Error::other(why)),
            response => {
                self.idle = Some((stream, Instant::now()));
                Ok(response)
            }
        }
    }
}
