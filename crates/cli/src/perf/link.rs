//! One connection of the load.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use bytes::BytesMut;
use client::{ConnectOptions, Connection};
use mqi::Completion;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use wire::client::{Call, ClientChannel, Reply};

use crate::remote::Remote;

const READ_BYTES: usize = 4096;

/// How to reach the queue manager.
#[derive(Debug, clap::Args)]
pub struct Target {
    /// Connect through shared memory to the queue manager that has this data folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["connect", "channel", "user", "secure", "local"])]
    data: Option<PathBuf>,
    #[command(flatten)]
    remote: Remote,
}

impl Target {
    pub fn connect(&self) -> anyhow::Result<Connection> {
        self.data.as_ref().map_or_else(|| self.remote.connect(), |data| Ok(ConnectOptions::in_folder(data).connect()?))
    }
}

pub enum Link {
    /// Plain TCP. One thread serves them all: with a thread for each, the load would cost more than the queue manager.
    Polled(Box<Polled>),
    /// Any other transport, on a thread of its own.
    Blocking(Box<Connection>),
}

impl Link {
    pub async fn connect(target: &Target) -> anyhow::Result<Link> {
        let Some((address, login)) = target.remote.plain_login()?.filter(|_| target.data.is_none()) else {
            return Ok(Link::Blocking(target.connect()?.into()));
        };
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let mut polled = Polled { stream, channel: ClientChannel::new(login, 0), input: BytesMut::new() };
        let reply = polled.reply().await?;
        ensure!(reply.completion != Completion::Failed, "MQCONN failed: {}", reply.reason);
        Ok(Link::Polled(polled.into()))
    }

    pub async fn call(&mut self, call: &Call) -> anyhow::Result<Reply> {
        match self {
            Link::Polled(polled) => {
                polled.channel.call(call, 0);
                polled.reply().await.context("lost the connection; check the queue manager's log")
            }
            Link::Blocking(connection) => Ok(connection.call_raw(call, None)?),
        }
    }
}

/// It keeps no time, since the run as a whole has a deadline.
pub struct Polled {
    stream: TcpStream,
    channel: ClientChannel,
    input: BytesMut,
}

impl Polled {
    async fn reply(&mut self) -> anyhow::Result<Reply> {
        loop {
            self.channel.handle_input(&mut self.input)?;
            self.stream.write_all_buf(self.channel.output()).await?;
            if let Some(reply) = self.channel.poll_reply() {
                return Ok(reply);
            }
            self.input.reserve(READ_BYTES);
            if self.stream.read_buf(&mut self.input).await? == 0 {
                return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
            }
        }
    }
}
