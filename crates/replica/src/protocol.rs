//! What replicas say to each other: one request at a time on a connection, each a length and `postcard`'s encoding.

use std::io;

use openraft::raft::{
    AppendEntriesRequest, SnapshotResponse, StreamAppendResult, TransferLeaderRequest, TransferLeaderResponse,
    VoteRequest, VoteResponse,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::Member;
use crate::types::{Changes, NodeId, SnapshotMeta, Types, Vote};

/// Begins every frame. It must change whenever the encoding does, `openraft`'s types included.
const MAGIC: [u8; 4] = *b"QRP1";
const HEADER_BYTES: usize = 8;
const MOST_FRAME_BYTES: usize = 2 << 30;
/// Beyond this, memory is taken only as the bytes come.
const TRUSTED_BYTES: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Report,
    /// For this node alone, and not for one that has taken its address.
    To(NodeId, Call),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Call {
    Append(AppendEntriesRequest<Types>),
    PreVote(VoteRequest<Types>),
    Vote(VoteRequest<Types>),
    TakeOver(TransferLeaderRequest<Types>),
    BeginSnapshot { group: u64 },
    ContinueSnapshot(Changes),
    EndSnapshot(Vote, SnapshotMeta),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Response {
    Report(Report),
    Appended {
        result: StreamAppendResult<Types>,
        room_bytes: u64,
    },
    /// It accepts the heartbeat's sender as its leader, but `openraft` says so only once the disk is idle.
    Busy,
    Voted(VoteResponse<Types>),
    TookOver(TransferLeaderResponse<Types>),
    Received,
    Installed(SnapshotResponse<Types>),
    Refused(String),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Report {
    pub queue_manager: String,
    pub name: String,
    pub id: NodeId,
    pub standing: Standing,
    /// The names in its `--peers`, in order.
    pub peers: Vec<String>,
    pub is_voter: bool,
    /// The group as it sees it, if it leads.
    pub members: Option<Vec<Member>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Standing {
    Empty,
    /// Empty, because its log was damaged.
    Emptied,
    /// It holds a single node's data.
    Seed,
    Member {
        group: u64,
    },
}

pub(crate) fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let length = postcard::experimental::serialized_size(message).map_err(io::Error::other)?;
    let mut frame = Vec::with_capacity(HEADER_BYTES + length);
    frame.extend(MAGIC);
    frame.extend(u32::try_from(length).map_err(io::Error::other)?.to_le_bytes());
    postcard::to_io(message, frame).map_err(io::Error::other)
}

pub(crate) async fn send(stream: &mut (impl AsyncWrite + Unpin), frame: &[u8]) -> io::Result<()> {
    stream.write_all(frame).await?;
    stream.flush().await
}

/// Returns the length of what follows.
pub(crate) async fn receive_header(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<usize> {
    if stream.read_u32().await?.to_be_bytes() != MAGIC {
        let why =
            "it does not speak this version of the replicas' protocol; check the port, and that both ends use TLS";
        return Err(io::Error::new(io::ErrorKind::InvalidData, why));
    }
    let length = stream.read_u32_le().await? as usize;
    let too_long = || io::Error::new(io::ErrorKind::InvalidData, "it sent a frame of more than 2 GiB");
    Some(length).filter(|length| *length <= MOST_FRAME_BYTES).ok_or_else(too_long)
}

pub(crate) async fn receive_body<T: DeserializeOwned>(
    stream: &mut (impl AsyncRead + Unpin),
    length: usize,
) -> io::Result<T> {
    let mut body = Vec::with_capacity(length.min(TRUSTED_BYTES));
    while body.len() < length {
        if stream.take((length - body.len()) as u64).read_buf(&mut body).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    postcard::from_bytes(&body).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn receive(mut bytes: &[u8]) -> io::Result<Request> {
        let whole = async {
            let length = receive_header(&mut bytes).await?;
            receive_body(&mut bytes, length).await
        };
        whole.now_or_never().expect("memory never waits")
    }

    /// Replicas of two releases must understand each other during an upgrade, whatever `openraft` does to its types.
    #[test]
    fn the_encoding_stays_as_its_magic_says() {
        use crate::types::{Entry, LeaderId, LogId, Membership, Payload};
        let leader_id = LeaderId { term: 2, node_id: 7 };
        let (vote, id) = (Vote { leader_id, committed: true }, |index| LogId::new(leader_id, index));
        let members = Membership::new(vec![[7].into()], std::collections::BTreeMap::from([(7, "a".to_owned())]));
        let payloads = [Payload::Blank, Payload::Normal(Changes("x".into())), Payload::Membership(members.unwrap())];
        let entries = payloads.into_iter().zip(5..).map(|(payload, at)| Entry { log_id: id(at), payload }).collect();
        let append = AppendEntriesRequest { vote, prev_log_id: Some(id(4)), entries, leader_commit: None };
        let body = |frame: io::Result<Vec<u8>>| frame.unwrap().split_off(HEADER_BYTES);

        let entries = [&[3][..], &[2, 7, 5, 0], &[2, 7, 6, 1, 1, b'x'], &[2, 7, 7, 2, 1, 1, 7, 1, 7, 1, b'a']].concat();
        let expected = [&[1, 9, 0][..], &[2, 7, 1], &[1, 2, 7, 4], &entries, &[0]].concat();
        assert_eq!(body(encode(&Request::To(9, Call::Append(append)))), expected);
        assert_eq!(body(encode(&Call::Vote(VoteRequest::new(vote, Some(id(4)))))), [2, 2, 7, 1, 1, 2, 7, 4, 0]);
        assert_eq!(body(encode(&Response::Voted(VoteResponse::new(vote, None, true)))), [3, 2, 7, 1, 1, 0]);
        assert_eq!(body(encode(&Response::Appended { result: Ok(Some(id(4))), room_bytes: 3 })), [1, 0, 1, 2, 7, 4, 3]);
    }

    #[test]
    fn what_is_not_a_whole_frame_is_refused() {
        let frame = encode(&Request::To(9, Call::BeginSnapshot { group: 300 })).unwrap();
        assert!(matches!(receive(&frame), Ok(Request::To(9, Call::BeginSnapshot { group: 300 }))));
        assert!((0..frame.len()).all(|end| receive(&frame[..end]).is_err()));
        let refusal = |bytes| receive(bytes).err().unwrap().to_string();
        assert!(refusal(b"GET / HTTP/1.1\r\n").contains("check the port"));
        assert!(refusal(b"QRP1\xff\xff\xff\xff").contains("more than 2 GiB"));
    }
}
