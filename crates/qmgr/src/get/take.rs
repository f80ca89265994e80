//! Reads the message that a search found, and hands it over.

use mqi::call::{Answer, Got, Purpose, Reply};
use mqi::descriptor::{EXPIRY_UNLIMITED, Grouping, LENGTH_UNDEFINED, format};
use mqi::headers::{Transmission, add_descriptor_extension, find_payload};
use mqi::properties::{self, Control};
use mqi::{ConnectionId, GetOptions, MAX_MESSAGE_BYTES, Message, MessageFlags, OpenOptions, Reason, Report};
use smallvec::SmallVec;

use super::{PendingGet, token_of};
use crate::bodies::Stop;
use crate::groups::{self, Unfinished};
use crate::report::Event;
use crate::unit::Unit;
use crate::{Entry, Overlay, Position, QueueManager};

/// A message that has passed every check.
pub(super) struct Found {
    /// A message is too large to move about, so it is read into the box that it will leave in.
    got: Box<Got>,
    /// One, unless the message was joined from segments.
    pieces: SmallVec<[Position; 1]>,
    /// The message with all of its headers, if it asks for a delivery report.
    to_report: Option<Box<Message>>,
    /// The last piece's place in its group.
    last: Grouping,
    warning: Reason,
}

impl QueueManager {
    /// A message as a getter sees it.
    pub(crate) fn read_message(&self, entry: &Entry) -> Result<Message, Stop> {
        let mut message = Message::clone(self.bodies.get(entry.body)?);
        self.apply_entry(entry, &mut message);
        Ok(message)
    }

    fn read_found(&self, entry: &Entry) -> Result<Found, Stop> {
        let body = self.bodies.get(entry.body)?;
        let mut got = Box::<Got>::default();
        got.message.descriptor.clone_from(&body.descriptor);
        got.message.data = body.data.clone();
        self.apply_entry(entry, &mut got.message);
        let (last, pieces) = (got.message.descriptor.grouping, SmallVec::from_buf([entry.position]));
        Ok(Found { got, pieces, to_report: None, last, warning: Reason::NONE })
    }

    /// Turns a copy of the entry's body into its message.
    fn apply_entry(&self, entry: &Entry, message: &mut Message) {
        let descriptor = &mut message.descriptor;
        (descriptor.message_id, descriptor.correlation_id) = (entry.message_id, entry.correlation_id);
        descriptor.backout_count = i32::try_from(entry.backout_count).unwrap_or(i32::MAX);
        let given_expiry = descriptor.expiry;
        descriptor.expiry = match entry.expires {
            Entry::NEVER => EXPIRY_UNLIMITED,
            expires => i32::try_from(self.now.wall.ms_until(expires).div_ceil(100).max(1)).unwrap_or(i32::MAX),
        };
        let elapsed_tenths = given_expiry.saturating_sub(descriptor.expiry);
        Transmission::count_down(message, elapsed_tenths);
        if let Some(Overlay::Copy(copy)) = entry.overlay.as_deref() {
            *message = copy.apply(std::mem::take(message));
        }
    }

    /// Joins segments for as long as they agree on character set and encoding.
    fn reassemble(&self, segments: &[&Entry]) -> Result<Found, Stop> {
        // Every body is in memory before any is copied.
        segments.iter().try_for_each(|entry| self.bodies.get(entry.body).map(drop))?;
        let mut found = self.read_found(segments[0])?;
        let mut data = found.got.message.data.to_vec();
        let mut expected = found.got.message.descriptor.clone();
        find_payload(&found.got.message).describe(&mut expected);
        for entry in &segments[1..] {
            let segment = self.read_message(entry)?;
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
            found.last = segment.descriptor.grouping;
        }
        let grouping = &mut found.got.message.descriptor.grouping;
        (grouping.flags, grouping.original_length) = (found.last.flags, data.len() as i32);
        if found.warning == Reason::NONE {
            grouping.flags -= MessageFlags::SEGMENT | MessageFlags::LAST_SEGMENT;
            grouping.original_length = LENGTH_UNDEFINED;
        }
        found.got.message.data = data.into();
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
    ) -> Result<Option<Found>, Stop> {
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
            None => self.read_found(entry)?,
        };
        found.to_report =
            found.got.message.descriptor.report.contains(Report::COD).then(|| found.got.message.clone().into());
        if found.got.message.descriptor.format == format::RFH2 || get.request.needs_extension {
            found.got.message = self.present(id, get, std::mem::take(&mut found.got.message));
        }
        let in_handle =
            get.has(GetOptions::PROPERTIES_IN_HANDLE).then(|| properties::bytes_for_handle(&found.got.message));
        if found.got.message.data.len() - in_handle.unwrap_or(0) > get.request.buffer_length {
            if !get.has(GetOptions::ACCEPT_TRUNCATED_MSG) {
                found.warning = Reason::TRUNCATED_MSG_FAILED;
                return Ok(Some(found));
            }
            found.warning = Reason::TRUNCATED_MSG_ACCEPTED;
        }
        if get.is_browse() {
            return Ok(Some(found));
        }
        found.got.under_syncpoint =
            get.has(GetOptions::SYNCPOINT) || (get.has(GetOptions::SYNCPOINT_IF_PERSISTENT) && entry.persistent);
        if found.got.under_syncpoint {
            self.check_room_in_unit(id, 1)?;
        } else if entry.persistent && found.pieces.len() > 1 {
            self.check_no_unit_in_progress(id)?;
        }
        match (get.continuation(), get.unfinished) {
            (Some(next), _) => next.check_syncpoint(found.got.under_syncpoint)?,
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
        let Found { mut got, pieces, to_report, last, warning } = found;
        let (handle, message, under_syncpoint) = (get.request.handle, &got.message, got.under_syncpoint);
        if get.request.names_reply_address {
            got.reply_address = self.reply_address(&message.descriptor);
        }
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
        (got.handle, got.token, got.queue) = (handle, token, object.resolved.queue);
        let answer = Answer::Got(got);
        if !leaves_queue {
            if !is_refused {
                self.count_get(get.queue, 0, is_persistent, length);
            }
            let was_marked = !is_refused && self.browsed((id, handle), get, pieces.into_vec(), unfinished);
            let warning = if was_marked { Reason::MSG_MARKED_BROWSE_CO_OP } else { warning };
            return self.effects.replies.push((id, Reply::with_warning(warning, answer)));
        }
        self.connection_mut(id).update_groups(handle, under_syncpoint, |groups| groups.get = unfinished);
        let (now, queue) = (self.now.wall, self.queue_mut(get.queue));
        queue.gets.note(now);
        queue.throughput.note_get(pieces.len(), queue.depth.total());
        let mut work = Unit { extra_segments: pieces.len() - 1, ..Unit::default() };
        pieces.iter().for_each(|position| work.gets.push(self.take_from_queue(get.queue, *position)));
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
