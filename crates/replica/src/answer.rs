//! Answers a peer's connection.

use std::io;

use tokio::io::BufReader;

use crate::jobs::Job;
use crate::link::{IDLE_LIMIT, time_for, within};
use crate::machine::Snapshot;
use crate::protocol::{self, Call, Request, Response};
use crate::transfer::Received;
use crate::types::{Changes, Payload};
use crate::{Node, Stream};

fn check(changes: &Changes) -> io::Result<()> {
    if changes.are_valid() { Ok(()) } else { Err(io::Error::other("the changes are malformed")) }
}

impl Node {
    /// Serves a peer that the host has authenticated, until the connection ends.
    pub async fn answer(&self, stream: impl Stream) -> io::Result<()> {
        let (mut stream, mut received) = (BufReader::new(stream), None);
        loop {
            let idle_limit = if received.is_some() { Received::IDLE_LIMIT } else { IDLE_LIMIT };
            let length = within(idle_limit, protocol::receive_header(&mut stream)).await?;
            let request = within(idle_limit + time_for(length), protocol::receive_body(&mut stream, length)).await?;
            let response = match request {
                Request::Report => Ok(Response::Report(self.report())),
                Request::To(id, call) if id == self.context.id => self.run(call, &mut received).await,
                Request::To(..) => Err(io::Error::other("it has lost its log, and must join again")),
            };
            let frame = protocol::encode(&response.unwrap_or_else(|error| Response::Refused(error.to_string())))?;
            within(idle_limit, protocol::send(&mut stream, &frame)).await?;
        }
    }

    async fn run(&self, call: Call, received: &mut Option<Received>) -> io::Result<Response> {
        let (raft, desk) = (&self.raft, &self.context.desk);
        let not_begun = || io::Error::other("no snapshot was begun");
        Ok(match call {
            Call::Append(request) => {
                for entry in &request.entries {
                    if let Payload::Normal(changes) = &entry.payload {
                        check(changes)?;
                    }
                }
                let result = raft.append_entries(request).await.map_err(io::Error::other)?;
                Response::Appended { result: result.map_err(Into::into), room_bytes: desk.ledger().room_bytes }
            }
            Call::PreVote(request) => Response::Voted(raft.pre_vote(request).await.map_err(io::Error::other)?),
            Call::Vote(request) => Response::Voted(raft.vote(request).await.map_err(io::Error::other)?),
            Call::TakeOver(request) => {
                Response::TookOver(raft.handle_transfer_leader(request).await.map_err(io::Error::other)?)
            }
            Call::BeginSnapshot { group } => {
                *received = None;
                *received = Some(Received::begin(&self.context, group).await?);
                Response::Received
            }
            Call::ContinueSnapshot(changes) => {
                received.as_ref().ok_or_else(not_begun)?;
                check(&changes)?;
                desk.ask(Job::Receive(changes)).await?;
                Response::Received
            }
            Call::EndSnapshot(vote, meta) => {
                let snapshot = Snapshot { meta, snapshot: Some(received.take().ok_or_else(not_begun)?) };
                Response::Installed(raft.install_full_snapshot(vote, snapshot).await.map_err(io::Error::other)?)
            }
        })
    }
}
