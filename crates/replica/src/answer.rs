//! Answers a peer's connection.

use std::io;
use std::time::Duration;

use openraft::raft::AppendEntriesRequest;
use openraft::{Instant, TokioInstant};
use tokio::io::BufReader;

use crate::jobs::Job;
use crate::link::{IDLE_LIMIT, time_for, within};
use crate::machine::Snapshot;
use crate::protocol::{self, Call, Request, Response};
use crate::transfer::Received;
use crate::types::{Changes, Payload, Types};
use crate::{Node, Stream};

/// A heartbeat that waits for the disk is answered by then, so that the leader keeps its lease.
const BUSY_AFTER: Duration = Duration::from_millis(100);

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

    async fn append(&self, request: AppendEntriesRequest<Types>) -> io::Result<Response> {
        for entry in &request.entries {
            if let Payload::Normal(changes) = &entry.payload {
                check(changes)?;
            }
        }
        let (vote, is_heartbeat, arrived) = (request.vote, request.entries.is_empty(), TokioInstant::now());
        let is_accepted = async {
            loop {
                tokio::time::sleep(BUSY_AFTER).await;
                let metrics = self.metrics();
                if metrics.vote == vote && metrics.last_leader_contact.is_some_and(|at| at.into_inner() >= arrived) {
                    return;
                }
            }
        };
        tokio::select! {
            biased;
            result = self.raft.append_entries(request) => {
                let result = result.map_err(io::Error::other)?.map_err(Into::into);
                Ok(Response::Appended { result, room_bytes: self.context.desk.ledger().room_bytes })
            }
            () = is_accepted, if is_heartbeat => Ok(Response::Busy),
        }
    }

    async fn run(&self, call: Call, received: &mut Option<Received>) -> io::Result<Response> {
        let (raft, desk) = (&self.raft, &self.context.desk);
        let not_begun = || io::Error::other("no snapshot was begun");
        Ok(match call {
            Call::Append(request) => self.append(request).await?,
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
