//! STREAMQ: a second queue gets a copy of each message, in the same unit of work. A copy is never copied again.

use mqi::call::QueueAddress;
use mqi::headers::Transmission;
use mqi::{Message, ObjectName, Reason, Refusal, Report, Timestamp};

use crate::open::OpenObject;
use crate::unit::Unit;
use crate::{Entry, ObjectId, QueueManager};

const MUST_DUPLICATE: i32 = 1;

fn length_of_copy(stream: &OpenObject, length: usize) -> usize {
    length + if stream.transmits { Transmission::MOST_HEADER_BYTES } else { 0 }
}

impl QueueManager {
    fn open_stream(&self, from: ObjectId) -> Result<(OpenObject, ObjectId), Refusal> {
        let name = self.catalog[from].queue().stream_queue;
        let object = self.open_for_output(QueueAddress { queue: name, queue_manager: ObjectName::BLANK })?;
        match self.check_takes_puts(&object)? {
            target if target == from => Err(Reason::Q_TYPE_ERROR.because("a queue cannot stream to itself")),
            target => Ok((object, target)),
        }
    }

    /// With STRMQOS(MUSTDUP), a put fails if its copy would.
    pub(super) fn check_stream(&self, from: ObjectId, persistent: bool, length: usize) -> Result<(), Refusal> {
        let queue = self.catalog[from].queue();
        if queue.stream_quality != MUST_DUPLICATE || queue.stream_queue.is_blank() {
            return Ok(());
        }
        let checked = self
            .open_stream(from)
            .and_then(|(object, target)| self.check_own_limits(target, persistent, length_of_copy(&object, length)));
        checked.map_err(|Refusal { reason, why }| {
            reason.because(format!("STREAMQ('{}') must get a copy: {why}", queue.stream_queue))
        })
    }

    /// Where a copy goes, if it can. One that must was checked with its original.
    fn stream_target(&self, from: ObjectId, persistent: bool, length: usize) -> Option<(OpenObject, ObjectId)> {
        let queue = Some(self.catalog[from].queue()).filter(|queue| !queue.stream_queue.is_blank())?;
        let has_room = |object, target| {
            let length = length_of_copy(object, length);
            self.check_own_limits(target, persistent, length).and(self.check_room_for_body(persistent, length)).is_ok()
        };
        let (object, target) = self.open_stream(from).ok()?;
        (queue.stream_quality == MUST_DUPLICATE || has_room(&object, target)).then_some((object, target))
    }

    pub(super) fn stream_message(&mut self, unit: &mut Unit, from: ObjectId, message: &Message, due: Timestamp) {
        let Some((object, target)) = self.stream_target(from, message.descriptor.is_persistent(), message.data.len())
        else {
            return;
        };
        let mut copy = message.clone();
        // The sender asked for reports about one message.
        copy.descriptor.report -= Report::COA_WITH_FULL_DATA
            | Report::COD_WITH_FULL_DATA
            | Report::EXPIRATION_WITH_FULL_DATA
            | Report::EXCEPTION_WITH_FULL_DATA;
        if self.apply_path(&object, &mut copy.descriptor).is_ok() {
            self.fit_for_link(&object, &mut copy);
            let copy = self.address_to(object.remote(), copy);
            let entry = self.new_entry(target, copy, due);
            self.place_entry(unit, target, entry);
        }
    }

    pub(crate) fn streams_to_remote(&self, from: ObjectId) -> bool {
        !self.catalog[from].queue().stream_queue.is_blank()
            && self.open_stream(from).is_ok_and(|(object, _)| object.transmits)
    }

    /// For a publication, whose copies share one body. One for another queue manager needs that body in memory.
    pub(crate) fn stream_entry(&mut self, unit: &mut Unit, from: ObjectId, entry: &Entry) {
        let Some((object, target)) = self.stream_target(from, entry.persistent, entry.length as usize) else { return };
        if object.transmits {
            let message = self.read_message(entry).into_iter();
            return message.for_each(|message| self.stream_message(unit, from, &message, entry.due));
        }
        let position = self.next_position(target, entry.position.priority());
        self.bodies.share(entry.body);
        self.place_entry(unit, target, Entry { position, reports_expiry: false, ..entry.clone() });
    }
}
