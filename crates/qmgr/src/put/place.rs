//! Checks a message against its queue, and then gives it a place there. The queue manager's own puts come here too.

use std::sync::Arc;

use mqi::call::QueueAddress;
use mqi::descriptor::{EXPIRY_UNLIMITED, PRIORITY_AS_QUEUE_DEFAULT, persistence};
use mqi::headers::Transmission;
use mqi::{Message, MessageDescriptor, OpenOptions, Reason, Refusal, Report, Timestamp};

use super::grouping;
use crate::open::OpenObject;
use crate::report::Event;
use crate::unit::{Held, Unit};
use crate::{Entry, ObjectId, Position, QueueManager};

/// Segments may take a queue past MAXDEPTH, so this bounds the work of one put.
const MAX_SEGMENTS: usize = 100_000;

/// A message that has passed every check, with its defaults filled in.
#[derive(Debug)]
pub(crate) struct Accepted {
    pub queue: ObjectId,
    /// Set if `queue` is a transmission queue. The message gets its MQXQH when it is placed.
    pub remote: Option<QueueAddress>,
    pub message: Arc<Message>,
    pub due: Timestamp,
    /// Set if the message must be cut into segments.
    segment_length: Option<usize>,
}

impl Accepted {
    pub fn pieces(&self) -> usize {
        self.segment_length.map_or(1, |length| self.message.data.len().div_ceil(length))
    }
}

impl QueueManager {
    /// An open that lasts for one put, and so is not counted.
    pub(crate) fn open_for_output(&self, name: QueueAddress) -> Result<OpenObject, Refusal> {
        self.open_route(name, self.resolve(name)?, OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT)
    }

    pub(crate) fn accept_at(&self, name: QueueAddress, message: Message) -> Result<Accepted, Refusal> {
        let object = self.open_for_output(name)?;
        self.guard_command_queue(&object)?;
        self.accept(&object, message)
    }

    /// Applies the queue's defaults and checks its limits.
    pub(crate) fn accept(&self, object: &OpenObject, message: impl Into<Arc<Message>>) -> Result<Accepted, Refusal> {
        let (queue, mut message) = (queue_of(object)?, message.into());
        let unshared = Arc::make_mut(&mut message);
        self.apply_path(object, &mut unshared.descriptor)?;
        self.fit_for_link(object, unshared);
        let limit = self.catalog[queue].queue().max_message_length.min(self.catalog.settings().max_message_length);
        let (persistent, whole_length) = (message.descriptor.is_persistent(), message.data.len());
        let header_length = if object.transmits { Transmission::header_bytes(&message.descriptor) } else { 0 };
        let segment_length = grouping::segment_length(&message, (limit as usize).saturating_sub(header_length));
        let accepted = Accepted { queue, remote: object.remote(), segment_length, message, due: Timestamp(0) };
        self.check_limits(queue, persistent, header_length + segment_length.unwrap_or(whole_length))?;
        if accepted.pieces() > MAX_SEGMENTS {
            let why =
                format!("MAXMSGL({limit}) would cut the message into more than {MAX_SEGMENTS} segments; raise it");
            return Err(Reason::MSG_TOO_BIG_FOR_Q.because(why));
        }
        self.check_room_for_body(persistent, whole_length).map(|()| accepted)
    }

    /// Returns the local queue that puts reach.
    pub(crate) fn check_takes_puts(&self, object: &OpenObject) -> Result<ObjectId, Refusal> {
        self.guard_command_queue(object)?;
        self.check_not_inhibited(object).and_then(|()| queue_of(object))
    }

    pub(crate) fn check_not_inhibited(&self, object: &OpenObject) -> Result<(), Refusal> {
        object.bus.check_not_inhibited(&self.catalog)?;
        match object.queues(&self.catalog).find(|(_, attributes)| attributes.put_inhibited) {
            Some((name, _)) => {
                Err(Reason::PUT_INHIBITED
                    .because(format!("queue '{name}' has PUT(DISABLED); ALTER it to PUT(ENABLED)")))
            }
            None => Ok(()),
        }
    }

    /// Takes a message through the queues that its name resolved by, and resolves its reply-to queue.
    pub(crate) fn apply_path(&self, object: &OpenObject, descriptor: &mut MessageDescriptor) -> Result<(), Refusal> {
        self.check_not_inhibited(object)?;
        for (_, queue) in object.queues(&self.catalog) {
            Defaults {
                priority: queue.default_priority,
                persistence: queue.default_persistent.into(),
                expiry_cap: queue.expiry_cap,
            }
            .apply(descriptor);
        }
        let reply_to =
            QueueAddress { queue: descriptor.reply_to_queue, queue_manager: descriptor.reply_to_queue_manager };
        let reply_to = self.resolve_reply_to(reply_to);
        (descriptor.reply_to_queue, descriptor.reply_to_queue_manager) = (reply_to.queue, reply_to.queue_manager);
        Ok(())
    }

    pub(crate) fn check_length(&self, length: usize) -> Result<(), Refusal> {
        let limit = self.catalog.settings().max_message_length;
        if length > limit as usize {
            let why = format!(
                "the message has {length} bytes and the queue manager has MAXMSGL({limit}); raise it with ALTER QMGR"
            );
            return Err(Reason::MSG_TOO_BIG_FOR_Q_MGR.because(why));
        }
        Ok(())
    }

    pub(crate) fn check_limits(&self, id: ObjectId, persistent: bool, length: usize) -> Result<(), Refusal> {
        self.check_own_limits(id, persistent, length)?;
        self.check_stream(id, persistent, length)
    }

    pub(super) fn check_own_limits(&self, id: ObjectId, persistent: bool, length: usize) -> Result<(), Refusal> {
        let (object, queue) = (&self.catalog[id], &self.queues[&id]);
        let (name, attributes) = (&object.definition.name, object.queue());
        if persistent && object.is_temporary() {
            let why =
                format!("'{name}' is a temporary dynamic queue; put a non-persistent message, or use a PERMDYN model");
            return Err(Reason::PERSISTENT_NOT_ALLOWED.because(why));
        }
        let limit = attributes.max_message_length;
        if length > limit as usize {
            let why = format!(
                "the message has {length} bytes and queue '{name}' has MAXMSGL({limit}); raise it with ALTER QLOCAL"
            );
            return Err(Reason::MSG_TOO_BIG_FOR_Q.because(why));
        }
        self.check_length(length)?;
        let limit = attributes.max_depth;
        if queue.occupancy() >= limit as usize {
            let why =
                format!("queue '{name}' has reached MAXDEPTH({limit}); get messages, or raise it with ALTER QLOCAL");
            return Err(Reason::Q_FULL.because(why));
        }
        Ok(())
    }

    /// Places an application's message, with the arrival reports that it asks for.
    pub(crate) fn place_and_report(&mut self, unit: &mut Unit, accepted: Accepted) {
        unit.extra_segments += accepted.pieces() - 1;
        self.place_pieces(unit, accepted, Report::COA);
    }

    /// Places a message that the queue manager made or moved.
    pub(crate) fn place(&mut self, unit: &mut Unit, accepted: Accepted) {
        self.place_pieces(unit, accepted, Report::empty());
    }

    /// A piece that asks for any of `reports` earns an arrival report.
    fn place_pieces(&mut self, unit: &mut Unit, accepted: Accepted, reports: Report) {
        let Accepted { queue, remote, message, due, segment_length } = accepted;
        let mut place = |mut piece: Arc<Message>| {
            if remote.is_some() {
                piece = Arc::new(self.address_to(remote, Arc::unwrap_or_clone(piece)));
            }
            let reported = piece.descriptor.report.intersects(reports).then(|| Arc::clone(&piece));
            self.stream_message(unit, queue, &piece, due);
            let entry = self.new_entry(queue, piece, due);
            self.place_entry(unit, queue, entry);
            reported.into_iter().for_each(|original| self.report(unit, &original, Event::Arrival));
        };
        match segment_length {
            Some(length) => grouping::cut(&message, length).map(Arc::new).for_each(place),
            None => place(message),
        }
    }

    pub(crate) fn place_entry(&mut self, unit: &mut Unit, queue: ObjectId, entry: Entry) {
        // A delayed message triggers when it falls due.
        if entry.due <= self.now.wall {
            self.trigger_on_arrival(unit, queue, entry.position);
        }
        unit.puts.push(self.hold_put(queue, entry));
    }

    pub(crate) fn next_position(&mut self, queue: ObjectId, priority: i32) -> Position {
        let attributes = self.catalog[queue].queue();
        Position::new(
            if attributes.first_in_first_out { attributes.default_priority } else { priority },
            self.journal.next_serial(),
        )
    }

    pub(crate) fn new_entry(&mut self, queue: ObjectId, message: impl Into<Arc<Message>>, due: Timestamp) -> Entry {
        let message: Arc<Message> = message.into();
        let position = self.next_position(queue, message.descriptor.priority);
        self.new_entry_at(position, message, due)
    }

    pub(crate) fn new_entry_at(
        &mut self,
        position: Position,
        message: impl Into<Arc<Message>>,
        due: Timestamp,
    ) -> Entry {
        let message: Arc<Message> = message.into();
        let descriptor = &message.descriptor;
        Entry {
            position,
            overlay: None,
            message_id: descriptor.message_id,
            correlation_id: descriptor.correlation_id,
            length: message.data.len() as u32,
            backout_count: 0,
            put_seconds: self.now.wall_seconds(),
            persistent: descriptor.is_persistent(),
            reports_expiry: descriptor.report.intersects(Report::EXPIRATION),
            expires: match descriptor.expiry {
                EXPIRY_UNLIMITED => Entry::NEVER,
                tenths => self.now.wall.plus_ms(tenths as u64 * 100),
            },
            due,
            grouping: grouping::needs_group_id(&descriptor.grouping).then(|| Box::new(descriptor.grouping)),
            body: self.store_body(message),
        }
    }

    /// Counts the message on its queue, where it stays invisible until its unit of work commits.
    pub(crate) fn hold_put(&mut self, queue: ObjectId, entry: Entry) -> Held {
        let (now, state) = (self.now.wall, self.queue_mut(queue));
        state.puts.note(now);
        state.depth.add(entry.position);
        state.uncommitted += 1;
        state.throughput.note_put(state.depth.total());
        self.count_arrival(queue, entry.persistent, entry.length as usize);
        self.check_performance(queue, false);
        Held { queue, entry: Box::new(entry) }
    }
}

fn queue_of(object: &OpenObject) -> Result<ObjectId, Refusal> {
    let is_topic = || format!("'{}' is an alias of a topic, and a queue is needed here", object.name.queue);
    object.queue.ok_or_else(|| Reason::ALIAS_BASE_Q_TYPE_ERROR.because(is_topic()))
}

/// What a queue or topic gives a message. The first on the path gives the defaults, and the lowest cap wins.
pub(crate) struct Defaults {
    pub priority: i32,
    pub persistence: i32,
    pub expiry_cap: i32,
}

impl Defaults {
    pub fn apply(&self, descriptor: &mut MessageDescriptor) {
        if descriptor.priority == PRIORITY_AS_QUEUE_DEFAULT {
            descriptor.priority = self.priority;
        }
        if descriptor.persistence == persistence::AS_QUEUE_DEFAULT {
            descriptor.persistence = self.persistence;
        }
        if self.expiry_cap != EXPIRY_UNLIMITED && !(1..self.expiry_cap).contains(&descriptor.expiry) {
            descriptor.expiry = self.expiry_cap;
        }
    }
}
