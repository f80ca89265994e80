//! The network as `openraft` asks for it.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use openraft::errors::{RPCError, ReplicationClosed, StreamingError, Unreachable};
use openraft::network::RPCOption;
use openraft::raft::{
    AppendEntriesRequest, AppendResult, SnapshotResponse, TransferLeaderRequest, TransferLeaderResponse, VoteRequest,
    VoteResponse,
};
use openraft::{RaftNetworkFactory, RaftNetworkV2};
use tokio::time::Instant;

use crate::link::Link;
use crate::machine::Snapshot;
use crate::node::Context;
use crate::protocol::{Call, Request, Response};
use crate::transfer::{self, Received};
use crate::types::{LogId, NodeId, Types, Vote};

const CALL_LIMIT: Duration = Duration::from_secs(1);

pub(crate) struct Network(pub Arc<Context>);

pub(crate) struct Client {
    pub link: Link,
    pub target: NodeId,
    /// The last entry that the peer has just taken from this client, and under which vote.
    just_taken: Option<(Vote, LogId)>,
}

pub(crate) fn unexpected() -> io::Error {
    io::Error::other("it answered another question")
}

fn unreachable(error: io::Error) -> RPCError<Types> {
    RPCError::Unreachable(Unreachable::new(&error))
}

impl Client {
    pub async fn call(&mut self, call: Call, limit: Duration) -> io::Result<Response> {
        self.link.call(&Request::To(self.target, call), limit).await
    }

    async fn ask_for_vote(&mut self, call: Call) -> Result<VoteResponse<Types>, RPCError<Types>> {
        match self.call(call, CALL_LIMIT).await.map_err(unreachable)? {
            Response::Voted(response) => Ok(response),
            _ => Err(unreachable(unexpected())),
        }
    }
}

impl RaftNetworkFactory<Types> for Network {
    type Network = Client;

    async fn new_client(&mut self, target: NodeId, name: &String) -> Client {
        Client { link: Link::new(&self.0, name), target, just_taken: None }
    }
}

impl RaftNetworkV2<Types> for Client {
    type SnapshotData = Option<Received>;

    async fn append_entries(
        &mut self,
        request: AppendEntriesRequest<Types>,
        _: RPCOption,
    ) -> Result<AppendResult<Types>, RPCError<Types>> {
        // News of a commit alone would double the calls. A follower serves nobody, so the next entry or heartbeat will do.
        if let Some((vote, taken)) = self.just_taken.take()
            && (request.vote, request.prev_log_id, request.entries.len()) == (vote, Some(taken), 0)
        {
            return Ok(Ok(Some(taken)));
        }
        let last_sent = request.entries.last().map(|entry| entry.log_id);
        let (promise, context) = ((request.vote, Instant::now()), Arc::clone(&self.link.context));
        let response = self.call(Call::Append(request), CALL_LIMIT).await;
        if let Ok(Response::Busy | Response::Appended { result: Ok(_), .. }) = response {
            let mut promises = context.promises.lock();
            let latest = promises.entry(self.target).or_insert(promise);
            if latest.1 < promise.1 {
                *latest = promise;
            }
        }
        match response {
            Ok(Response::Appended { result, room_bytes }) => {
                context.rooms.lock().insert(self.link.name.clone(), room_bytes);
                self.just_taken = last_sent.filter(|last| result == Ok(Some(*last))).map(|last| (promise.0, last));
                Ok(result.map_err(Into::into))
            }
            Ok(Response::Busy) => Err(unreachable(io::Error::other("its disk is busy"))),
            other => {
                context.rooms.lock().remove(&self.link.name);
                Err(unreachable(other.err().unwrap_or_else(unexpected)))
            }
        }
    }

    async fn vote(
        &mut self,
        request: VoteRequest<Types>,
        _: RPCOption,
    ) -> Result<VoteResponse<Types>, RPCError<Types>> {
        self.ask_for_vote(Call::Vote(request)).await
    }

    async fn pre_vote(
        &mut self,
        request: VoteRequest<Types>,
        _: RPCOption,
    ) -> Result<VoteResponse<Types>, RPCError<Types>> {
        self.ask_for_vote(Call::PreVote(request)).await
    }

    async fn transfer_leader(
        &mut self,
        request: TransferLeaderRequest<Types>,
        _: RPCOption,
    ) -> Result<TransferLeaderResponse<Types>, RPCError<Types>> {
        match self.call(Call::TakeOver(request), CALL_LIMIT).await.map_err(unreachable)? {
            Response::TookOver(response) => Ok(response),
            _ => Err(unreachable(unexpected())),
        }
    }

    async fn full_snapshot(
        &mut self,
        vote: Vote,
        snapshot: Snapshot,
        cancel: impl Future<Output = ReplicationClosed> + Send + 'static,
        _: RPCOption,
    ) -> Result<SnapshotResponse<Types>, StreamingError<Types>> {
        tokio::select! {
            sent = transfer::send(self, vote, snapshot.meta) => Ok(sent.map_err(|error| Unreachable::new(&error))?),
            closed = cancel => Err(closed.into()),
        }
    }
}
