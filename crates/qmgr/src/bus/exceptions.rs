//! Exception destinations, which are the bus's dead-letter queues.

use ::bus::{Directory, Fate, Handling, Policy};
use model::{Definition, Family, quoted};
use mqi::call::{Answer, ObjectDescriptor, Put, PutDone, QueueAddress, Reply};
use mqi::headers::DeadLetter;
use mqi::properties::{self, Property};
use mqi::{ConnectionId, Message, OpenOptions, PutOptions, Reason, Refusal, Reliability, Report};

use super::messages::is_segment;
use crate::open::OpenObject;
use crate::put::{Accepted, Prepared};
use crate::report::{Event, local};
use crate::resolve::Destination;
use crate::unit::Unit;
use crate::{ObjectId, QueueManager};

/// The stored copy must not cause any of these a second time.
const REPORTS: Report = Report::COA_WITH_FULL_DATA
    .union(Report::COD_WITH_FULL_DATA)
    .union(Report::EXPIRATION_WITH_FULL_DATA)
    .union(Report::EXCEPTION_WITH_FULL_DATA)
    .union(Report::PAN)
    .union(Report::NAN);

/// A message that cannot be delivered.
struct Stray {
    message: Message,
    reason: Reason,
    level: Reliability,
    /// Where it was going, as text and in MQ's names.
    address: String,
    names: QueueAddress,
}

/// What becomes of one, once nothing can refuse it any more.
pub(crate) struct Exception {
    original: Message,
    reason: Reason,
    /// Without one, it is discarded.
    copy: Option<Accepted>,
    /// For the log, to follow "the message".
    fate: String,
}

impl QueueManager {
    /// Properties leave it readable for applications. One that cannot take them gets a dead-letter header.
    fn marked(&self, Stray { message, reason, address, names, .. }: &Stray) -> Message {
        let mut message = message.clone();
        message.descriptor.report -= REPORTS;
        if is_segment(&message) || properties::check(&message).is_err() {
            let header = DeadLetter { reason: *reason, destination: *names, origin: self.own_origin() };
            return header.wrap(&message, self.catalog.settings().ccsid);
        }
        let marks = [
            ("exceptionReason", "i4", reason.0.to_string()),
            ("exceptionTimestamp", "i8", self.now.wall.0.to_string()),
            ("exceptionProblemDestination", "", address.replace(char::is_control, " ")),
        ];
        let marks = marks.map(|(name, kind, text)| Property { name: name.into(), data_type: kind.into(), text });
        properties::add_typed(message, "usr", &marks)
    }

    /// `from` is the queue that holds the message, if one does.
    fn accept_exception(&self, address: &str, from: Option<ObjectId>, message: Message) -> Result<Accepted, Refusal> {
        let (name, route) = self.resolve_object(&ObjectDescriptor::at(address))?;
        if !matches!(route.destination, Destination::Local(queue) if Some(queue) != from) {
            return Err(Reason::Q_TYPE_ERROR.because(format!("{} is not another local queue", quoted(address))));
        }
        let object = self.open_route(name, route, OpenOptions::OUTPUT | OpenOptions::SET_ALL_CONTEXT)?;
        self.guard_command_queue(&object)?;
        self.accept(&object, message)
    }

    /// `handler` is the link or the destination whose settings apply. After a refusal the message must stay.
    fn decide_exception(
        &self,
        handler: &Definition,
        from: Option<ObjectId>,
        stray: Stray,
    ) -> Result<Exception, Refusal> {
        let is_temporary = self.resolve(stray.names).is_ok_and(
            |route| matches!(route.destination, Destination::Local(queue) if self.catalog[queue].is_temporary()),
        );
        let (reason, report) = (stray.reason, stray.message.descriptor.report);
        let (copy, fate) = match Handling::of(handler).fate(self.config.name, stray.level, is_temporary, report) {
            Fate::Discarded(cause) => (None, format!("is discarded, as {cause}")),
            Fate::Stays => {
                let (noun, name) = (handler.family().noun(), quoted(&handler.public_name()));
                return Err(reason.because(format!("{noun} {name} has USEEXC(NO)")));
            }
            Fate::Moves(addresses) => {
                let (marked, mut refusals) = (self.marked(&stray), Vec::new());
                let taken = addresses.iter().find_map(|address| {
                    let accepted = self.accept_exception(address, from, marked.clone());
                    accepted.map_err(|refusal| refusals.push(refusal.why)).ok().zip(Some(address))
                });
                let untaken = || reason.because(format!("no exception destination takes it: {}", refusals.join("; ")));
                let (accepted, address) = taken.ok_or_else(untaken)?;
                (Some(accepted), format!("goes to exception destination {}", quoted(address)))
            }
        };
        Ok(Exception { original: stray.message, reason, copy, fate })
    }

    /// Returns the message's fate, for the log.
    pub(crate) fn apply_exception(&mut self, unit: &mut Unit, exception: Exception) -> String {
        let Exception { original, reason, copy, fate } = exception;
        copy.into_iter().for_each(|accepted| self.place(unit, accepted));
        self.report(unit, &original, Event::Exception(reason));
        fate
    }

    /// For a message that one of a link's channels could not send or put.
    pub(crate) fn decide_link_exception(
        &self,
        link: &Definition,
        is_outbound: bool,
        mqi::agent::Undeliverable { message, destination: names, reason }: mqi::agent::Undeliverable,
    ) -> Result<Exception, Refusal> {
        let (level, message) = match is_outbound {
            true => (::bus::level_on_queue(&Policy::default(), message.descriptor.is_persistent()), message),
            false => self.arrive_over(link, message),
        };
        let address = ::bus::reply::to_text(self, names);
        self.decide_exception(link, None, Stray { message, reason, level, address, names })
    }

    /// For a message that has been backed out too often, if its queue is a destination's.
    pub(crate) fn decide_poison_exception(
        &self,
        queue: ObjectId,
        message: &Message,
    ) -> Option<Result<Exception, Refusal>> {
        let destination = self.find(Family::BusDestination, self.catalog[queue].definition.name)?;
        let stray = Stray {
            message: message.clone(),
            reason: Reason::BACKOUT_THRESHOLD_REACHED,
            level: ::bus::level_on_queue(&Policy::of([destination]), message.descriptor.is_persistent()),
            address: destination.public_name(),
            names: local(destination.name),
        };
        Some(self.decide_exception(destination, Some(queue), stray))
    }

    /// For a put to a name that the link cannot send. Its sender hears of that only if nothing takes the message.
    pub(crate) fn put_unsendable(
        &mut self,
        id: ConnectionId,
        put: &Put,
        opened: Option<&OpenObject>,
        work: &mut Unit,
    ) -> Result<Reply, Refusal> {
        let needs_id = put.options.contains(PutOptions::NEW_MSG_ID) || put.message.descriptor.message_id.is_none();
        let mut descriptor = put.message.descriptor.clone();
        if needs_id {
            descriptor.message_id = self.new_id();
        }
        let object = self.put_object(id, &put.target, opened)?;
        let Prepared { mut message, returned, warning } = self.prepare_put(id, object, put, descriptor)?;
        self.check_properties(&message)?;
        self.apply_path(object, &mut message.descriptor)?;
        if put.options.contains(PutOptions::SYNCPOINT) {
            self.check_room_in_unit(id, 1)?;
        }
        let (address, cause) = *object.bus.unsendable.clone().expect("the caller has seen it");
        let link = object.bus.link(&self.catalog).expect("only a link cannot send");
        let policy = object.bus.policy(&self.catalog);
        let highest = ::bus::level_on_queue(&policy, message.descriptor.is_persistent());
        // The route may have made it more reliable than it asked to be.
        let level = put.reliability.and_then(|asked| policy.level(Some(asked), highest).ok());
        let (resolved, message_id) = (object.resolved, message.descriptor.message_id);
        let stray = Stray { message, reason: cause.reason, level: level.unwrap_or(highest), address, names: resolved };
        let refused = |second: Refusal| cause.reason.because(format!("{}; and {}", cause.why, second.why));
        let exception = self.decide_exception(link, None, stray).map_err(refused)?;
        let fate = self.apply_exception(work, exception);
        self.warn(format!("message {message_id} {fate}: {}", cause.why));
        let done = PutDone { descriptor: returned, resolved, is_remote: true };
        Ok(Reply::with_warning(warning, Answer::Put(Box::new(done))))
    }
}
