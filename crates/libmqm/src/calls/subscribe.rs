//! MQSUB and MQSUBRQ.

use mqi::call::Call;
use mqi::subscription::{Subscribe, SubscriptionDescriptor};
use mqi::{Handle, Id, Reason, Refusal, SubscribeOptions, Text};
use wire::client::MqiAnswer;

use crate::connections::enter;
use crate::memory::{Area, Given, Ref};
use crate::outcome::Outcome;
use crate::structures::{Mqsd, Mqsro};

fn read(given: &Given<Mqsd>) -> Result<SubscriptionDescriptor, Refusal> {
    Ok(SubscriptionDescriptor {
        options: SubscribeOptions::from_bits_retain(given.options as u32),
        topic_object: Text::from_bytes(&given.object_name),
        alternate_user: Text::from_bytes(&given.alternate_user_id),
        topic_string: given.string(&given.object_string, Reason::OBJECT_STRING_ERROR)?,
        name: given.string(&given.sub_name, Reason::SUB_NAME_ERROR)?,
        user_data: given.string(&given.sub_user_data, Reason::SUB_USER_DATA_ERROR)?,
        selector: given.string(&given.selection_string, Reason::SELECTION_STRING_ERROR)?,
        expiry: given.sub_expiry,
        correlation_id: Id(given.sub_correl_id),
        priority: given.pub_priority,
        accounting_token: given.pub_accounting_token,
        application_data: Text::from_bytes(&given.pub_appl_identity_data),
        level: given.sub_level,
    })
}

fn describe_resumed(given: &mut Given<Mqsd>, found: &SubscriptionDescriptor) {
    let actions = (SubscribeOptions::CREATE | SubscribeOptions::RESUME | SubscribeOptions::ALTER).bits() as i32;
    given.options = (given.options & actions) | (found.options.bits() as i32 & !actions);
    (given.object_name, given.sub_expiry) = (*found.topic_object.padded(), found.expiry);
    (given.pub_priority, given.sub_level) = (found.priority, found.level);
    given.set_string(|fields| &mut fields.object_string, &found.topic_string);
    given.set_string(|fields| &mut fields.sub_user_data, &found.user_data);
    given.set_string(|fields| &mut fields.selection_string, &found.selector);
}

pub fn subscribe(connection: i32, descriptor: Area, object: Ref<i32>, subscription: Ref<i32>) -> Outcome {
    let (connection, mut given) = (enter(connection)?, descriptor.structure::<Mqsd>()?);
    subscription.get(Reason::HOBJ_ERROR)?;
    let (descriptor, destination) = (read(&given)?, Handle(object.get(Reason::HOBJ_ERROR)?));
    let resumes = descriptor.options.contains(SubscribeOptions::RESUME);
    // Applications leave the handle unset when they ask for a managed queue.
    let destination =
        if descriptor.options.contains(SubscribeOptions::MANAGED) { Handle::default() } else { destination };
    let reply =
        connection.call(Call::Subscribe(Box::new(Subscribe { descriptor, destination, ..Subscribe::default() })));
    if let MqiAnswer::Subscribed(done) = reply.answer {
        object.set(done.destination.0);
        subscription.set(done.subscription.0);
        if resumes {
            describe_resumed(&mut given, &done.descriptor);
        }
        given.sub_correl_id = done.descriptor.correlation_id.0;
        given.pub_accounting_token = done.descriptor.accounting_token;
        given.pub_appl_identity_data = *done.descriptor.application_data.padded();
        given.set_string(|fields| &mut fields.res_object_string, &done.resolved_topic);
        given.store();
    }
    reply.outcome
}

pub fn request(connection: i32, subscription: i32, action: i32, options: Area) -> Outcome {
    let (connection, given) = (enter(connection)?, options.optional::<Mqsro>()?);
    let options = given.as_ref().map_or(0, |given| given.options as u32);
    let reply = connection.call(Call::RequestRetained { subscription: Handle(subscription), action, options });
    if let (MqiAnswer::Sent(count), Some(mut given)) = (reply.answer, given) {
        given.num_pubs = count as i32;
        given.store();
    }
    reply.outcome
}
