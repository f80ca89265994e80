// Generated from crates/model/spec. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Access, Attribute, Kind, ObjectType, Source, Support, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Channel {
    /// A note for people.
    pub description: String,
    /// The transport. Only TCP runs.
    pub transport: i32,
    /// The longest message that it carries, in bytes. With 0, the queue manager's MAXMSGL.
    pub max_message_length: i32,
    /// The time between heartbeats on an idle socket. Zero turns them off.
    pub heartbeat_seconds: i32,
    /// How many connections may share a socket.
    pub shared_conversations: i32,
    /// The user that it runs as. If blank, the one that the client claims.
    pub user: String,
    /// How long a sender or server may be idle, in seconds. Only stored for other types.
    pub disconnect_seconds: i32,
    /// The TCP keep-alive time on z/OS.
    pub keep_alive_seconds: i32,
    /// How much monitoring data is collected.
    pub monitoring: i32,
    /// How much statistics data is collected.
    pub statistics: i32,
    /// The header compression on offer. None is ever agreed.
    pub header_compression: Vec<i32>,
    /// The message compression on offer. None is ever agreed.
    pub message_compression: Vec<i32>,
    /// How many sockets may use it at once.
    pub max_instances: i32,
    /// How many sockets from one address may use it at once.
    pub max_instances_per_client: i32,
    /// The TLS CipherSpec.
    pub cipher_spec: String,
    /// Whether a TLS peer must show a certificate.
    pub client_certificate: i32,
    /// The pattern that a TLS peer's name must match.
    pub peer_name: String,
    /// The certificate that it presents.
    pub certificate_label: String,
    /// The security exit.
    pub security_exit: String,
    /// Text for the security exit.
    pub security_exit_data: String,
    /// The send exits.
    pub send_exits: Vec<String>,
    /// Text for each send exit.
    pub send_exit_data: Vec<String>,
    /// The receive exits.
    pub receive_exits: Vec<String>,
    /// Text for each receive exit.
    pub receive_exit_data: Vec<String>,
    /// The message exits.
    pub message_exits: Vec<String>,
    /// Text for each message exit.
    pub message_exit_data: Vec<String>,
    /// The message-retry exit.
    pub retry_exit: String,
    /// Text for the message-retry exit.
    pub retry_exit_data: String,
    /// How often a failed put is tried again.
    pub message_retries: i32,
    /// The time between those tries.
    pub message_retry_ms: i32,
    /// The peer's addresses, each as host(port). Only stored for client and cluster channels.
    pub connection_name: String,
    /// The address of this end.
    pub local_address: String,
    /// The queue that it sends from.
    pub transmission_queue: mqi::ObjectName,
    /// The queue manager, or group, that clients ask for.
    pub queue_manager: String,
    /// The most messages in a batch.
    pub batch_size: i32,
    /// How long a batch waits for more messages.
    pub batch_interval_ms: i32,
    /// The most data in a batch.
    pub batch_kilobytes: i32,
    /// The silence after which the peer is checked before a commit.
    pub batch_heartbeat_ms: i32,
    /// How often it first tries to connect again.
    pub short_retries: i32,
    /// The time between those tries.
    pub short_retry_seconds: i32,
    /// How often it tries after that.
    pub long_retries: i32,
    /// The time between the later tries.
    pub long_retry_seconds: i32,
    /// The last sequence number before 1.
    pub sequence_wrap: i32,
    /// The sequence number that a RESET has asked for.
    pub pending_sequence: i32,
    /// Whether non-persistent messages travel outside batches.
    pub non_persistent_speed: i32,
    /// Whether the sender converts data.
    pub converts: bool,
    /// What a peer without properties is sent.
    pub property_control: i32,
    /// Whose authority its puts have.
    pub put_authority: i32,
    /// Whether an undeliverable message goes to the dead-letter queue.
    pub uses_dead_letter_queue: i32,
    /// Reserved by IBM MQ.
    pub agent_name: String,
    /// How IBM MQ runs its agent.
    pub agent_type: i32,
    /// The LU 6.2 mode.
    pub mode_name: String,
    /// The LU 6.2 transaction program.
    pub transaction_program: String,
    /// The user for an LU 6.2 session.
    pub session_user: String,
    /// The password for an LU 6.2 session.
    pub session_password: String,
    /// Its cluster.
    pub cluster: String,
    /// Its clusters.
    pub cluster_namelist: mqi::ObjectName,
    /// Its priority in sharing a cluster's work.
    pub cluster_priority: i32,
    /// Its rank in sharing a cluster's work.
    pub cluster_rank: i32,
    /// Its share of a cluster's work.
    pub cluster_weight: i32,
    /// Its priority among paths to the same queue manager.
    pub network_priority: i32,
    /// Whether a client keeps to the channel that it first chose.
    pub affinity: bool,
    /// Its share of clients' choices.
    pub client_weight: i32,
    /// Whether clients connect again by themselves.
    pub default_reconnect: i32,
    /// The port for AMQP.
    pub port: i32,
    /// How long an AMQP client may be silent, in milliseconds. AUTO is two minutes, and 0 is for ever.
    pub amqp_keep_alive_ms: i32,
    /// The topic object above AMQP clients' topics.
    pub topic_root: mqi::ObjectName,
    /// Whether an AMQP client claims its client id as its user.
    pub uses_client_id: bool,
    /// The model of AMQP clients' temporary queues.
    pub temporary_model: mqi::ObjectName,
    /// The start of those queues' names.
    pub temporary_prefix: String,
    /// Whether STOP CHANNEL holds it stopped.
    pub is_stopped: bool,
    /// Whether it was running or retrying, and so starts again with the queue manager.
    pub is_started: bool,
}

impl Default for Channel {
    fn default() -> Self {
        Self {
            description: String::from(""),
            transport: 2,
            max_message_length: 4194304,
            heartbeat_seconds: 300,
            shared_conversations: 10,
            user: String::from(""),
            disconnect_seconds: 0,
            keep_alive_seconds: -1,
            monitoring: -3,
            statistics: -3,
            header_compression: vec![0],
            message_compression: vec![0],
            max_instances: 999999999,
            max_instances_per_client: 999999999,
            cipher_spec: String::from(""),
            client_certificate: 0,
            peer_name: String::from(""),
            certificate_label: String::from(""),
            security_exit: String::from(""),
            security_exit_data: String::from(""),
            send_exits: Vec::new(),
            send_exit_data: Vec::new(),
            receive_exits: Vec::new(),
            receive_exit_data: Vec::new(),
            message_exits: Vec::new(),
            message_exit_data: Vec::new(),
            retry_exit: String::from(""),
            retry_exit_data: String::from(""),
            message_retries: 10,
            message_retry_ms: 1000,
            connection_name: String::from(""),
            local_address: String::from(""),
            transmission_queue: mqi::ObjectName::new(""),
            queue_manager: String::from(""),
            batch_size: 50,
            batch_interval_ms: 0,
            batch_kilobytes: 5000,
            batch_heartbeat_ms: 0,
            short_retries: 10,
            short_retry_seconds: 60,
            long_retries: 999999999,
            long_retry_seconds: 1200,
            sequence_wrap: 999999999,
            pending_sequence: 0,
            non_persistent_speed: 2,
            converts: false,
            property_control: 0,
            put_authority: 1,
            uses_dead_letter_queue: 2,
            agent_name: String::from(""),
            agent_type: 1,
            mode_name: String::from(""),
            transaction_program: String::from(""),
            session_user: String::from(""),
            session_password: String::from(""),
            cluster: String::from(""),
            cluster_namelist: mqi::ObjectName::new(""),
            cluster_priority: 0,
            cluster_rank: 0,
            cluster_weight: 50,
            network_priority: 0,
            affinity: true,
            client_weight: 0,
            default_reconnect: 0,
            port: 5672,
            amqp_keep_alive_ms: -1,
            topic_root: mqi::ObjectName::new("SYSTEM.BASE.TOPIC"),
            uses_client_id: false,
            temporary_model: mqi::ObjectName::new("SYSTEM.DEFAULT.MODEL.QUEUE"),
            temporary_prefix: String::from("AMQP.*"),
            is_stopped: false,
            is_started: false,
        }
    }
}

impl Channel {
    pub const ATTRIBUTES: &[Attribute] = &[
        Attribute {
            id: 3501, pcf_name: "MQCACH_CHANNEL_NAME", mqsc: "CHANNEL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Display],
            kind: Kind::Text { width: 20 }, source: Source::Status(crate::Status::Name), is_heading: true, is_secret: false,
            help: "The channel's name.",
        },
        Attribute {
            id: 1511, pcf_name: "MQIACH_CHANNEL_TYPE", mqsc: "CHLTYPE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Display],
            kind: Kind::Choice(&[("SDR", 1), ("SVR", 2), ("RCVR", 3), ("RQSTR", 4), ("CLNTCONN", 6), ("SVRCONN", 7), ("CLUSRCVR", 8), ("CLUSSDR", 9), ("AMQP", 11)]), source: Source::Status(crate::Status::Type), is_heading: true, is_secret: false,
            help: "The kind of channel. Those of clusters are only stored.",
        },
        Attribute {
            id: 2027, pcf_name: "MQCA_ALTERATION_DATE", mqsc: "ALTDATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Status(crate::Status::AlteredDate), is_heading: false, is_secret: false,
            help: "The day of the last change, in UTC.",
        },
        Attribute {
            id: 2028, pcf_name: "MQCA_ALTERATION_TIME", mqsc: "ALTTIME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Status(crate::Status::AlteredTime), is_heading: false, is_secret: false,
            help: "The time of the last change, in UTC.",
        },
        Attribute {
            id: 3502, pcf_name: "MQCACH_DESC", mqsc: "DESCR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "A note for people.",
        },
        Attribute {
            id: 1501, pcf_name: "MQIACH_XMIT_PROTOCOL_TYPE", mqsc: "TRPTYPE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("TCP", 2), ("LU62", 1), ("NETBIOS", 3), ("SPX", 4)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The transport. Only TCP runs.",
        },
        Attribute {
            id: 1510, pcf_name: "MQIACH_MAX_MSG_LENGTH", mqsc: "MAXMSGL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 104857600, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The longest message that it carries, in bytes. With 0, the queue manager's MAXMSGL.",
        },
        Attribute {
            id: 1563, pcf_name: "MQIACH_HB_INTERVAL", mqsc: "HBINT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time between heartbeats on an idle socket. Zero turns them off.",
        },
        Attribute {
            id: 1615, pcf_name: "MQIACH_SHARING_CONVERSATIONS", mqsc: "SHARECNV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many connections may share a socket.",
        },
        Attribute {
            id: 3527, pcf_name: "MQCACH_MCA_USER_ID", mqsc: "MCAUSER", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The user that it runs as. If blank, the one that the client claims.",
        },
        Attribute {
            id: 1503, pcf_name: "MQIACH_DISC_INTERVAL", mqsc: "DISCINT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How long a sender or server may be idle, in seconds. Only stored for other types.",
        },
        Attribute {
            id: 1566, pcf_name: "MQIACH_KEEP_ALIVE_INTERVAL", mqsc: "KAINT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 99999, words: &[("AUTO", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The TCP keep-alive time on z/OS.",
        },
        Attribute {
            id: 122, pcf_name: "MQIA_MONITORING_CHANNEL", mqsc: "MONCHL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("QMGR", -3), ("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "How much monitoring data is collected.",
        },
        Attribute {
            id: 129, pcf_name: "MQIA_STATISTICS_CHANNEL", mqsc: "STATCHL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("QMGR", -3), ("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "How much statistics data is collected.",
        },
        Attribute {
            id: 1575, pcf_name: "MQIACH_HDR_COMPRESSION", mqsc: "COMPHDR", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choices { limit: 2, words: &[("NONE", 0), ("SYSTEM", 8)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The header compression on offer. None is ever agreed.",
        },
        Attribute {
            id: 1576, pcf_name: "MQIACH_MSG_COMPRESSION", mqsc: "COMPMSG", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choices { limit: 16, words: &[("NONE", 0), ("RLE", 1), ("ZLIBFAST", 2), ("ZLIBHIGH", 4), ("LZ4FAST", 16), ("LZ4HIGH", 32), ("ANY", 268435455)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The message compression on offer. None is ever agreed.",
        },
        Attribute {
            id: 1618, pcf_name: "MQIACH_MAX_INSTANCES", mqsc: "MAXINST", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ServerConnectionChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many sockets may use it at once.",
        },
        Attribute {
            id: 1619, pcf_name: "MQIACH_MAX_INSTS_PER_CLIENT", mqsc: "MAXINSTC", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ServerConnectionChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many sockets from one address may use it at once.",
        },
        Attribute {
            id: 3544, pcf_name: "MQCACH_SSL_CIPHER_SPEC", mqsc: "SSLCIPH", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 32 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The TLS CipherSpec.",
        },
        Attribute {
            id: 1568, pcf_name: "MQIACH_SSL_CLIENT_AUTH", mqsc: "SSLCAUTH", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("REQUIRED", 0), ("OPTIONAL", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether a TLS peer must show a certificate.",
        },
        Attribute {
            id: 3545, pcf_name: "MQCACH_SSL_PEER_NAME", mqsc: "SSLPEER", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 1024 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The pattern that a TLS peer's name must match.",
        },
        Attribute {
            id: 2121, pcf_name: "MQCA_CERT_LABEL", mqsc: "CERTLABL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The certificate that it presents.",
        },
        Attribute {
            id: 3508, pcf_name: "MQCACH_SEC_EXIT_NAME", mqsc: "SCYEXIT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 128 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The security exit.",
        },
        Attribute {
            id: 3513, pcf_name: "MQCACH_SEC_EXIT_USER_DATA", mqsc: "SCYDATA", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 32 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Text for the security exit.",
        },
        Attribute {
            id: 3510, pcf_name: "MQCACH_SEND_EXIT_NAME", mqsc: "SENDEXIT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Texts { width: 128, limit: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The send exits.",
        },
        Attribute {
            id: 3515, pcf_name: "MQCACH_SEND_EXIT_USER_DATA", mqsc: "SENDDATA", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Texts { width: 32, limit: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Text for each send exit.",
        },
        Attribute {
            id: 3511, pcf_name: "MQCACH_RCV_EXIT_NAME", mqsc: "RCVEXIT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Texts { width: 128, limit: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The receive exits.",
        },
        Attribute {
            id: 3516, pcf_name: "MQCACH_RCV_EXIT_USER_DATA", mqsc: "RCVDATA", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Texts { width: 32, limit: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Text for each receive exit.",
        },
        Attribute {
            id: 3509, pcf_name: "MQCACH_MSG_EXIT_NAME", mqsc: "MSGEXIT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Texts { width: 128, limit: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The message exits.",
        },
        Attribute {
            id: 3514, pcf_name: "MQCACH_MSG_EXIT_USER_DATA", mqsc: "MSGDATA", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Texts { width: 32, limit: 16 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Text for each message exit.",
        },
        Attribute {
            id: 3534, pcf_name: "MQCACH_MR_EXIT_NAME", mqsc: "MREXIT", aliases: &[], support: Support::Closed,
            applies: &[ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 128 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The message-retry exit.",
        },
        Attribute {
            id: 3535, pcf_name: "MQCACH_MR_EXIT_USER_DATA", mqsc: "MRDATA", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 32 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Text for the message-retry exit.",
        },
        Attribute {
            id: 1544, pcf_name: "MQIACH_MR_COUNT", mqsc: "MRRTY", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How often a failed put is tried again.",
        },
        Attribute {
            id: 1545, pcf_name: "MQIACH_MR_INTERVAL", mqsc: "MRTMR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time between those tries.",
        },
        Attribute {
            id: 3506, pcf_name: "MQCACH_CONNECTION_NAME", mqsc: "CONNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 264 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The peer's addresses, each as host(port). Only stored for client and cluster channels.",
        },
        Attribute {
            id: 3520, pcf_name: "MQCACH_LOCAL_ADDRESS", mqsc: "LOCLADDR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 48 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The address of this end.",
        },
        Attribute {
            id: 3505, pcf_name: "MQCACH_XMIT_Q_NAME", mqsc: "XMITQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The queue that it sends from.",
        },
        Attribute {
            id: 2015, pcf_name: "MQCA_Q_MGR_NAME", mqsc: "QMNAME", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClientConnectionChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 48 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The queue manager, or group, that clients ask for.",
        },
        Attribute {
            id: 1502, pcf_name: "MQIACH_BATCH_SIZE", mqsc: "BATCHSZ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 1, max: 9999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The most messages in a batch.",
        },
        Attribute {
            id: 1564, pcf_name: "MQIACH_BATCH_INTERVAL", mqsc: "BATCHINT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How long a batch waits for more messages.",
        },
        Attribute {
            id: 1624, pcf_name: "MQIACH_BATCH_DATA_LIMIT", mqsc: "BATCHLIM", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The most data in a batch.",
        },
        Attribute {
            id: 1567, pcf_name: "MQIACH_BATCH_HB", mqsc: "BATCHHB", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The silence after which the peer is checked before a commit.",
        },
        Attribute {
            id: 1505, pcf_name: "MQIACH_SHORT_RETRY", mqsc: "SHORTRTY", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How often it first tries to connect again.",
        },
        Attribute {
            id: 1504, pcf_name: "MQIACH_SHORT_TIMER", mqsc: "SHORTTMR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time between those tries.",
        },
        Attribute {
            id: 1507, pcf_name: "MQIACH_LONG_RETRY", mqsc: "LONGRTY", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How often it tries after that.",
        },
        Attribute {
            id: 1506, pcf_name: "MQIACH_LONG_TIMER", mqsc: "LONGTMR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time between the later tries.",
        },
        Attribute {
            id: 1509, pcf_name: "MQIACH_SEQUENCE_NUMBER_WRAP", mqsc: "SEQWRAP", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 100, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The last sequence number before 1.",
        },
        Attribute {
            id: 1623, pcf_name: "MQIACH_RESET_REQUESTED", mqsc: "RESETSEQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Display],
            kind: Kind::Integer { min: 1, max: 999999999, words: &[("NO", 0)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The sequence number that a RESET has asked for.",
        },
        Attribute {
            id: 1562, pcf_name: "MQIACH_NPM_SPEED", mqsc: "NPMSPEED", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("FAST", 2), ("NORMAL", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether non-persistent messages travel outside batches.",
        },
        Attribute {
            id: 1515, pcf_name: "MQIACH_DATA_CONVERSION", mqsc: "CONVERT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether the sender converts data.",
        },
        Attribute {
            id: 190, pcf_name: "MQIA_PROPERTY_CONTROL", mqsc: "PROPCTL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("COMPAT", 0), ("NONE", 1), ("ALL", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "What a peer without properties is sent.",
        },
        Attribute {
            id: 1508, pcf_name: "MQIACH_PUT_AUTHORITY", mqsc: "PUTAUT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("DEF", 1), ("CTX", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whose authority its puts have.",
        },
        Attribute {
            id: 234, pcf_name: "MQIA_USE_DEAD_LETTER_Q", mqsc: "USEDLQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("YES", 2), ("NO", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether an undeliverable message goes to the dead-letter queue.",
        },
        Attribute {
            id: 3507, pcf_name: "MQCACH_MCA_NAME", mqsc: "MCANAME", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 20 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Reserved by IBM MQ.",
        },
        Attribute {
            id: 1517, pcf_name: "MQIACH_MCA_TYPE", mqsc: "MCATYPE", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("PROCESS", 1), ("THREAD", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "How IBM MQ runs its agent.",
        },
        Attribute {
            id: 3503, pcf_name: "MQCACH_MODE_NAME", mqsc: "MODENAME", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The LU 6.2 mode.",
        },
        Attribute {
            id: 3504, pcf_name: "MQCACH_TP_NAME", mqsc: "TPNAME", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The LU 6.2 transaction program.",
        },
        Attribute {
            id: 3517, pcf_name: "MQCACH_USER_ID", mqsc: "USERID", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The user for an LU 6.2 session.",
        },
        Attribute {
            id: 3518, pcf_name: "MQCACH_PASSWORD", mqsc: "PASSWORD", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Stored, is_heading: false, is_secret: true,
            help: "The password for an LU 6.2 session.",
        },
        Attribute {
            id: 2029, pcf_name: "MQCA_CLUSTER_NAME", mqsc: "CLUSTER", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 48 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its cluster.",
        },
        Attribute {
            id: 2030, pcf_name: "MQCA_CLUSTER_NAMELIST", mqsc: "CLUSNL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its clusters.",
        },
        Attribute {
            id: 1578, pcf_name: "MQIACH_CLWL_CHANNEL_PRIORITY", mqsc: "CLWLPRTY", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 9, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its priority in sharing a cluster's work.",
        },
        Attribute {
            id: 1577, pcf_name: "MQIACH_CLWL_CHANNEL_RANK", mqsc: "CLWLRANK", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 9, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its rank in sharing a cluster's work.",
        },
        Attribute {
            id: 1579, pcf_name: "MQIACH_CLWL_CHANNEL_WEIGHT", mqsc: "CLWLWGHT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 1, max: 99, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its share of a cluster's work.",
        },
        Attribute {
            id: 1565, pcf_name: "MQIACH_NETWORK_PRIORITY", mqsc: "NETPRTY", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClusterReceiverChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 9, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its priority among paths to the same queue manager.",
        },
        Attribute {
            id: 1621, pcf_name: "MQIACH_CONNECTION_AFFINITY", mqsc: "AFFINITY", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClientConnectionChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NONE", 0), ("PREFERRED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether a client keeps to the channel that it first chose.",
        },
        Attribute {
            id: 1620, pcf_name: "MQIACH_CLIENT_CHANNEL_WEIGHT", mqsc: "CLNTWGHT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClientConnectionChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 99, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its share of clients' choices.",
        },
        Attribute {
            id: 1640, pcf_name: "MQIACH_DEF_RECONNECT", mqsc: "DEFRECON", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::ClientConnectionChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1), ("QMGR", 2), ("DISABLED", 3)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether clients connect again by themselves.",
        },
        Attribute {
            id: 1522, pcf_name: "MQIACH_PORT", mqsc: "PORT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 1, max: 65535, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The port for AMQP.",
        },
        Attribute {
            id: 1644, pcf_name: "MQIACH_AMQP_KEEP_ALIVE", mqsc: "AMQPKA", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("AUTO", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How long an AMQP client may be silent, in milliseconds. AUTO is two minutes, and 0 is for ever.",
        },
        Attribute {
            id: 3571, pcf_name: "MQCACH_TOPIC_ROOT", mqsc: "TPROOT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The topic object above AMQP clients' topics.",
        },
        Attribute {
            id: 1629, pcf_name: "MQIACH_USE_CLIENT_ID", mqsc: "USECLTID", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether an AMQP client claims its client id as its user.",
        },
        Attribute {
            id: 3572, pcf_name: "MQCACH_TEMPORARY_MODEL_Q", mqsc: "TMPMODEL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The model of AMQP clients' temporary queues.",
        },
        Attribute {
            id: 3573, pcf_name: "MQCACH_TEMPORARY_Q_PREFIX", mqsc: "TMPQPRFX", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::AmqpChannel], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 32 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The start of those queues' names.",
        },
        Attribute {
            id: 1909, pcf_name: "QMIA_CHANNEL_STOPPED", mqsc: "STOPPED", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::ReceiverChannel, ObjectType::RequesterChannel, ObjectType::ClientConnectionChannel, ObjectType::ServerConnectionChannel, ObjectType::ClusterReceiverChannel, ObjectType::ClusterSenderChannel, ObjectType::AmqpChannel], access: &[],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether STOP CHANNEL holds it stopped.",
        },
        Attribute {
            id: 1940, pcf_name: "QMIA_CHANNEL_STARTED", mqsc: "STARTED", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::SenderChannel, ObjectType::ServerChannel, ObjectType::RequesterChannel, ObjectType::AmqpChannel], access: &[],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it was running or retrying, and so starts again with the queue manager.",
        },
    ];

    pub(crate) fn get(&self, id: i32) -> Option<Value> {
        Some(match id {
            3502 => Value::Text(self.description.clone()),
            1501 => Value::Integer(self.transport),
            1510 => Value::Integer(self.max_message_length),
            1563 => Value::Integer(self.heartbeat_seconds),
            1615 => Value::Integer(self.shared_conversations),
            3527 => Value::Text(self.user.clone()),
            1503 => Value::Integer(self.disconnect_seconds),
            1566 => Value::Integer(self.keep_alive_seconds),
            122 => Value::Integer(self.monitoring),
            129 => Value::Integer(self.statistics),
            1575 => Value::Integers(self.header_compression.clone()),
            1576 => Value::Integers(self.message_compression.clone()),
            1618 => Value::Integer(self.max_instances),
            1619 => Value::Integer(self.max_instances_per_client),
            3544 => Value::Text(self.cipher_spec.clone()),
            1568 => Value::Integer(self.client_certificate),
            3545 => Value::Text(self.peer_name.clone()),
            2121 => Value::Text(self.certificate_label.clone()),
            3508 => Value::Text(self.security_exit.clone()),
            3513 => Value::Text(self.security_exit_data.clone()),
            3510 => Value::Texts(self.send_exits.clone()),
            3515 => Value::Texts(self.send_exit_data.clone()),
            3511 => Value::Texts(self.receive_exits.clone()),
            3516 => Value::Texts(self.receive_exit_data.clone()),
            3509 => Value::Texts(self.message_exits.clone()),
            3514 => Value::Texts(self.message_exit_data.clone()),
            3534 => Value::Text(self.retry_exit.clone()),
            3535 => Value::Text(self.retry_exit_data.clone()),
            1544 => Value::Integer(self.message_retries),
            1545 => Value::Integer(self.message_retry_ms),
            3506 => Value::Text(self.connection_name.clone()),
            3520 => Value::Text(self.local_address.clone()),
            3505 => Value::Text(self.transmission_queue.to_text()),
            2015 => Value::Text(self.queue_manager.clone()),
            1502 => Value::Integer(self.batch_size),
            1564 => Value::Integer(self.batch_interval_ms),
            1624 => Value::Integer(self.batch_kilobytes),
            1567 => Value::Integer(self.batch_heartbeat_ms),
            1505 => Value::Integer(self.short_retries),
            1504 => Value::Integer(self.short_retry_seconds),
            1507 => Value::Integer(self.long_retries),
            1506 => Value::Integer(self.long_retry_seconds),
            1509 => Value::Integer(self.sequence_wrap),
            1623 => Value::Integer(self.pending_sequence),
            1562 => Value::Integer(self.non_persistent_speed),
            1515 => Value::Integer(self.converts.into()),
            190 => Value::Integer(self.property_control),
            1508 => Value::Integer(self.put_authority),
            234 => Value::Integer(self.uses_dead_letter_queue),
            3507 => Value::Text(self.agent_name.clone()),
            1517 => Value::Integer(self.agent_type),
            3503 => Value::Text(self.mode_name.clone()),
            3504 => Value::Text(self.transaction_program.clone()),
            3517 => Value::Text(self.session_user.clone()),
            3518 => Value::Text(self.session_password.clone()),
            2029 => Value::Text(self.cluster.clone()),
            2030 => Value::Text(self.cluster_namelist.to_text()),
            1578 => Value::Integer(self.cluster_priority),
            1577 => Value::Integer(self.cluster_rank),
            1579 => Value::Integer(self.cluster_weight),
            1565 => Value::Integer(self.network_priority),
            1621 => Value::Integer(self.affinity.into()),
            1620 => Value::Integer(self.client_weight),
            1640 => Value::Integer(self.default_reconnect),
            1522 => Value::Integer(self.port),
            1644 => Value::Integer(self.amqp_keep_alive_ms),
            3571 => Value::Text(self.topic_root.to_text()),
            1629 => Value::Integer(self.uses_client_id.into()),
            3572 => Value::Text(self.temporary_model.to_text()),
            3573 => Value::Text(self.temporary_prefix.clone()),
            1909 => Value::Integer(self.is_stopped.into()),
            1940 => Value::Integer(self.is_started.into()),
            _ => return None,
        })
    }

    pub(crate) fn set(&mut self, id: i32, value: Value) -> bool {
        match (id, value) {
            (3502, Value::Text(value)) => self.description = value,
            (1501, Value::Integer(value)) => self.transport = value,
            (1510, Value::Integer(value)) => self.max_message_length = value,
            (1563, Value::Integer(value)) => self.heartbeat_seconds = value,
            (1615, Value::Integer(value)) => self.shared_conversations = value,
            (3527, Value::Text(value)) => self.user = value,
            (1503, Value::Integer(value)) => self.disconnect_seconds = value,
            (1566, Value::Integer(value)) => self.keep_alive_seconds = value,
            (122, Value::Integer(value)) => self.monitoring = value,
            (129, Value::Integer(value)) => self.statistics = value,
            (1575, Value::Integers(value)) => self.header_compression = value,
            (1576, Value::Integers(value)) => self.message_compression = value,
            (1618, Value::Integer(value)) => self.max_instances = value,
            (1619, Value::Integer(value)) => self.max_instances_per_client = value,
            (3544, Value::Text(value)) => self.cipher_spec = value,
            (1568, Value::Integer(value)) => self.client_certificate = value,
            (3545, Value::Text(value)) => self.peer_name = value,
            (2121, Value::Text(value)) => self.certificate_label = value,
            (3508, Value::Text(value)) => self.security_exit = value,
            (3513, Value::Text(value)) => self.security_exit_data = value,
            (3510, Value::Texts(value)) => self.send_exits = value,
            (3515, Value::Texts(value)) => self.send_exit_data = value,
            (3511, Value::Texts(value)) => self.receive_exits = value,
            (3516, Value::Texts(value)) => self.receive_exit_data = value,
            (3509, Value::Texts(value)) => self.message_exits = value,
            (3514, Value::Texts(value)) => self.message_exit_data = value,
            (3534, Value::Text(value)) => self.retry_exit = value,
            (3535, Value::Text(value)) => self.retry_exit_data = value,
            (1544, Value::Integer(value)) => self.message_retries = value,
            (1545, Value::Integer(value)) => self.message_retry_ms = value,
            (3506, Value::Text(value)) => self.connection_name = value,
            (3520, Value::Text(value)) => self.local_address = value,
            (3505, Value::Text(value)) => self.transmission_queue = mqi::ObjectName::new(&value),
            (2015, Value::Text(value)) => self.queue_manager = value,
            (1502, Value::Integer(value)) => self.batch_size = value,
            (1564, Value::Integer(value)) => self.batch_interval_ms = value,
            (1624, Value::Integer(value)) => self.batch_kilobytes = value,
            (1567, Value::Integer(value)) => self.batch_heartbeat_ms = value,
            (1505, Value::Integer(value)) => self.short_retries = value,
            (1504, Value::Integer(value)) => self.short_retry_seconds = value,
            (1507, Value::Integer(value)) => self.long_retries = value,
            (1506, Value::Integer(value)) => self.long_retry_seconds = value,
            (1509, Value::Integer(value)) => self.sequence_wrap = value,
            (1623, Value::Integer(value)) => self.pending_sequence = value,
            (1562, Value::Integer(value)) => self.non_persistent_speed = value,
            (1515, Value::Integer(value)) => self.converts = value != 0,
            (190, Value::Integer(value)) => self.property_control = value,
            (1508, Value::Integer(value)) => self.put_authority = value,
            (234, Value::Integer(value)) => self.uses_dead_letter_queue = value,
            (3507, Value::Text(value)) => self.agent_name = value,
            (1517, Value::Integer(value)) => self.agent_type = value,
            (3503, Value::Text(value)) => self.mode_name = value,
            (3504, Value::Text(value)) => self.transaction_program = value,
            (3517, Value::Text(value)) => self.session_user = value,
            (3518, Value::Text(value)) => self.session_password = value,
            (2029, Value::Text(value)) => self.cluster = value,
            (2030, Value::Text(value)) => self.cluster_namelist = mqi::ObjectName::new(&value),
            (1578, Value::Integer(value)) => self.cluster_priority = value,
            (1577, Value::Integer(value)) => self.cluster_rank = value,
            (1579, Value::Integer(value)) => self.cluster_weight = value,
            (1565, Value::Integer(value)) => self.network_priority = value,
            (1621, Value::Integer(value)) => self.affinity = value != 0,
            (1620, Value::Integer(value)) => self.client_weight = value,
            (1640, Value::Integer(value)) => self.default_reconnect = value,
            (1522, Value::Integer(value)) => self.port = value,
            (1644, Value::Integer(value)) => self.amqp_keep_alive_ms = value,
            (3571, Value::Text(value)) => self.topic_root = mqi::ObjectName::new(&value),
            (1629, Value::Integer(value)) => self.uses_client_id = value != 0,
            (3572, Value::Text(value)) => self.temporary_model = mqi::ObjectName::new(&value),
            (3573, Value::Text(value)) => self.temporary_prefix = value,
            (1909, Value::Integer(value)) => self.is_stopped = value != 0,
            (1940, Value::Integer(value)) => self.is_started = value != 0,
            _ => return false,
        }
        true
    }
}
