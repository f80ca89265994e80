//! Drives the protocol's state machine with a stream, which may or may not block.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use bytes::{Buf, BytesMut};
use exits::ExitError;
use wire::client::{Call, ChannelError, ClientChannel, Login, Reply};

use crate::exiting::Exiting;
use crate::stream::Stream;

/// How often a blocked read or write returns, so that the channel's own deadline can be checked.
pub(crate) const TICK: Duration = Duration::from_secs(1);
const READ_BYTES: usize = 64 * 1024;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Broken {
    #[error(transparent)]
    Socket(#[from] io::Error),
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error(transparent)]
    Exit(#[from] ExitError),
}

pub(crate) fn set_tick(stream: &dyn Stream, tick: Duration) -> io::Result<()> {
    stream.socket().set_read_timeout(Some(tick))?;
    stream.socket().set_write_timeout(Some(tick))
}

pub(crate) struct Socket {
    pub stream: Box<dyn Stream>,
    pub channel: ClientChannel,
    exiting: Option<Box<Exiting>>,
    read_buffer: Box<[u8]>,
    input: BytesMut,
    started: Instant,
    tick: Duration,
}

impl Socket {
    /// The first reply is that of MQCONN.
    pub fn new(stream: Box<dyn Stream>, exiting: Option<Exiting>, login: Login) -> Socket {
        Socket {
            stream,
            channel: ClientChannel::new(login, 0),
            exiting: exiting.map(Box::new),
            read_buffer: vec![0; READ_BYTES].into(),
            input: BytesMut::new(),
            started: Instant::now(),
            tick: TICK,
        }
    }

    fn now_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    pub fn set_tick(&mut self, tick: Duration) -> io::Result<()> {
        if std::mem::replace(&mut self.tick, tick) == tick { Ok(()) } else { set_tick(&*self.stream, tick) }
    }

    pub fn begin(&mut self, call: &Call) {
        self.channel.call(call, self.now_ms());
    }

    pub fn has_output(&mut self) -> bool {
        self.channel.output().has_remaining() || self.exiting.as_mut().is_some_and(|exiting| exiting.has_output())
    }

    /// Moves bytes until the reply has come. There is none yet if the stream would block, or a tick has passed.
    pub fn advance(&mut self) -> Result<Option<Reply>, Broken> {
        loop {
            self.channel.handle_input(&mut self.input)?;
            if !self.has_output()
                && let Some(reply) = self.channel.poll_reply()
            {
                return Ok(Some(reply));
            }
            let moved = match &mut self.exiting {
                Some(exiting) => exiting.move_bytes(
                    &mut *self.stream,
                    self.channel.output(),
                    &mut self.read_buffer,
                    &mut self.input,
                )?,
                None => self.move_bytes(),
            };
            match moved {
                Ok(0) => return Err(io::Error::other("the queue manager closed the connection").into()),
                Ok(_) => self.channel.handle_progress(self.now_ms()),
                Err(error) if error.kind() == ErrorKind::Interrupted => self.channel.handle_timeout(self.now_ms())?,
                Err(error) if is_pause(&error) => {
                    return Ok(self.channel.handle_timeout(self.now_ms()).map(|()| None)?);
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn move_bytes(&mut self) -> io::Result<usize> {
        let output = self.channel.output();
        if output.has_remaining() {
            return self.stream.write(output.chunk()).inspect(|count| output.advance(*count));
        }
        self.stream
            .read(&mut self.read_buffer)
            .inspect(|count| self.input.extend_from_slice(&self.read_buffer[..*count]))
    }
}

/// Windows reports the end of a tick as a timeout. Elsewhere that means that the peer is dead.
fn is_pause(error: &io::Error) -> bool {
    error.kind() == ErrorKind::WouldBlock || (cfg!(windows) && error.kind() == ErrorKind::TimedOut)
}
