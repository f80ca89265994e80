//! Reads the message that a search found, and hands it over.

use mqi::call::{Answer, Got, Purpose, Reply};
use mqi::descriptor::{EXPIRY_UNLIMITED, Grouping, LENGTH_UNDEFINED, format};
use mqi::headers::{Transmission, add_descriptor_extension, find_payload};
use mqi::properties::{self, Control};
use mqi::{ConnectionId, GetOptions, MAX_MESSAGE_BYTES, Message, MessageFlags, OpenOptions, Reason, Report};

use super::{PendingGet, token_of};
use crate::bodies::Stop;
use crate::groups::{self, Unfinished};
use crate::report::Event;
use crate::unit::Unit;
use crate::{Entry, Overlay, Position, QueueManager};

/// A message that has passed every check. It is too large to move about, so it stays in a box.
pub(super) struct Found {
    message: Message,
    /// One, unless the message was joined from segments.
    pieces: Vec<Position>,
    /// The message with all of its headers, if it asks for a delivery report.
    to_report: Option<Box<Message>>,
    /// The last piece's place in its group.
    last: Grouping,
    warning: Reason,
    under_syncpoint: bool,
}

impl Found {
    fn new(position: Position, message: Message) -> Box<Found> {
        Box::new(Found {
            last: message.descriptor.grouping,
            message,
            pieces: vec![position],
            to_report: None,
            warning: Reason::NONE,
            under_syncpoint: false,
        })
    }
}

impl QueueManager {
    /// A message as a getter sees it.
    pub(crate) fn read_message(&self, entry: &Entry) -> Result<Message, Stop> {
        let mut message = Message::clone(self.bodies.get(entry.body)?);
        let descriptor = &mut message.descriptor;
        (descriptor.message_id, descriptor.correlation_id) = (entry.message_id, entry.correlation_id);
        descriptor.backout_count = i32::try_from(entry.backout_count).unwrap_or(i32::MAX);
        let given_expiry = descriptor.expiry;
        descriptor.expiry = match entry.expires {
            Entry::NEVER => EXPIRY_UNLIMITED,
            expires => i32::try_from(self.now.wall.ms_until(expires).div_ceil(100).max(1)).unwrap_or(i32::MAX),
        };
        let elapsed_tenths = given_expiry.saturating_sub(descriptor.expiry);
        Transmission::count_down(&mut message, elapsed_tenths);
        Ok(match entry.overlay.as_deref() {
            Some(Overlay::Copy(copy)) => copy.apply(message),
            _ => message,
        })
    }

    /// Joins segments for as long as they agree on character set and encoding.
    fn reassemble(&self, segments: &[&Entry]) -> Result<Box<Found>, Stop> {
        // Every body is in memory before any is copied.
        segments.iter().try_for_each(|entry| self.bodies.get(entry.body).map(drop))?;
        let mut found = Found::new(segments[0].position, self.read_message(segments[0])?);
        let mut data = found.message.data.to_vec();
        let mut expected = found.message.descriptor.clone();
        find_payload(&found.message).describe(&mut expected);
        for entry in &segments[1..] {
            let Found { message: segment, last, .. } = *Found::new(entry.position, self.read_message(entry)?);

            found.warning = match &segment.descriptor {
                next if next.ccsid != expected.ccsid => Reason::INCONSISTENT_CCSIDS,
                next if next.encoding != expected.encoding => Reason::INCONSISTENT_ENCODINGS,
                _ => Reason::NONE,
            };
            if found.warning != Reason::NONE {
                break;
            }
            data.extend_from_slice(&segment.data);
            found.pieces.push(entry.position);

            found.last = last;
        }
        let grouping = &mut found.message.descriptor.grouping;
        (grouping.flags, grouping.original_length) = (found.last.flags, data.len() as i32);
        if found.warning == Reason::NONE {
            grouping.flags -= MessageFlags::SEGMENT | MessageFlags::LAST_SEGMENT;
            grouping.original_length = LENGTH_UNDEFINED;
        }
        found.message.data = data.into();
        Ok(found)
    }

    /// Gives the message the headers that the get asks for.
    fn present(&self, id: ConnectionId, get: &PendingGet, message: Message) -> Message {
        let control = if get.has(GetOptions::PROPERTIES_FORCE_MQRFH2 | GetOptions::PROPERTIES_IN_HANDLE) {
            Control::All
        } else if get.has(GetOptions::NO_PROPERTIES) {
            Control::None
        } else if get.has(GetOptions::PROPERTIES_COMPATIBILITY) {
            Control::Compatibility
        } else {
            let named = self.connections[&id].handles[&get.request.handle].path[0].0;
            Control::of_queue(self.catalog[named].queue().property_control)
        };
        let mut message = properties::present(message, control);
        if get.request.needs_extension {
            add_descriptor_extension(&mut message, self.catalog.settings().ccsid);
        }
        message
    }

    /// The last step that may refuse or pause. Reading comes before removal, so a failed read consumes nothing.
    /// Returns nothing if the message is not one to read ahead.
    pub(super) fn examine(
        &self,
        id: ConnectionId,
        get: &PendingGet,
        position: Position,
    ) -> Result<Option<Box<Found>>, Stop> {
        let messages = &self.queues[&get.queue].messages;
        let entry = messages.get(position).expect("the search found it");
        if get.request.purpose == Purpose::ReadAhead && entry.persistent && !get.is_browse() {
            return Ok(None);
        }
        let segment = entry.grouping.as_deref().filter(|piece| piece.flags.contains(MessageFlags::SEGMENT));
        let mut found = match segment
            .filter(|_| get.has(GetOptions::COMPLETE_MSG))
            .and_then(|piece| groups::whole_message(messages, piece))
        {
            Some(segments) if segments.iter().map(|entry| entry.length as usize).sum::<usize>() > MAX_MESSAGE_BYTES => {
                let why = "the segments add up to more than 100 MB; get them one by one, without MQGMO_COMPLETE_MSG";
                return Err(Reason::DATA_LENGTH_ERROR.because(why).into());
            }
            Some(segments) => self.reassemble(&segments)?,
            None => Found::new(position, self.read_message(entry)?),
        };
        found.to_report = found.message.descriptor.report.contains(Report::COD).then(|| found.message.clone().into());
        if found.message.descriptor.format == format::RFH2 || get.request.needs_extension {
            found.message = self.present(id, get, found.message);
        }
        let in_handle = get.has(GetOptions::PROPERTIES_IN_HANDLE).then(|| properties::bytes_for_handle(&found.message));
        if found.message.data.len() - in_handle.unwrap_or(0) > get.request.buffer_length {
            if !get.has(GetOptions::ACCEPT_TRUNCATED_MSG) {
                found.warning = Reason::TRUNCATED_MSG_FAILED;
                return Ok(Some(found));
            }
            found.warning = Reason::TRUNCATED_MSG_ACCEPTED;
        }
        if get.is_browse() {
            return Ok(Some(found));
        }
        found.under_syncpoint =
            get.has(GetOptions::SYNCPOINT) || (get.has(GetOptions::SYNCPOINT_IF_PERSISTENT) && entry.persistent);
        if found.under_syncpoint {
            self.check_room_in_unit(id, 1)?;
        } else if entry.persistent && found.pieces.len() > 1 {
            self.check_no_unit_in_progress(id)?;
        }
        match (get.continuation(), get.unfinished) {
            (Some(next), _) => next.check_syncpoint(found.under_syncpoint)?,
            (None, Some(abandoned))
                if abandoned.in_logical_order
                    && found.warning == Reason::NONE
                    && !get.has(GetOptions::LOGICAL_ORDER) =>
            {
                found.warning = abandoned.incomplete();
            }
            _ => {}
        }
        Ok(Some(found))
    }

    pub(super) fn hand_over(&mut self, id: ConnectionId, get: &PendingGet, found: Found) {
        let Found { message, pieces, to_report, last, warning, under_syncpoint } = found;
        let handle = get.request.handle;
        let reply_address = get.request.names_reply_address.then(|| self.reply_address(&message.descriptor)).flatten();
        let object = self.object_mut(id, handle);
        let is_refused = warning == Reason::TRUNCATED_MSG_FAILED;
        let leaves_queue = !get.is_browse() && !is_refused;
        if object.options.contains(OpenOptions::SAVE_ALL_CONTEXT) {
            object.saved_context =
                leaves_queue.then(|| Box::new((message.descriptor.identity, message.descriptor.origin)));
        }
        let unfinished = Unfinished::after(
            &last,
            get.has(GetOptions::LOGICAL_ORDER),
            under_syncpoint,
            message.descriptor.is_persistent(),
        );
        let (is_persistent, length) = (message.descriptor.is_persistent(), message.data.len());
        let token = token_of(get.queue, pieces[0]);
        let got = Got { handle, message, token, queue: object.resolved.queue, under_syncpoint, reply_address };
        let answer = Answer::Got(Box::new(got));
        if !leaves_queue {
            if !is_refused {
                self.count_get(get.queue, 0, is_persistent, length);
            }
            let was_marked = !is_refused && self.browsed((id, handle), get, pieces, unfinished);
            let warning = if was_marked { Reason::MSG_MARKED_BROWSE_CO_OP } else { warning };
            return self.effects.replies.push((id, Reply::with_warning(warning, answer)));
        }
        self.connection_mut(id).update_groups(handle, under_syncpoint, |groups| groups.get = unfinished);
        let (now, queue) = (self.now.wall, self.queue_mut(get.queue));
        queue.gets.note(now);
        queue.throughput.note_get(pieces.len(), queue.depth.total());
        let mut work = Unit { extra_segments: pieces.len() - 1, ..Unit::default() };
        work.gets.extend(pieces.into_iter().map(|position| self.take_from_queue(get.queue, position)));
        self.count_get(get.queue, work.gets.len(), is_persistent, length);
        self.check_performance(get.queue, true);
        to_report.iter().for_each(|original| self.report(&mut work, original, Event::Delivery));
        let reply = Reply::with_warning(warning, answer);
        if under_syncpoint {
            self.join_unit(id, work);
            self.hold_unsettled(id, token);
            self.effects.replies.push((id, reply));
        } else {
            self.commit_unit(Some(id), work, Some(reply));
        }
    }
}
