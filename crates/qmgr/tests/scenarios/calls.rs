//! Turns a verb and its arguments into a call.

use model::ObjectType;
use mqi::call::{
    AttributeValues, Call, Connect, Get, Inquire, ObjectDescriptor, Open, Purpose, Put, PutRecord, PutTarget,
    QueueAddress, Selection,
};
use mqi::descriptor::{Grouping, IdentityContext, OriginContext};
use mqi::subscription::{Subscribe, SubscriptionDescriptor};
use mqi::{GetOptions, Handle, Id, MatchOptions, Message, MessageDescriptor, MessageToken, Text, xa};

use crate::line::{Arguments, expand, list, parse, parse_bytes, parse_flags};

/// Returns the call, and the name for the handle that it makes, if it makes one.
pub fn build(connection: &str, verb: &str, arguments: &mut Arguments) -> (Call, Option<String>) {
    let mut new_handle = None;
    let call = match verb {
        "connect" => Call::Connect(Box::new(connect(connection, arguments))),
        "disconnect" => Call::Disconnect,
        "open" => {
            new_handle = Some(arguments.word());
            Call::Open(Box::new(Open { object: object(arguments), options: arguments.options() }))
        }
        "subscribe" => {
            new_handle = Some(arguments.word());
            Call::Subscribe(Box::new(subscribe(arguments)))
        }
        "request" => Call::RequestRetained { subscription: arguments.handle(), action: 1, options: 0 },
        "close" => Call::Close { handle: arguments.handle(), options: arguments.options() },
        "put" => put(PutTarget::Handle(arguments.handle()), arguments),
        "put1" => put(PutTarget::Named(Box::new(object(arguments))), arguments),
        "get" => Call::Get(gets(arguments)),
        "inquire" => Call::Inquire(Inquire {
            handle: arguments.handle(),
            selectors: selectors(arguments),
            integer_room: arguments.number("int_room").unwrap_or(256),
            character_room: arguments.number("char_room").unwrap_or(1 << 16),
        }),
        "set" => Call::Set {
            handle: arguments.handle(),
            selectors: selectors(arguments),
            values: AttributeValues {
                integers: arguments.list("ints").iter().map(|word| parse(word)).collect(),
                characters: expand(&arguments.take("chars").unwrap_or_default()).into(),
            },
        },
        "commit" => Call::Commit,
        "backout" => Call::Backout,
        "stat" => Call::AsyncStatus,
        "reserve" => Call::ReserveIds,
        "interrupt" => Call::Interrupt { connection: Id(parse_bytes(&arguments.word())) },
        "xa" => Call::Xa(xa_verb(arguments), arguments.options()),
        _ => panic!("there is no verb {verb}"),
    };
    (call, new_handle)
}

fn connect(name: &str, arguments: &mut Arguments) -> Connect {
    Connect {
        queue_manager: arguments.text("qmgr", ""),
        channel: arguments.text("channel", ""),
        user: arguments.text("user", name),
        application_name: Text::new(&format!("app-{name}")),
        application_type: 28,
        accounting_token: parse_bytes(&format!("account-{name}")),
        ccsid: 1208,
        address: arguments.take("address").unwrap_or_default(),
        credentials_user: arguments.take("login").unwrap_or_default(),
        password: arguments.take("password").map(mqi::Password::new),
        reconnects: arguments.number("reconnects").unwrap_or(false),
        ..Default::default()
    }
}

/// `QUEUE`, or `QUEUE@QMGR`.
fn address(word: &str) -> QueueAddress {
    let (queue, queue_manager) = word.split_once('@').unwrap_or((word, ""));
    QueueAddress { queue: Text::new(queue), queue_manager: Text::new(queue_manager) }
}

/// Addresses with commas between them are a distribution list.
fn object(arguments: &mut Arguments) -> ObjectDescriptor {
    let (word, topic) = (unless_dash(arguments.word()), arguments.take("topic"));
    let mut object = ObjectDescriptor {
        object_type: match arguments.take("type").as_deref() {
            None if topic.is_some() => 8,
            None => 1,
            Some("namelist") => 2,
            Some("process") => 3,
            Some("qmgr") => 5,
            Some(number) => parse(number),
        },
        topic_string: topic.map(unless_dash).unwrap_or_default(),
        alternate_user: arguments.text("alternate", ""),
        dynamic_name: arguments.text("dynamic", "AMQ.*"),
        selector: arguments.take("selector").unwrap_or_default(),
        ..Default::default()
    };
    if let Some(text) = word.strip_prefix("at:") {
        object.address = expand(text);
    } else if word.contains(',') {
        object.destinations = word.split(',').map(address).collect();
    } else {
        QueueAddress { queue: object.name, queue_manager: object.queue_manager } = address(&word);
    }
    object
}

fn unless_dash(word: String) -> String {
    if word == "-" { String::new() } else { word }
}

fn subscribe(arguments: &mut Arguments) -> Subscribe {
    let descriptor = SubscriptionDescriptor {
        topic_string: unless_dash(arguments.word()),
        alternate_user: arguments.text("alternate", ""),
        topic_object: arguments.text("object", ""),
        name: arguments.take("name").unwrap_or_default(),
        selector: arguments.take("selector").unwrap_or_default(),
        user_data: arguments.take("data").unwrap_or_default(),
        expiry: arguments.number("expiry").unwrap_or(-1),
        correlation_id: arguments.id("correlid").unwrap_or_default(),
        priority: arguments.number("priority").unwrap_or(-3),
        level: arguments.number("level").unwrap_or(1),
        application_data: arguments.text("identity", ""),
        options: arguments.options(),
        ..Default::default()
    };
    let destination = arguments.take("dest").map_or(Handle(0), |name| arguments.handle_named(&name));
    Subscribe { descriptor, destination, is_shared: arguments.number("shared").unwrap_or(false), ..Default::default() }
}

fn descriptor(arguments: &mut Arguments) -> MessageDescriptor {
    let reply_to = address(&arguments.take("replyto").unwrap_or_default());
    MessageDescriptor {
        report: parse_flags(&arguments.list("report")),
        message_type: arguments.number("msgtype").unwrap_or(8),
        expiry: arguments.number("expiry").unwrap_or(-1),
        feedback: arguments.number("feedback").unwrap_or(0),
        encoding: arguments.number("encoding").unwrap_or(546),
        ccsid: arguments.number("ccsid").unwrap_or(0),
        format: arguments.text("format", "MQSTR"),
        priority: arguments.number("priority").unwrap_or(-1),
        persistence: arguments.number("persistence").unwrap_or(2),
        message_id: arguments.id("msgid").unwrap_or_default(),
        correlation_id: arguments.id("correlid").unwrap_or_default(),
        backout_count: arguments.number("backouts").unwrap_or(0),
        reply_to_queue: reply_to.queue,
        reply_to_queue_manager: reply_to.queue_manager,
        identity: IdentityContext {
            user: arguments.text("user", ""),
            accounting_token: parse_bytes(&arguments.take("accounting").unwrap_or_default()),
            application_data: arguments.text("identity", ""),
        },
        origin: OriginContext {
            application_type: arguments.number("appltype").unwrap_or(0),
            application_name: arguments.text("appl", ""),
            date: arguments.text("date", ""),
            time: arguments.text("time", ""),
            application_data: arguments.text("origin", ""),
        },
        grouping: Grouping {
            group_id: arguments.id("group").unwrap_or_default(),
            sequence_number: arguments.number("seq").unwrap_or(1),
            offset: arguments.number("offset").unwrap_or(0),
            flags: parse_flags(&arguments.list("flags")),
            original_length: arguments.number("original").unwrap_or(-1),
        },
    }
}

/// Each `folder` goes into one little-endian MQRFH2 in front of the data.
fn message(arguments: &mut Arguments) -> Message {
    let (mut descriptor, data) = (descriptor(arguments), expand(&arguments.word()));
    let mut folders = Vec::new();
    while let Some(folder) = arguments.take("folder") {
        let length = folder.len().next_multiple_of(4);
        folders.extend((length as i32).to_le_bytes().into_iter().chain(format!("{folder:length$}").bytes()));
    }
    let mut bytes = Vec::new();
    if !folders.is_empty() {
        bytes.extend(b"RFH ");
        bytes.extend([2, 36 + folders.len() as i32, 546, 1208].map(i32::to_le_bytes).as_flattened());
        bytes.extend(descriptor.format.padded());
        bytes.extend([0, 1208].map(i32::to_le_bytes).as_flattened());
        descriptor.format = Text::new("MQHRF2");
    }
    Message { descriptor, data: [bytes, folders, data.into()].concat().into() }
}

fn put(target: PutTarget, arguments: &mut Arguments) -> Call {
    let record = |id: &String| PutRecord { correlation_id: Some(Id(parse_bytes(id))), ..Default::default() };
    let mut put = Put { target, message: message(arguments), options: arguments.options(), ..Default::default() };
    put.context = arguments.take("context").map_or(Handle(0), |name| arguments.handle_named(&name));
    put.delay_ms = arguments.number("delay").unwrap_or(0);
    put.level = arguments.number("level");
    put.reply_address = expand(&arguments.take("reply").unwrap_or_default());
    put.reliability = arguments.number("reliability");
    put.records = arguments.list("correlids").iter().map(record).collect();
    Call::Put(Box::new(put))
}

/// Each field that is given turns its match option on. `match` gives the options outright.
fn selection(arguments: &mut Arguments) -> Selection {
    let mut options = MatchOptions::empty();
    let mut field = |key, option| arguments.take(key).inspect(|_| options |= option);
    let id = |text: Option<String>| Id(parse_bytes(&text.unwrap_or_default()));
    let selection = Selection {
        message_id: id(field("msgid", MatchOptions::MSG_ID)),
        correlation_id: id(field("correlid", MatchOptions::CORREL_ID)),
        group_id: id(field("group", MatchOptions::GROUP_ID)),
        sequence_number: field("seq", MatchOptions::MSG_SEQ_NUMBER).map_or(1, |word| parse(&word)),
        offset: field("offset", MatchOptions::OFFSET).map_or(0, |word| parse(&word)),
        token: MessageToken(parse_bytes(&field("token", MatchOptions::MSG_TOKEN).unwrap_or_default())),
        ..Default::default()
    };
    let options = arguments.take("match").map_or(options, |words| parse_flags(&list(&words)));
    Selection { options, ..selection }
}

/// Handles with commas between them share one call, as a client's consumers do.
fn gets(arguments: &mut Arguments) -> Vec<Get> {
    let (handles, wait_ms) = (arguments.word(), arguments.number("wait"));
    let mut get = Get {
        options: arguments.options(),
        wait_ms: wait_ms.unwrap_or(0),
        selection: selection(arguments),
        buffer_length: arguments.number("buffer").unwrap_or(usize::MAX),
        needs_extension: arguments.number("md_version") == Some(1),
        names_reply_address: true,
        purpose: match arguments.take("purpose").as_deref() {
            None => Purpose::Message,
            Some("read_ahead") => Purpose::ReadAhead,
            Some("enablement") => Purpose::Enablement,
            Some(other) => panic!("there is no purpose {other}"),
        },
        ..Default::default()
    };
    get.options.set(GetOptions::WAIT, wait_ms.is_some());
    handles.split(',').map(|name| Get { handle: arguments.handle_named(name), ..get.clone() }).collect()
}

/// By IBM's name, or by number.
fn selectors(arguments: &mut Arguments) -> Vec<i32> {
    let selector = |word: &String| {
        let mut attributes = ObjectType::ALL.iter().flat_map(|kind| kind.family().attributes());
        attributes.find(|attribute| attribute.pcf_name == word).map_or_else(|| parse(word), |attribute| attribute.id)
    };
    arguments.rest().iter().map(selector).collect()
}

fn xa_verb(arguments: &mut Arguments) -> xa::Verb {
    let (verb, word) = (arguments.word(), arguments.word());
    let xid =
        xa::Xid { format: arguments.number("format").unwrap_or(1), transaction: expand(&word).into(), branch: vec![1] };
    match verb.as_str() {
        "start" => xa::Verb::Start(xid),
        "end" => xa::Verb::End(xid),
        "prepare" => xa::Verb::Prepare(xid),
        "commit" => xa::Verb::Commit(xid),
        "rollback" => xa::Verb::Rollback(xid),
        "forget" => xa::Verb::Forget(xid),
        "recover" => xa::Verb::Recover(parse(&word)),
        _ => panic!("there is no XA verb {verb}"),
    }
}
