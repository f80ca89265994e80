//! MQGET: checks the call, and drives it through searching, waiting and handing over.

mod browse;
mod check;
mod read_ahead;
mod search;
mod take;

use std::ops::RangeInclusive;

use mqi::call::{Answer, Get, Purpose, Reply, WAIT_UNLIMITED};
use mqi::{ConnectionId, GetOptions, Handle, MessageToken, Reason, Refusal};

pub(crate) use self::browse::Cursor;
use crate::bodies::{Job, Stop};
use crate::groups::Unfinished;
use crate::messages::Lookup;
use crate::open::OpenObject;
use crate::wait::Wait;
use crate::{Decision, ObjectId, Position, QueueManager};

const NOWHERE: RangeInclusive<Position> = RangeInclusive::new(Position::LAST, Position::FIRST);

/// How a get ends without a message.
type Ending = Result<(), Refusal>;

/// One handle's part of a get that is in progress.
#[derive(Debug)]
pub(crate) struct PendingGet {
    pub request: Get,
    pub queue: ObjectId,
    /// The narrowest index that can find the message.
    pub lookup: Lookup,
    /// Where a suitable message could still be. Arrivals widen it and searching narrows it.
    pub unsearched: RangeInclusive<Position>,
    /// Arrivals before this are behind the browse cursor.
    pub floor: Position,
    /// The group or logical message that the handle is part of the way through.
    unfinished: Option<Unfinished>,
}

impl PendingGet {
    pub fn is_browse(&self) -> bool {
        self.has(GetOptions::ANY_BROWSE)
    }

    fn has(&self, any_of: GetOptions) -> bool {
        self.request.options.intersects(any_of)
    }

    /// The piece that the get must return, if it continues in logical order.
    fn continuation(&self) -> Option<&Unfinished> {
        self.unfinished.as_ref().filter(|_| self.has(GetOptions::LOGICAL_ORDER) && !self.has(check::UNDER_CURSOR))
    }
}

fn token_of(queue: ObjectId, position: Position) -> MessageToken {
    MessageToken((u128::from(queue.0) << 64 | u128::from(position.0)).to_be_bytes())
}

pub(crate) fn place_of(token: MessageToken) -> (ObjectId, Position) {
    let number = u128::from_be_bytes(token.0);
    (ObjectId((number >> 64) as u64), Position(number as u64))
}

impl QueueManager {
    pub(crate) fn get(&mut self, id: ConnectionId, requests: Vec<Get>) -> Decision {
        if let [Get { handle, options, .. }] = requests[..]
            && options.contains(GetOptions::UNLOCK)
        {
            return self.unlock_call(id, handle, options);
        }
        let mut gets = Vec::with_capacity(requests.len());
        let mut wait_ms = 0;
        for request in &requests {
            if request.options.contains(GetOptions::WAIT) {
                wait_ms =
                    wait_ms.max(if request.wait_ms == WAIT_UNLIMITED { u64::MAX } else { request.wait_ms as u64 });
            }
            if let Some(ending) = self.begin_get(id, request, &mut gets).unwrap_or_else(|refusal| Some(Err(refusal))) {
                return Ok(Some(self.reply_without_message(id, request.handle, ending)));
            }
        }
        let deadline_ms = (wait_ms > 0).then(|| self.now.monotonic_ms.saturating_add(wait_ms));
        self.advance_get(id, Wait::new(gets, deadline_ms));
        Ok(None)
    }

    /// Adds to `gets`, unless the call ends at once. A get is large, so it is made where it will stay.
    fn begin_get(
        &mut self,
        id: ConnectionId,
        request: &Get,
        gets: &mut Vec<PendingGet>,
    ) -> Result<Option<Ending>, Refusal> {
        let object = self.connections[&id].object(request.handle)?;
        check::request(object, request)?;
        if let Some(ending) = self.ending_without_message(id, object, request) {
            return Ok(Some(ending));
        }
        gets.push(PendingGet {
            request: request.clone(),
            queue: object.queue.expect("an input handle has a queue"),
            lookup: Lookup::All,
            unsearched: NOWHERE,
            floor: Position::FIRST,
            unfinished: object.groups.get,
        });
        let get = gets.last_mut().expect("it was just added");
        if request.purpose != Purpose::Enablement {
            if get.has(GetOptions::ANY_BROWSE | GetOptions::MSG_UNDER_CURSOR) {
                self.start_from_cursor(id, get)?;
            }
            check::continuation(get)?;
            get.lookup = search::narrowest_lookup(get);
            get.unsearched = get.floor..=Position::LAST;
        }
        Ok(None)
    }

    /// How a get ends now without a message, if it does. These conditions may change while it waits.
    pub(crate) fn ending_without_message(
        &self,
        id: ConnectionId,
        object: &OpenObject,
        request: &Get,
    ) -> Option<Ending> {
        let is_usable = self.check_quiescing(id, request.options.contains(GetOptions::FAIL_IF_QUIESCING));
        if let Err(refusal) = is_usable.and_then(|()| object.check_current(&self.catalog)) {
            return Some(Err(refusal));
        }
        match (object.queues(&self.catalog).find(|(_, attributes)| attributes.get_inhibited), request.purpose) {
            (None, Purpose::Enablement) => Some(Ok(())),
            (None, _) | (_, Purpose::Enablement) => None,
            (Some((name, _)), _) => {
                Some(Err(Reason::GET_INHIBITED
                    .because(format!("queue '{name}' has GET(DISABLED); ALTER it to GET(ENABLED)"))))
            }
        }
    }

    pub(crate) fn reply_without_message(&mut self, id: ConnectionId, handle: Handle, ending: Ending) -> Reply {
        if let (true, Err(refusal)) = (self.events.watches_calls, &ending) {
            self.attempted(id, &self.attempt_on(id, "MQGET", handle), refusal.reason);
        }
        let reply = ending.map_or_else(|refusal| self.refuse(id, "MQGET", refusal), |()| Reply::DONE);
        Reply { answer: Answer::NotGot(handle), ..reply }
    }

    /// Searches on, and then replies, pauses or waits.
    pub(crate) fn advance_get(&mut self, id: ConnectionId, mut wait: Wait) {
        for index in 0..wait.gets.len() {
            let get = &mut wait.gets[index];
            let handle = get.request.handle;
            let found = self.search(id, get);
            let job = if found.is_ok() && get.has(GetOptions::COMPLETE_MSG) { Job::Join(id) } else { Job::Get(id) };
            let ending = match found.and_then(|found| found.map(|at| self.examine(id, get, at)).transpose()) {
                Ok(None) => continue,
                Ok(Some(Some(found))) => {
                    let get = &self.end_wait(wait)[index];
                    self.keep_reading_ahead(get);
                    return self.hand_over(id, get, found);
                }
                Ok(Some(None)) => Ok(()),
                Err(Stop::Refused(refusal)) => Err(refusal),
                Err(Stop::NeedsBody(body)) => {
                    self.load_body(body, job);
                    self.read_ahead(get);
                    return self.park(id, wait, true);
                }
                Err(Stop::Yield) => {
                    self.yielded.push_back(id);
                    return self.park(id, wait, true);
                }
            };
            self.end_wait(wait);
            let reply = self.reply_without_message(id, handle, ending);
            return self.effects.replies.push((id, reply));
        }
        if wait.is_over() {
            self.end_wait(wait);
            return self.effects.replies.push((id, Reply::failed(Reason::NO_MSG_AVAILABLE)));
        }
        self.park(id, wait, false);
    }
}
