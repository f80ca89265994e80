// Generated from crates/model/spec. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Access, Attribute, Kind, ObjectType, Source, Support, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChannelStatus {
    /// The channel's name.
    pub name: String,
    /// The kind of channel.
    pub channel_type: i32,
    /// The peer's address.
    pub address: String,
    /// Whether the status is current or saved.
    pub instance_type: i32,
    /// Its state.
    pub state: i32,
    /// What it is waiting for.
    pub substate: i32,
    /// The day that it started, in UTC.
    pub started_date: String,
    /// The time that it started, in UTC.
    pub started_time: String,
    /// How many messages it has carried, or a client's calls.
    pub calls: i32,
    /// The day of the last message or call, in UTC.
    pub last_call_date: String,
    /// The time of the last message or call, in UTC.
    pub last_call_time: String,
    /// How many connections share the socket.
    pub conversations: i32,
    /// The channel's SHARECNV.
    pub max_conversations: i32,
    /// The channel's HBINT.
    pub heartbeat_seconds: i32,
    /// The user that it runs as.
    pub user: String,
    /// The application's name.
    pub application: String,
    /// Whether it has a socket.
    pub is_running: i32,
    /// Whether STOP CHANNEL has been run.
    pub stop_requested: bool,
    /// The TLS version.
    pub security_protocol: i32,
    /// The CipherSpec.
    pub cipher_spec: String,
    /// The subject of the peer's certificate.
    pub peer_name: String,
    /// Its issuer.
    pub issuer_name: String,
    /// The peer, if it is a queue manager.
    pub remote_queue_manager: mqi::ObjectName,
    /// The queue that it sends from, if any.
    pub transmission_queue: mqi::ObjectName,
    /// Bytes received. Blank for a client.
    pub bytes_received: i32,
    /// Bytes sent. Blank for a client.
    pub bytes_sent: i32,
    /// Segments received. Blank for a client.
    pub buffers_received: i32,
    /// Segments sent. Blank for a client.
    pub buffers_sent: i32,
    /// A number that tells a client channel's instances apart.
    pub job_name: String,
    /// The address of this end.
    pub local_address: String,
    /// The peer's product. Blank for a client.
    pub remote_product: String,
    /// The peer's version. Blank for a client.
    pub remote_version: String,
    /// How many batches it has completed.
    pub batches: i32,
    /// The batch size that was agreed.
    pub batch_size: i32,
    /// The messages in the current batch, or in doubt.
    pub batch_messages: i32,
    /// The id of the batch in doubt, or else of the last one.
    pub batch: String,
    /// The number of the last message sent or received.
    pub sequence: i32,
    /// The id of the last committed batch.
    pub last_batch: String,
    /// The number of its last message.
    pub last_sequence: i32,
    /// Whether a sender is waiting to hear what became of a batch.
    pub is_in_doubt: bool,
    /// Short retries left.
    pub short_retries_left: i32,
    /// Long retries left.
    pub long_retries_left: i32,
    /// The NPMSPEED that was agreed.
    pub non_persistent_speed: i32,
}

impl Default for ChannelStatus {
    fn default() -> Self {
        Self {
            name: String::from(""),
            channel_type: 7,
            address: String::from(""),
            instance_type: 1011,
            state: 0,
            substate: 0,
            started_date: String::from(""),
            started_time: String::from(""),
            calls: 0,
            last_call_date: String::from(""),
            last_call_time: String::from(""),
            conversations: 0,
            max_conversations: 0,
            heartbeat_seconds: 0,
            user: String::from(""),
            application: String::from(""),
            is_running: 0,
            stop_requested: false,
            security_protocol: 0,
            cipher_spec: String::from(""),
            peer_name: String::from(""),
            issuer_name: String::from(""),
            remote_queue_manager: mqi::ObjectName::new(""),
            transmission_queue: mqi::ObjectName::new(""),
            bytes_received: -1,
            bytes_sent: -1,
            buffers_received: -1,
            buffers_sent: -1,
            job_name: String::from(""),
            local_address: String::from(""),
            remote_product: String::from(""),
            remote_version: String::from(""),
            batches: 0,
            batch_size: 0,
            batch_messages: 0,
            batch: String::from(""),
            sequence: 0,
            last_batch: String::from(""),
            last_sequence: 0,
            is_in_doubt: false,
            short_retries_left: 0,
            long_retries_left: 0,
            non_persistent_speed: 2,
        }
    }
}

impl ChannelStatus {
    pub const ATTRIBUTES: &[Attribute] = &[
        Attribute {
            id: 3501, pcf_name: "MQCACH_CHANNEL_NAME", mqsc: "CHANNEL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 20 }, source: Source::Stored, is_heading: true, is_secret: false,
            help: "The channel's name.",
        },
        Attribute {
            id: 1511, pcf_name: "MQIACH_CHANNEL_TYPE", mqsc: "CHLTYPE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("SDR", 1), ("SVR", 2), ("RCVR", 3), ("RQSTR", 4), ("CLNTCONN", 6), ("SVRCONN", 7), ("CLUSRCVR", 8), ("CLUSSDR", 9), ("AMQP", 11)]), source: Source::Stored, is_heading: true, is_secret: false,
            help: "The kind of channel.",
        },
        Attribute {
            id: 3506, pcf_name: "MQCACH_CONNECTION_NAME", mqsc: "CONNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 264 }, source: Source::Stored, is_heading: true, is_secret: false,
            help: "The peer's address.",
        },
        Attribute {
            id: 1523, pcf_name: "MQIACH_CHANNEL_INSTANCE_TYPE", mqsc: "CURRENT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Keyword(&[("CURRENT", 1011), ("SAVED", 1012)]), source: Source::Stored, is_heading: true, is_secret: false,
            help: "Whether the status is current or saved.",
        },
        Attribute {
            id: 1527, pcf_name: "MQIACH_CHANNEL_STATUS", mqsc: "STATUS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("INACTIVE", 0), ("BINDING", 1), ("STARTING", 2), ("RUNNING", 3), ("STOPPING", 4), ("RETRYING", 5), ("STOPPED", 6), ("REQUESTING", 7), ("PAUSED", 8), ("INITIALIZING", 13), ("SWITCHING", 14)]), source: Source::Stored, is_heading: true, is_secret: false,
            help: "Its state.",
        },
        Attribute {
            id: 1609, pcf_name: "MQIACH_CHANNEL_SUBSTATE", mqsc: "SUBSTATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("", 0), ("RECEIVE", 300), ("NETCONNECT", 1300), ("MQGET", 1600)]), source: Source::Stored, is_heading: true, is_secret: false,
            help: "What it is waiting for.",
        },
        Attribute {
            id: 3529, pcf_name: "MQCACH_CHANNEL_START_DATE", mqsc: "CHSTADA", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The day that it started, in UTC.",
        },
        Attribute {
            id: 3528, pcf_name: "MQCACH_CHANNEL_START_TIME", mqsc: "CHSTATI", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time that it started, in UTC.",
        },
        Attribute {
            id: 1534, pcf_name: "MQIACH_MSGS", mqsc: "MSGS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 2147483647, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many messages it has carried, or a client's calls.",
        },
        Attribute {
            id: 3525, pcf_name: "MQCACH_LAST_MSG_DATE", mqsc: "LSTMSGDA", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The day of the last message or call, in UTC.",
        },
        Attribute {
            id: 3524, pcf_name: "MQCACH_LAST_MSG_TIME", mqsc: "LSTMSGTI", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time of the last message or call, in UTC.",
        },
        Attribute {
            id: 1617, pcf_name: "MQIACH_CURRENT_SHARING_CONVS", mqsc: "CURSHCNV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many connections share the socket.",
        },
        Attribute {
            id: 1616, pcf_name: "MQIACH_MAX_SHARING_CONVS", mqsc: "MAXSHCNV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The channel's SHARECNV.",
        },
        Attribute {
            id: 1563, pcf_name: "MQIACH_HB_INTERVAL", mqsc: "HBINT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The channel's HBINT.",
        },
        Attribute {
            id: 3527, pcf_name: "MQCACH_MCA_USER_ID", mqsc: "MCAUSER", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The user that it runs as.",
        },
        Attribute {
            id: 3548, pcf_name: "MQCACH_REMOTE_APPL_TAG", mqsc: "RAPPLTAG", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 28 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The application's name.",
        },
        Attribute {
            id: 1542, pcf_name: "MQIACH_MCA_STATUS", mqsc: "MCASTAT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NOT RUNNING", 0), ("RUNNING", 3)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it has a socket.",
        },
        Attribute {
            id: 1543, pcf_name: "MQIACH_STOP_REQUESTED", mqsc: "STOPREQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether STOP CHANNEL has been run.",
        },
        Attribute {
            id: 1645, pcf_name: "MQIACH_SECURITY_PROTOCOL", mqsc: "SECPROT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NONE", 0), ("TLSV12", 4), ("TLSV13", 8)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The TLS version.",
        },
        Attribute {
            id: 3544, pcf_name: "MQCACH_SSL_CIPHER_SPEC", mqsc: "SSLCIPH", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 32 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The CipherSpec.",
        },
        Attribute {
            id: 3547, pcf_name: "MQCACH_SSL_SHORT_PEER_NAME", mqsc: "SSLPEER", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 256 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The subject of the peer's certificate.",
        },
        Attribute {
            id: 3550, pcf_name: "MQCACH_SSL_CERT_ISSUER_NAME", mqsc: "SSLCERTI", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 256 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its issuer.",
        },
        Attribute {
            id: 2017, pcf_name: "MQCA_REMOTE_Q_MGR_NAME", mqsc: "RQMNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: true, is_secret: false,
            help: "The peer, if it is a queue manager.",
        },
        Attribute {
            id: 3505, pcf_name: "MQCACH_XMIT_Q_NAME", mqsc: "XMITQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: true, is_secret: false,
            help: "The queue that it sends from, if any.",
        },
        Attribute {
            id: 1536, pcf_name: "MQIACH_BYTES_RECEIVED", mqsc: "BYTSRCVD", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Bytes received. Blank for a client.",
        },
        Attribute {
            id: 1535, pcf_name: "MQIACH_BYTES_SENT", mqsc: "BYTSSENT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Bytes sent. Blank for a client.",
        },
        Attribute {
            id: 1539, pcf_name: "MQIACH_BUFFERS_RECEIVED", mqsc: "BUFSRCVD", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Segments received. Blank for a client.",
        },
        Attribute {
            id: 1538, pcf_name: "MQIACH_BUFFERS_SENT", mqsc: "BUFSSENT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Segments sent. Blank for a client.",
        },
        Attribute {
            id: 3530, pcf_name: "MQCACH_MCA_JOB_NAME", mqsc: "JOBNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 28 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "A number that tells a client channel's instances apart.",
        },
        Attribute {
            id: 3520, pcf_name: "MQCACH_LOCAL_ADDRESS", mqsc: "LOCLADDR", aliases: &[], support: Support::Unmeasured,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 48 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The address of this end.",
        },
        Attribute {
            id: 3561, pcf_name: "MQCACH_REMOTE_PRODUCT", mqsc: "RPRODUCT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 4 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The peer's product. Blank for a client.",
        },
        Attribute {
            id: 3560, pcf_name: "MQCACH_REMOTE_VERSION", mqsc: "RVERSION", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The peer's version. Blank for a client.",
        },
        Attribute {
            id: 1537, pcf_name: "MQIACH_BATCHES", mqsc: "BATCHES", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many batches it has completed.",
        },
        Attribute {
            id: 1502, pcf_name: "MQIACH_BATCH_SIZE", mqsc: "BATCHSZ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The batch size that was agreed.",
        },
        Attribute {
            id: 1531, pcf_name: "MQIACH_CURRENT_MSGS", mqsc: "CURMSGS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The messages in the current batch, or in doubt.",
        },
        Attribute {
            id: 3532, pcf_name: "MQCACH_CURRENT_LUWID", mqsc: "CURLUWID", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The id of the batch in doubt, or else of the last one.",
        },
        Attribute {
            id: 1532, pcf_name: "MQIACH_CURRENT_SEQ_NUMBER", mqsc: "CURSEQNO", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The number of the last message sent or received.",
        },
        Attribute {
            id: 3531, pcf_name: "MQCACH_LAST_LUWID", mqsc: "LSTLUWID", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Text { width: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The id of the last committed batch.",
        },
        Attribute {
            id: 1529, pcf_name: "MQIACH_LAST_SEQ_NUMBER", mqsc: "LSTSEQNO", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The number of its last message.",
        },
        Attribute {
            id: 1528, pcf_name: "MQIACH_INDOUBT_STATUS", mqsc: "INDOUBT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether a sender is waiting to hear what became of a batch.",
        },
        Attribute {
            id: 1541, pcf_name: "MQIACH_SHORT_RETRIES_LEFT", mqsc: "SHORTRTS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Short retries left.",
        },
        Attribute {
            id: 1540, pcf_name: "MQIACH_LONG_RETRIES_LEFT", mqsc: "LONGRTS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Long retries left.",
        },
        Attribute {
            id: 1562, pcf_name: "MQIACH_NPM_SPEED", mqsc: "NPMSPEED", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ChannelStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("FAST", 2), ("NORMAL", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The NPMSPEED that was agreed.",
        },
    ];

    pub(crate) fn get(&self, id: i32) -> Option<Value> {
        Some(match id {
            3501 => Value::Text(self.name.clone()),
            1511 => Value::Integer(self.channel_type),
            3506 => Value::Text(self.address.clone()),
            1523 => Value::Integer(self.instance_type),
            1527 => Value::Integer(self.state),
            1609 => Value::Integer(self.substate),
            3529 => Value::Text(self.started_date.clone()),
            3528 => Value::Text(self.started_time.clone()),
            1534 => Value::Integer(self.calls),
            3525 => Value::Text(self.last_call_date.clone()),
            3524 => Value::Text(self.last_call_time.clone()),
            1617 => Value::Integer(self.conversations),
            1616 => Value::Integer(self.max_conversations),
            1563 => Value::Integer(self.heartbeat_seconds),
            3527 => Value::Text(self.user.clone()),
            3548 => Value::Text(self.application.clone()),
            1542 => Value::Integer(self.is_running),
            1543 => Value::Integer(self.stop_requested.into()),
            1645 => Value::Integer(self.security_protocol),
            3544 => Value::Text(self.cipher_spec.clone()),
            3547 => Value::Text(self.peer_name.clone()),
            3550 => Value::Text(self.issuer_name.clone()),
            2017 => Value::Text(self.remote_queue_manager.to_text()),
            3505 => Value::Text(self.transmission_queue.to_text()),
            1536 => Value::Integer(self.bytes_received),
            1535 => Value::Integer(self.bytes_sent),
            1539 => Value::Integer(self.buffers_received),
            1538 => Value::Integer(self.buffers_sent),
            3530 => Value::Text(self.job_name.clone()),
            3520 => Value::Text(self.local_address.clone()),
            3561 => Value::Text(self.remote_product.clone()),
            3560 => Value::Text(self.remote_version.clone()),
            1537 => Value::Integer(self.batches),
            1502 => Value::Integer(self.batch_size),
            1531 => Value::Integer(self.batch_messages),
            3532 => Value::Text(self.batch.clone()),
            1532 => Value::Integer(self.sequence),
            3531 => Value::Text(self.last_batch.clone()),
            1529 => Value::Integer(self.last_sequence),
            1528 => Value::Integer(self.is_in_doubt.into()),
            1541 => Value::Integer(self.short_retries_left),
            1540 => Value::Integer(self.long_retries_left),
            1562 => Value::Integer(self.non_persistent_speed),
            _ => return None,
        })
    }

    pub(crate) fn set(&mut self, id: i32, value: Value) -> bool {
        match (id, value) {
            (3501, Value::Text(value)) => self.name = value,
            (1511, Value::Integer(value)) => self.channel_type = value,
            (3506, Value::Text(value)) => self.address = value,
            (1523, Value::Integer(value)) => self.instance_type = value,
            (1527, Value::Integer(value)) => self.state = value,
            (1609, Value::Integer(value)) => self.substate = value,
            (3529, Value::Text(value)) => self.started_date = value,
            (3528, Value::Text(value)) => self.started_time = value,
            (1534, Value::Integer(value)) => self.calls = value,
            (3525, Value::Text(value)) => self.last_call_date = value,
            (3524, Value::Text(value)) => self.last_call_time = value,
            (1617, Value::Integer(value)) => self.conversations = value,
            (1616, Value::Integer(value)) => self.max_conversations = value,
            (1563, Value::Integer(value)) => self.heartbeat_seconds = value,
            (3527, Value::Text(value)) => self.user = value,
            (3548, Value::Text(value)) => self.application = value,
            (1542, Value::Integer(value)) => self.is_running = value,
            (1543, Value::Integer(value)) => self.stop_requested = value != 0,
            (1645, Value::Integer(value)) => self.security_protocol = value,
            (3544, Value::Text(value)) => self.cipher_spec = value,
            (3547, Value::Text(value)) => self.peer_name = value,
            (3550, Value::Text(value)) => self.issuer_name = value,
            (2017, Value::Text(value)) => self.remote_queue_manager = mqi::ObjectName::new(&value),
            (3505, Value::Text(value)) => self.transmission_queue = mqi::ObjectName::new(&value),
            (1536, Value::Integer(value)) => self.bytes_received = value,
            (1535, Value::Integer(value)) => self.bytes_sent = value,
            (1539, Value::Integer(value)) => self.buffers_received = value,
            (1538, Value::Integer(value)) => self.buffers_sent = value,
            (3530, Value::Text(value)) => self.job_name = value,
            (3520, Value::Text(value)) => self.local_address = value,
            (3561, Value::Text(value)) => self.remote_product = value,
            (3560, Value::Text(value)) => self.remote_version = value,
            (1537, Value::Integer(value)) => self.batches = value,
            (1502, Value::Integer(value)) => self.batch_size = value,
            (1531, Value::Integer(value)) => self.batch_messages = value,
            (3532, Value::Text(value)) => self.batch = value,
            (1532, Value::Integer(value)) => self.sequence = value,
            (3531, Value::Text(value)) => self.last_batch = value,
            (1529, Value::Integer(value)) => self.last_sequence = value,
            (1528, Value::Integer(value)) => self.is_in_doubt = value != 0,
            (1541, Value::Integer(value)) => self.short_retries_left = value,
            (1540, Value::Integer(value)) => self.long_retries_left = value,
            (1562, Value::Integer(value)) => self.non_persistent_speed = value,
            _ => return false,
        }
        true
    }
}
