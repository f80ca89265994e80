//! The MQ protocol for programs on this machine, which need no listener, channel or password.

use std::collections::HashMap;
use std::os::fd::AsFd;
use std::sync::Arc;

use mqi::call::ChannelLimits;
use mqi::descriptor::ccsid;
use mqi::{MAX_MESSAGE_BYTES, ObjectName, Text};
use parking_lot::Mutex;
use qmgr::Rejection;
use rustix::process::{Resource, getrlimit};
use shared_memory::Denial;
use tokio::net::{UnixListener, UnixStream};

use crate::admission::SystemUser;
use crate::hub::Hub;
use crate::memory_stream::MemoryStream;
use crate::run::pause_after;
use crate::unix_socket::{accept_owner, accept_user, is_owner};
use crate::{UnixSocket, socket};

/// The owner's socket, which carries the calls itself. A client that names no channel gets a connection with none.
pub const APPLICATION_SOCKET: UnixSocket = UnixSocket("mqi.sock");
/// Any user's socket, which hands out shared memory.
pub(crate) const MEMORY_SOCKET: UnixSocket = UnixSocket(shared_memory::SOCKET);

/// Each takes one of the 65,530 mappings that Linux allows a process by default.
const MAX_CONNECTIONS: u64 = 16_384;
/// One user who is not the owner gets one part in this many, and all such users together half.
const USER_SHARES: usize = 4;

/// What a socket's driver knows of a peer on this machine.
#[derive(Default)]
pub(crate) struct LocalPeer {
    /// The terms for a peer that names no channel.
    pub limits: Option<Box<ChannelLimits>>,
    pub user: Option<Box<SystemUser>>,
}

fn limits(queue_manager: ObjectName) -> Option<Box<ChannelLimits>> {
    Some(Box::new(ChannelLimits {
        queue_manager,
        queue_manager_id: Text::BLANK,
        ccsid: ccsid::UTF_8,
        max_message_bytes: MAX_MESSAGE_BYTES,
        // The system reports a local peer's end.
        heartbeat_seconds: 0,
        exits: None,
        shared_conversations: 0,
    }))
}

pub(crate) async fn accept(listener: UnixListener, queue_manager: ObjectName, hub: Arc<Hub>) {
    loop {
        let (stream, peer) = (accept_owner(&listener).await, LocalPeer { limits: limits(queue_manager), user: None });
        tokio::spawn(socket::serve_with(stream, "local".into(), Arc::clone(&hub), None, peer));
    }
}

pub(crate) async fn accept_for_memory(listener: UnixListener, queue_manager: ObjectName, hub: Arc<Hub>) {
    let descriptors = getrlimit(Resource::Nofile).maximum.unwrap_or(u64::MAX);
    let seats = Arc::new(Seats { capacity: MAX_CONNECTIONS.min(descriptors / 2) as usize, taken: Mutex::default() });
    loop {
        match accept_user(&listener).await {
            Ok((stream, user)) => match seats.take(user) {
                Some(seat) => drop(tokio::spawn(serve_memory(stream, seat, queue_manager, Arc::clone(&hub)))),
                None => deny(&hub, &stream, user, Denial::TooManyConnections, "too many are open"),
            },
            Err(error) => pause_after(&error).await,
        }
    }
}

async fn serve_memory(stream: UnixStream, seat: Seat, queue_manager: ObjectName, hub: Arc<Hub>) {
    // A clean end waits a moment for this, so that the application hears why its calls fail.
    let _open = hub.callers.subscribe();
    let user = match SystemUser::find(&hub, seat.user).await {
        Ok(user) => user,
        Err(Rejection::Wrong(why) | Rejection::Unavailable(why)) => {
            return deny(&hub, &stream, seat.user, Denial::Unidentified, &format!("its account was not read: {why}"));
        }
    };
    let rings = match shared_memory::welcome(stream.as_fd()) {
        Ok(rings) => rings,
        Err(error) => {
            let why = format!("its memory was not handed over: {error}");
            return deny(&hub, &stream, seat.user, Denial::TooManyConnections, &why);
        }
    };
    let peer = LocalPeer { limits: limits(queue_manager), user: Some(Box::new(user)) };
    socket::serve_with(MemoryStream::new(rings, stream), "local".into(), hub, None, peer).await;
}

fn deny(hub: &Hub, stream: &UnixStream, user: u32, denial: Denial, why: &str) {
    hub.notes.deny(hub.clock.now(), format_args!("refusing a local connection of user id {user}: {why}"));
    shared_memory::deny(stream.as_fd(), denial);
}

/// Counts connections by user id, so that no user can keep the others out.
struct Seats {
    capacity: usize,
    taken: Mutex<HashMap<u32, usize>>,
}

struct Seat {
    seats: Arc<Seats>,
    user: u32,
}

impl Seats {
    fn take(self: &Arc<Seats>, user: u32) -> Option<Seat> {
        let mut taken = self.taken.lock();
        let by_others: usize = taken.iter().filter(|(user, _)| !is_owner(**user)).map(|(_, count)| count).sum();
        let is_within_share =
            by_others < self.capacity / 2 && taken.get(&user).is_none_or(|count| *count < self.capacity / USER_SHARES);
        (taken.values().sum::<usize>() < self.capacity && (is_within_share || is_owner(user))).then(|| {
            *taken.entry(user).or_default() += 1;
            Seat { seats: Arc::clone(self), user }
        })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut taken = self.seats.taken.lock();
        if let Some(count @ 2..) = taken.remove(&self.user) {
            taken.insert(self.user, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_users_leave_room_for_each_other_and_for_the_owner() {
        let seats = Arc::new(Seats { capacity: 8, taken: Mutex::default() });
        let fill = |user| std::iter::from_fn(|| seats.take(user)).collect::<Vec<_>>();
        let held = [70_001, 70_002, 70_003, 0].map(fill);
        assert_eq!(held.each_ref().map(Vec::len), [2, 2, 0, 4]);
        drop(held);
        assert!(seats.taken.lock().is_empty());
    }
}
