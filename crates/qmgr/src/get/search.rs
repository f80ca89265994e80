//! Finds the first message that suits a get, within a budget.

use mqi::call::Selection;
use mqi::descriptor::Grouping;
use mqi::{ConnectionId, GetOptions, Id, MatchOptions, MessageFlags, MessageToken, OpenOptions, Reason};

use super::browse::nothing_under_cursor;
use super::check::UNDER_CURSOR;
use super::{NOWHERE, PendingGet, place_of};
use crate::bodies::Stop;
use crate::messages::{Lookup, Messages};
use crate::{Entry, Position, QueueManager, STEP_BUDGET, groups};

/// Reading a message's properties costs far more than comparing its ids.
const SELECTOR_BUDGET: usize = STEP_BUDGET / 8;

/// The id, if the selection asks for it and it is not the null id that matches anything.
fn wanted(selection: &Selection, option: MatchOptions, id: Id) -> Option<Id> {
    (selection.options.contains(option) && !id.is_none()).then_some(id)
}

pub(super) fn matches_place(selection: &Selection, group_id: Id, sequence_number: i32, offset: i32) -> bool {
    wanted(selection, MatchOptions::GROUP_ID, selection.group_id).is_none_or(|id| id == group_id)
        && (!selection.options.contains(MatchOptions::MSG_SEQ_NUMBER) || selection.sequence_number == sequence_number)
        && (!selection.options.contains(MatchOptions::OFFSET) || selection.offset == offset)
}

fn matches_ids(selection: &Selection, entry: &Entry) -> bool {
    wanted(selection, MatchOptions::MSG_ID, selection.message_id).is_none_or(|id| id == entry.message_id)
        && wanted(selection, MatchOptions::CORREL_ID, selection.correlation_id)
            .is_none_or(|id| id == entry.correlation_id)
}

pub(super) fn narrowest_lookup(get: &PendingGet) -> Lookup {
    let selection = &get.request.selection;
    (get.continuation().map(|next| Lookup::Piece(next.group_id, next.sequence_number, next.offset)))
        .or_else(|| wanted(selection, MatchOptions::MSG_ID, selection.message_id).map(Lookup::MessageId))
        .or_else(|| wanted(selection, MatchOptions::CORREL_ID, selection.correlation_id).map(Lookup::CorrelationId))
        .or_else(|| wanted(selection, MatchOptions::GROUP_ID, selection.group_id).map(Lookup::GroupId))
        .unwrap_or(Lookup::All)
}

/// Whether the message's place in its group suits the get, and as much of the group is there as the get needs.
fn suits_group(get: &PendingGet, messages: &Messages, entry: &Entry) -> bool {
    let piece = entry.grouping.as_deref().copied().unwrap_or_default();
    let Grouping { group_id, sequence_number, offset, flags, .. } = piece;
    let is_in_place = match get.continuation() {
        Some(next) => (next.group_id, next.sequence_number, next.offset) == (group_id, sequence_number, offset),
        None => !get.has(GetOptions::LOGICAL_ORDER) || (sequence_number, offset) == (1, 0),
    };
    // Once a handle has begun a group or a message, the rest of it is no longer whole on the queue.
    let begun = get.unfinished.filter(|next| next.group_id == group_id);
    let needs_group = get.has(GetOptions::ALL_MSGS_AVAILABLE) && begun.is_none();
    let needs_segments = get.has(GetOptions::COMPLETE_MSG)
        || (get.has(GetOptions::ALL_SEGMENTS_AVAILABLE) && !begun.is_some_and(|next| next.is_in_message));
    is_in_place
        && matches_place(&get.request.selection, group_id, sequence_number, offset)
        && (offset == 0 || !get.has(GetOptions::COMPLETE_MSG))
        && !(needs_segments
            && flags.contains(MessageFlags::SEGMENT)
            && groups::whole_message(messages, &piece).is_none())
        && !(needs_group && entry.grouping.is_some() && groups::whole_group(messages, &piece).is_none())
}

impl QueueManager {
    pub(super) fn search(&mut self, id: ConnectionId, get: &mut PendingGet) -> Result<Option<Position>, Stop> {
        if get.has(UNDER_CURSOR) {
            return self.under_cursor(id, get).map(Some);
        }
        let selection = get.request.selection;
        if selection.options.contains(MatchOptions::MSG_TOKEN) && selection.token != MessageToken::default() {
            let (queue, position) = place_of(selection.token);
            let is_reachable = queue == get.queue && get.unsearched.contains(&position);
            get.unsearched = if is_reachable { position..=position } else { NOWHERE };
        }
        let mut lookup = get.lookup;
        if lookup != Lookup::All && !self.prepare_lookup(get.queue, lookup) {
            let start = self.queues[&get.queue].messages.pass_others(lookup, *get.unsearched.start());
            (lookup, get.unsearched) = (Lookup::All, start..=*get.unsearched.end());
        }
        let has_selector = self.connections[&id].handles[&get.request.handle].selector.is_some();
        for _ in 0..if has_selector { SELECTOR_BUDGET } else { STEP_BUDGET } {
            let (messages, end) = (&self.queues[&get.queue].messages, *get.unsearched.end());
            let Some(entry) = messages.first(lookup, get.unsearched.clone()) else {
                get.unsearched = NOWHERE;
                return Ok(None);
            };
            let position = entry.position;
            get.unsearched = position..=end;
            let resume_at = if matches_ids(&selection, entry)
                && self.is_available(id, get, entry)
                && suits_group(get, messages, entry)
                && !self.has_locked_segment(id, get, entry)
            {
                let Some(next) = self.apply_selector(id, get, position)? else { return Ok(Some(position)) };
                next
            } else {
                position.next()
            };
            get.unsearched = resume_at..=end;
        }
        Err(Stop::Yield)
    }

    /// Returns where to search on from, unless the handle's selector accepts the message.
    fn apply_selector(
        &mut self,
        id: ConnectionId,
        get: &PendingGet,
        position: Position,
    ) -> Result<Option<Position>, Stop> {
        let key = (id, get.request.handle);
        // Only a group's first piece is selected. The rest follow it.
        let selector = self.connections[&id].handles[&key.1].selector.as_ref().filter(|_| get.continuation().is_none());
        let Some(selector) = selector else { return Ok(None) };
        let queue = &self.queues[&get.queue];
        let floor = queue.claims.selector_floor(key, position);
        if position < floor {
            return Ok(Some(floor));
        }
        if selector.matches(&self.read_message(queue.messages.get(position).expect("the search found it"))?) {
            return Ok(None);
        }
        if queue.messages.first(Lookup::All, floor..=position).is_some_and(|first| first.position == position) {
            self.queue_mut(get.queue).claims.rule_out(key, position);
        }
        Ok(Some(position.next()))
    }

    fn under_cursor(&self, id: ConnectionId, get: &PendingGet) -> Result<Position, Stop> {
        let messages = &self.queues[&get.queue].messages;
        let entry = messages
            .get(get.floor)
            .filter(|entry| self.is_available(id, get, entry) && !self.has_locked_segment(id, get, entry))
            .ok_or_else(nothing_under_cursor)?;
        let is_whole = |piece: &Grouping| piece.offset == 0 && groups::whole_message(messages, piece).is_some();
        if get.has(GetOptions::COMPLETE_MSG) && !entry.grouping.as_deref().is_none_or(is_whole) {
            let why = "the cursor is not on the first segment of a complete message";
            return Err(Reason::INVALID_MSG_UNDER_CURSOR.because(why).into());
        }
        Ok(entry.position)
    }

    /// Whether the get would join the message with a segment that another handle has locked.
    fn has_locked_segment(&self, id: ConnectionId, get: &PendingGet, entry: &Entry) -> bool {
        let Some(piece) = entry.grouping.as_deref().filter(|_| get.has(GetOptions::COMPLETE_MSG)) else { return false };
        let queue = &self.queues[&get.queue];
        let mut segments = groups::whole_message(&queue.messages, piece).into_iter().flatten();
        segments.any(|segment| queue.claims.is_locked_against(segment.position, (id, get.request.handle)))
    }

    /// Whether the message is unexpired, and no lock or mark hides it from this get.
    fn is_available(&self, id: ConnectionId, get: &PendingGet, entry: &Entry) -> bool {
        let (claims, key, now) = (&self.queues[&get.queue].claims, (id, get.request.handle), self.now.wall);
        let is_marked = || {
            let is_co_op = self.connections[&id].handles[&key.1].options.contains(OpenOptions::CO_OP);
            claims.is_marked_for_handle(entry.position, key)
                || (is_co_op && claims.is_marked_co_op(entry.position, now))
        };
        entry.expires > now
            && !claims.is_locked_against(entry.position, key)
            && !(get.has(GetOptions::UNMARKED_BROWSE_MSG) && is_marked())
    }
}
