//! MQOPEN and MQCLOSE.

use mqi::call::{Call, ObjectDescriptor, Open, QueueAddress, object_type};
use mqi::{CloseOptions, Handle, OpenOptions, Reason, Refusal, Text};
use wire::client::{ListOutcome, MqiAnswer};

use super::lists;
use crate::connections::enter;
use crate::memory::{Area, Given, Ref};
use crate::outcome::Outcome;
use crate::structures::Mqod;

pub(super) fn read_object(descriptor: &Given<Mqod>) -> Result<ObjectDescriptor, Refusal> {
    let is_topic = descriptor.object_type == object_type::TOPIC;
    let topic_string = is_topic.then(|| descriptor.string(&descriptor.object_string, Reason::OBJECT_STRING_ERROR));
    Ok(ObjectDescriptor {
        object_type: descriptor.object_type,
        name: Text::from_bytes(&descriptor.object_name),
        queue_manager: Text::from_bytes(&descriptor.object_q_mgr_name),
        dynamic_name: Text::from_bytes(&descriptor.dynamic_q_name),
        alternate_user: Text::from_bytes(&descriptor.alternate_user_id),
        selector: descriptor.string(&descriptor.selection_string, Reason::SELECTION_STRING_ERROR)?,
        topic_string: topic_string.transpose()?.unwrap_or_default(),
        destinations: lists::read_queues(descriptor)?,
        ..ObjectDescriptor::default()
    })
}

pub(super) fn set_resolved(descriptor: &mut Mqod, resolved: QueueAddress, is_remote: bool) {
    descriptor.resolved_q_name = *resolved.queue.padded();
    descriptor.resolved_q_mgr_name = *resolved.queue_manager.padded();
    set_counts(descriptor, [(!is_remote).into(), is_remote.into(), 0]);
}

fn set_counts(descriptor: &mut Mqod, counts: [i32; 3]) {
    [descriptor.known_dest_count, descriptor.unknown_dest_count, descriptor.invalid_dest_count] = counts;
}

pub(super) fn set_list_outcome(descriptor: &mut Given<Mqod>, list: &ListOutcome) {
    set_counts(descriptor, list.counts);
    let responses = descriptor.follow(descriptor.response_rec_ptr, descriptor.response_rec_offset);
    lists::write_responses(responses, descriptor.recs_present, list);
}

pub fn open(connection: i32, descriptor: Area, options: i32, object: Ref<i32>) -> Outcome {
    object.get(Reason::HOBJ_ERROR)?;
    object.set(Handle::UNUSABLE.0);
    let (connection, mut descriptor) = (enter(connection)?, descriptor.structure::<Mqod>()?);
    let open = Open { object: read_object(&descriptor)?, options: OpenOptions::from_bits_retain(options as u32) };
    let reply = connection.call(Call::Open(Box::new(open)));
    match reply.answer {
        MqiAnswer::Opened(opened) => {
            object.set(opened.handle.0);
            set_resolved(&mut descriptor, opened.resolved, opened.is_remote);
            if let Some(name) = opened.dynamic_queue {
                descriptor.object_name = *name.padded();
                descriptor.object_q_mgr_name = *opened.resolved.queue_manager.padded();
            }
            if opened.defaults.is_some() {
                descriptor.resolved_type = if opened.topic.is_some() { object_type::TOPIC } else { object_type::QUEUE };
            }
            descriptor.set_string(|fields| &mut fields.res_object_string, &opened.topic.unwrap_or_default());
        }
        MqiAnswer::List(list) => {
            object.set(if reply.outcome.is_ok() { list.handle } else { Handle::UNUSABLE }.0);
            set_list_outcome(&mut descriptor, &list);
        }
        _ => return reply.outcome,
    }
    descriptor.store();
    reply.outcome
}

pub fn close(connection: i32, object: Ref<i32>, options: i32) -> Outcome {
    let (connection, handle) = (enter(connection)?, Handle(object.get(Reason::HOBJ_ERROR)?));
    let warning =
        connection.call(Call::Close { handle, options: CloseOptions::from_bits_retain(options as u32) }).outcome?;
    object.set(Handle::UNUSABLE.0);
    _ = connection.callbacks.deregister_consumer(connection.handle, handle);
    Ok(warning)
}
