// Generated from crates/model/spec. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Access, Attribute, Kind, ObjectType, Source, Support, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct QueueManager {
    /// Whether publish/subscribe runs. There is no queued interface, so COMPAT and ENABLED are alike.
    pub publish_subscribe_mode: i32,
    /// A note for people.
    pub description: String,
    /// The character set of names and descriptors.
    pub ccsid: i32,
    /// Where undeliverable messages go.
    pub dead_letter_queue: mqi::ObjectName,
    /// The transmission queue for unknown queue managers.
    pub default_transmission_queue: mqi::ObjectName,
    /// The longest message that any queue accepts, in bytes.
    pub max_message_length: i32,
    /// How many objects one connection may have open.
    pub max_handles: i32,
    /// How many puts and gets one unit of work may hold.
    pub max_uncommitted_messages: i32,
    /// The most bytes of properties on a message.
    pub max_properties_length: i32,
    /// The time after which TRIGTYPE(FIRST) triggers again on a queue that is not empty.
    pub trigger_interval_ms: i32,
    /// How long a co-operative browse mark lasts.
    pub mark_interval_ms: i32,
    /// Whether channel rules apply. The one rule in force refuses channels whose names start with SYSTEM; the records are only stored.
    pub channel_authentication: bool,
    /// The object that says how passwords are checked. A change needs REFRESH SECURITY.
    pub connection_authentication: mqi::ObjectName,
    /// Whether authority events are raised.
    pub authority_events: bool,
    /// Whether inhibit events are raised.
    pub inhibit_events: bool,
    /// Whether local events are raised.
    pub local_events: bool,
    /// Whether remote events are raised.
    pub remote_events: bool,
    /// Whether start and stop events are raised.
    pub start_stop_events: bool,
    /// Whether performance events are raised.
    pub performance_events: bool,
    /// Which authority checks raise events.
    pub authority_event_scope: i32,
    /// Whether channel events are raised.
    pub channel_events: i32,
    /// Whether command events are raised.
    pub command_events: i32,
    /// Whether configuration events are raised.
    pub configuration_events: bool,
    /// Whether logger events are raised.
    pub logger_events: bool,
    /// Whether TLS events are raised.
    pub tls_events: bool,
    /// Whether defining a channel automatically raises an event.
    pub auto_definition_events: bool,
    /// Whether applications may overrule ACCTMQI and ACCTQ.
    pub accounting_override: bool,
    /// The time between accounting messages.
    pub accounting_seconds: i32,
    /// Whether calls are accounted for.
    pub call_accounting: bool,
    /// Accounting for queues that have ACCTQ(QMGR). NONE stops it for all.
    pub queue_accounting: i32,
    /// The time between statistics messages.
    pub statistics_seconds: i32,
    /// Whether statistics of calls are collected.
    pub call_statistics: bool,
    /// Statistics for queues that have STATQ(QMGR). NONE stops them for all.
    pub queue_statistics: i32,
    /// Statistics for channels that have STATCHL(QMGR).
    pub channel_statistics: i32,
    /// Statistics for automatic cluster senders.
    pub cluster_sender_statistics: i32,
    /// Monitoring for queues that have MONQ(QMGR).
    pub queue_monitoring: i32,
    /// Monitoring for channels that have MONCHL(QMGR).
    pub channel_monitoring: i32,
    /// Monitoring for automatic cluster senders.
    pub cluster_sender_monitoring: i32,
    /// Where activity reports go.
    pub activity_recording: i32,
    /// Where trace-route replies go.
    pub route_recording: i32,
    /// Whether applications may overrule ACTVTRC.
    pub activity_trace_override: bool,
    /// Whether applications' calls are traced.
    pub activity_trace: bool,
    /// How OpenTelemetry context is passed on.
    pub telemetry_propagation: i32,
    /// Whether OpenTelemetry spans are made.
    pub telemetry_trace: i32,
    /// Whether unknown inbound channels are defined automatically.
    pub auto_definition: bool,
    /// The exit that defines channels automatically.
    pub auto_definition_exit: String,
    /// Whether the channel initiator starts with the queue manager.
    pub channel_initiator_control: i32,
    /// Whether the command server starts with the queue manager.
    pub command_server_control: i32,
    /// The protocol for a host that has addresses of both.
    pub address_version: bool,
    /// Whether channel rules may look up a peer's host name.
    pub is_reverse_lookup_off: bool,
    /// The certificate that channels present.
    pub certificate_label: String,
    /// How peers' certificates are validated.
    pub certificate_policy: i32,
    /// Where the keys are.
    pub key_repository: String,
    /// The password of the keys.
    pub key_repository_password: String,
    /// The key with which IBM MQ encrypts stored passwords.
    pub initial_key: String,
    /// The namelist of AUTHINFO objects that check for revoked certificates.
    pub revocation_namelist: mqi::ObjectName,
    /// The settings of a PKCS #11 device, with its password.
    pub cryptographic_hardware: String,
    /// Whether only FIPS-certified algorithms are used.
    pub fips_required: bool,
    /// How much a TLS channel sends before it changes its key.
    pub key_reset_bytes: i32,
    /// The Suite B strengths that are required.
    pub suite_b: Vec<i32>,
    /// The cluster for which it is a full repository.
    pub repository: mqi::ObjectName,
    /// The clusters for which it is a full repository.
    pub repository_namelist: mqi::ObjectName,
    /// The cluster workload exit.
    pub workload_exit: String,
    /// Text for the cluster workload exit.
    pub workload_data: String,
    /// How much of a message the cluster workload exit sees.
    pub workload_length: i32,
    /// How many cluster channels share the workload.
    pub workload_channels: i32,
    /// Whether a put may leave for another instance of a local cluster queue.
    pub workload_use_queue: bool,
    /// Whether each cluster sender has its own transmission queue.
    pub cluster_transmission: bool,
    /// The time between media images.
    pub image_minutes: i32,
    /// The amount of log between media images.
    pub image_log_megabytes: i32,
    /// Whether objects have media images.
    pub objects_recoverable: bool,
    /// Whether queues that have IMGRCOVQ(QMGR) have media images.
    pub queues_recoverable: bool,
    /// Whether media images are taken automatically.
    pub image_scheduling: bool,
    /// Its parent in a publish/subscribe hierarchy.
    pub parent: mqi::ObjectName,
    /// Whether it takes part in clustered publish/subscribe.
    pub clustered_topics: bool,
    /// What the queued interface does with a non-persistent command that fails.
    pub undelivered_input: i32,
    /// What the queued interface does with a response that it cannot deliver.
    pub undelivered_response: i32,
    /// How often the queued interface tries a command again.
    pub queued_retries: i32,
    /// Which commands the queued interface gets under syncpoint.
    pub queued_syncpoint: bool,
    /// How long an unused topic stays in the tree.
    pub tree_life_seconds: i32,
    /// Attributes that have no keyword of their own.
    pub custom: String,
}

impl Default for QueueManager {
    fn default() -> Self {
        Self {
            publish_subscribe_mode: 2,
            description: String::from(""),
            ccsid: 819,
            dead_letter_queue: mqi::ObjectName::new(""),
            default_transmission_queue: mqi::ObjectName::new(""),
            max_message_length: 4194304,
            max_handles: 256,
            max_uncommitted_messages: 10000,
            max_properties_length: -1,
            trigger_interval_ms: 999999999,
            mark_interval_ms: 5000,
            channel_authentication: true,
            connection_authentication: mqi::ObjectName::new("SYSTEM.DEFAULT.AUTHINFO.IDPWOS"),
            authority_events: false,
            inhibit_events: false,
            local_events: false,
            remote_events: false,
            start_stop_events: false,
            performance_events: false,
            authority_event_scope: 0,
            channel_events: 0,
            command_events: 0,
            configuration_events: false,
            logger_events: false,
            tls_events: false,
            auto_definition_events: false,
            accounting_override: false,
            accounting_seconds: 1800,
            call_accounting: false,
            queue_accounting: 0,
            statistics_seconds: 1800,
            call_statistics: false,
            queue_statistics: 0,
            channel_statistics: 0,
            cluster_sender_statistics: -3,
            queue_monitoring: 0,
            channel_monitoring: 0,
            cluster_sender_monitoring: -3,
            activity_recording: 2,
            route_recording: 2,
            activity_trace_override: false,
            activity_trace: false,
            telemetry_propagation: 1,
            telemetry_trace: 1,
            auto_definition: false,
            auto_definition_exit: String::from(""),
            channel_initiator_control: 0,
            command_server_control: 0,
            address_version: false,
            is_reverse_lookup_off: false,
            certificate_label: String::from(""),
            certificate_policy: 0,
            key_repository: String::from(""),
            key_repository_password: String::from(""),
            initial_key: String::from(""),
            revocation_namelist: mqi::ObjectName::new(""),
            cryptographic_hardware: String::from(""),
            fips_required: false,
            key_reset_bytes: 0,
            suite_b: vec![1],
            repository: mqi::ObjectName::new(""),
            repository_namelist: mqi::ObjectName::new(""),
            workload_exit: String::from(""),
            workload_data: String::from(""),
            workload_length: 100,
            workload_channels: 999999999,
            workload_use_queue: false,
            cluster_transmission: false,
            image_minutes: 60,
            image_log_megabytes: 0,
            objects_recoverable: true,
            queues_recoverable: true,
            image_scheduling: false,
            parent: mqi::ObjectName::new(""),
            clustered_topics: true,
            undelivered_input: 2,
            undelivered_response: 0,
            queued_retries: 5,
            queued_syncpoint: true,
            tree_life_seconds: 1800,
            custom: String::from(""),
        }
    }
}

impl QueueManager {
    pub const ATTRIBUTES: &[Attribute] = &[
        Attribute {
            id: 2015, pcf_name: "MQCA_Q_MGR_NAME", mqsc: "QMNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Name, source: Source::Status(crate::Status::Name), is_heading: true, is_secret: false,
            help: "The queue manager's name.",
        },
        Attribute {
            id: 2032, pcf_name: "MQCA_Q_MGR_IDENTIFIER", mqsc: "QMID", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Text { width: 48 }, source: Source::Status(crate::Status::Identifier), is_heading: false, is_secret: false,
            help: "The name with the time of creation.",
        },
        Attribute {
            id: 2027, pcf_name: "MQCA_ALTERATION_DATE", mqsc: "ALTDATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Text { width: 12 }, source: Source::Status(crate::Status::AlteredDate), is_heading: false, is_secret: false,
            help: "The day of the last change, in UTC.",
        },
        Attribute {
            id: 2028, pcf_name: "MQCA_ALTERATION_TIME", mqsc: "ALTTIME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Text { width: 8 }, source: Source::Status(crate::Status::AlteredTime), is_heading: false, is_secret: false,
            help: "The time of the last change, in UTC.",
        },
        Attribute {
            id: 2004, pcf_name: "MQCA_CREATION_DATE", mqsc: "CRDATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Text { width: 12 }, source: Source::Status(crate::Status::CreatedDate), is_heading: false, is_secret: false,
            help: "The day of creation, in UTC.",
        },
        Attribute {
            id: 2005, pcf_name: "MQCA_CREATION_TIME", mqsc: "CRTIME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Text { width: 8 }, source: Source::Status(crate::Status::CreatedTime), is_heading: false, is_secret: false,
            help: "The time of creation, in UTC.",
        },
        Attribute {
            id: 31, pcf_name: "MQIA_COMMAND_LEVEL", mqsc: "CMDLEVEL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 9999, words: &[] }, source: Source::FixedInteger(940), is_heading: false, is_secret: false,
            help: "The level of IBM MQ whose behaviour clients should expect.",
        },
        Attribute {
            id: 32, pcf_name: "MQIA_PLATFORM", mqsc: "PLATFORM", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("UNIX", 3)]), source: Source::FixedInteger(3), is_heading: false, is_secret: false,
            help: "The platform whose behaviour clients should expect.",
        },
        Attribute {
            id: 14, pcf_name: "MQIA_MAX_PRIORITY", mqsc: "MAXPRTY", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 9, words: &[] }, source: Source::FixedInteger(9), is_heading: false, is_secret: false,
            help: "The highest priority.",
        },
        Attribute {
            id: 30, pcf_name: "MQIA_SYNCPOINT", mqsc: "SYNCPT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Keyword(&[("NOSYNCPT", 0), ("SYNCPT", 1)]), source: Source::FixedInteger(1), is_heading: false, is_secret: false,
            help: "Units of work are available.",
        },
        Attribute {
            id: 34, pcf_name: "MQIA_DIST_LISTS", mqsc: "DISTL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::FixedInteger(1), is_heading: false, is_secret: false,
            help: "Whether distribution lists are available.",
        },
        Attribute {
            id: 273, pcf_name: "MQIA_ADVANCED_CAPABILITY", mqsc: "ADVCAP", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::FixedInteger(0), is_heading: false, is_secret: false,
            help: "Whether IBM's Advanced features are available.",
        },
        Attribute {
            id: 251, pcf_name: "MQIA_PROT_POLICY_CAPABILITY", mqsc: "SPLCAP", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::FixedInteger(0), is_heading: false, is_secret: false,
            help: "Whether Advanced Message Security is available.",
        },
        Attribute {
            id: 2003, pcf_name: "MQCA_COMMAND_INPUT_Q_NAME", mqsc: "COMMANDQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Name, source: Source::FixedText("SYSTEM.ADMIN.COMMAND.QUEUE"), is_heading: false, is_secret: false,
            help: "Where PCF commands go.",
        },
        Attribute {
            id: 2040, pcf_name: "MQCA_QSG_NAME", mqsc: "QSGNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Inquire],
            kind: Kind::Text { width: 4 }, source: Source::FixedText(""), is_heading: false, is_secret: false,
            help: "Always blank: queue sharing groups exist only on z/OS.",
        },
        Attribute {
            id: 187, pcf_name: "MQIA_PUBSUB_MODE", mqsc: "PSMODE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("COMPAT", 1), ("ENABLED", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether publish/subscribe runs. There is no queued interface, so COMPAT and ENABLED are alike.",
        },
        Attribute {
            id: 2014, pcf_name: "MQCA_Q_MGR_DESC", mqsc: "DESCR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "A note for people.",
        },
        Attribute {
            id: 2, pcf_name: "MQIA_CODED_CHAR_SET_ID", mqsc: "CCSID", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("819", 819), ("1208", 1208)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The character set of names and descriptors.",
        },
        Attribute {
            id: 2006, pcf_name: "MQCA_DEAD_LETTER_Q_NAME", mqsc: "DEADQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Where undeliverable messages go.",
        },
        Attribute {
            id: 2025, pcf_name: "MQCA_DEF_XMIT_Q_NAME", mqsc: "DEFXMITQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The transmission queue for unknown queue managers.",
        },
        Attribute {
            id: 13, pcf_name: "MQIA_MAX_MSG_LENGTH", mqsc: "MAXMSGL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 32768, max: 104857600, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The longest message that any queue accepts, in bytes.",
        },
        Attribute {
            id: 11, pcf_name: "MQIA_MAX_HANDLES", mqsc: "MAXHANDS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many objects one connection may have open.",
        },
        Attribute {
            id: 33, pcf_name: "MQIA_MAX_UNCOMMITTED_MSGS", mqsc: "MAXUMSGS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 1, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many puts and gets one unit of work may hold.",
        },
        Attribute {
            id: 192, pcf_name: "MQIA_MAX_PROPERTIES_LENGTH", mqsc: "MAXPROPL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 104857600, words: &[("NOLIMIT", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The most bytes of properties on a message.",
        },
        Attribute {
            id: 25, pcf_name: "MQIA_TRIGGER_INTERVAL", mqsc: "TRIGINT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time after which TRIGTYPE(FIRST) triggers again on a queue that is not empty.",
        },
        Attribute {
            id: 68, pcf_name: "MQIA_MSG_MARK_BROWSE_INTERVAL", mqsc: "MARKINT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("NOLIMIT", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How long a co-operative browse mark lasts.",
        },
        Attribute {
            id: 248, pcf_name: "MQIA_CHLAUTH_RECORDS", mqsc: "CHLAUTH", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether channel rules apply. The one rule in force refuses channels whose names start with SYSTEM; the records are only stored.",
        },
        Attribute {
            id: 2125, pcf_name: "MQCA_CONN_AUTH", mqsc: "CONNAUTH", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The object that says how passwords are checked. A change needs REFRESH SECURITY.",
        },
        Attribute {
            id: 47, pcf_name: "MQIA_AUTHORITY_EVENT", mqsc: "AUTHOREV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether authority events are raised.",
        },
        Attribute {
            id: 48, pcf_name: "MQIA_INHIBIT_EVENT", mqsc: "INHIBTEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether inhibit events are raised.",
        },
        Attribute {
            id: 49, pcf_name: "MQIA_LOCAL_EVENT", mqsc: "LOCALEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether local events are raised.",
        },
        Attribute {
            id: 50, pcf_name: "MQIA_REMOTE_EVENT", mqsc: "REMOTEEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether remote events are raised.",
        },
        Attribute {
            id: 52, pcf_name: "MQIA_START_STOP_EVENT", mqsc: "STRSTPEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether start and stop events are raised.",
        },
        Attribute {
            id: 53, pcf_name: "MQIA_PERFORMANCE_EVENT", mqsc: "PERFMEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether performance events are raised.",
        },
        Attribute {
            id: 2120, pcf_name: "MQCA_VERSION", mqsc: "VERSION", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display, Access::Inquire],
            kind: Kind::Text { width: 8 }, source: Source::FixedText("09040000"), is_heading: false, is_secret: false,
            help: "The version of IBM MQ whose behaviour clients should expect.",
        },
        Attribute {
            id: 265, pcf_name: "MQIA_AMQP_CAPABILITY", mqsc: "AMQPCAP", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::FixedInteger(1), is_heading: false, is_secret: false,
            help: "Whether AMQP channels can run.",
        },
        Attribute {
            id: 243, pcf_name: "MQIA_XR_CAPABILITY", mqsc: "XRCAP", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::FixedInteger(0), is_heading: false, is_secret: false,
            help: "Whether MQTT channels can run.",
        },
        Attribute {
            id: 277, pcf_name: "MQIA_AUTHOREV_SCOPE", mqsc: "AUTHEVSC", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("FAILURES", 0), ("ALLCONNS", 1), ("ALLCHECKS", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Which authority checks raise events.",
        },
        Attribute {
            id: 73, pcf_name: "MQIA_CHANNEL_EVENT", mqsc: "CHLEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1), ("EXCEPTION", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether channel events are raised.",
        },
        Attribute {
            id: 99, pcf_name: "MQIA_COMMAND_EVENT", mqsc: "CMDEV", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1), ("NODISPLAY", 3)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether command events are raised.",
        },
        Attribute {
            id: 51, pcf_name: "MQIA_CONFIGURATION_EVENT", mqsc: "CONFIGEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether configuration events are raised.",
        },
        Attribute {
            id: 94, pcf_name: "MQIA_LOGGER_EVENT", mqsc: "LOGGEREV", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether logger events are raised.",
        },
        Attribute {
            id: 75, pcf_name: "MQIA_SSL_EVENT", mqsc: "SSLEV", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether TLS events are raised.",
        },
        Attribute {
            id: 56, pcf_name: "MQIA_CHANNEL_AUTO_DEF_EVENT", mqsc: "CHADEV", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether defining a channel automatically raises an event.",
        },
        Attribute {
            id: 136, pcf_name: "MQIA_ACCOUNTING_CONN_OVERRIDE", mqsc: "ACCTCONO", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether applications may overrule ACCTMQI and ACCTQ.",
        },
        Attribute {
            id: 135, pcf_name: "MQIA_ACCOUNTING_INTERVAL", mqsc: "ACCTINT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 1, max: 604800, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time between accounting messages.",
        },
        Attribute {
            id: 133, pcf_name: "MQIA_ACCOUNTING_MQI", mqsc: "ACCTMQI", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("OFF", 0), ("ON", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether calls are accounted for.",
        },
        Attribute {
            id: 134, pcf_name: "MQIA_ACCOUNTING_Q", mqsc: "ACCTQ", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("OFF", 0), ("ON", 1), ("NONE", -1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Accounting for queues that have ACCTQ(QMGR). NONE stops it for all.",
        },
        Attribute {
            id: 131, pcf_name: "MQIA_STATISTICS_INTERVAL", mqsc: "STATINT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 1, max: 604800, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time between statistics messages.",
        },
        Attribute {
            id: 127, pcf_name: "MQIA_STATISTICS_MQI", mqsc: "STATMQI", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("OFF", 0), ("ON", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether statistics of calls are collected.",
        },
        Attribute {
            id: 128, pcf_name: "MQIA_STATISTICS_Q", mqsc: "STATQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("OFF", 0), ("ON", 1), ("NONE", -1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Statistics for queues that have STATQ(QMGR). NONE stops them for all.",
        },
        Attribute {
            id: 129, pcf_name: "MQIA_STATISTICS_CHANNEL", mqsc: "STATCHL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("NONE", -1), ("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Statistics for channels that have STATCHL(QMGR).",
        },
        Attribute {
            id: 130, pcf_name: "MQIA_STATISTICS_AUTO_CLUSSDR", mqsc: "STATACLS", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("QMGR", -3), ("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Statistics for automatic cluster senders.",
        },
        Attribute {
            id: 123, pcf_name: "MQIA_MONITORING_Q", mqsc: "MONQ", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("NONE", -1), ("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Monitoring for queues that have MONQ(QMGR).",
        },
        Attribute {
            id: 122, pcf_name: "MQIA_MONITORING_CHANNEL", mqsc: "MONCHL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("NONE", -1), ("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Monitoring for channels that have MONCHL(QMGR).",
        },
        Attribute {
            id: 124, pcf_name: "MQIA_MONITORING_AUTO_CLUSSDR", mqsc: "MONACLS", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("QMGR", -3), ("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Monitoring for automatic cluster senders.",
        },
        Attribute {
            id: 138, pcf_name: "MQIA_ACTIVITY_RECORDING", mqsc: "ACTIVREC", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("MSG", 2), ("QUEUE", 1), ("DISABLED", 0)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Where activity reports go.",
        },
        Attribute {
            id: 137, pcf_name: "MQIA_TRACE_ROUTE_RECORDING", mqsc: "ROUTEREC", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("MSG", 2), ("QUEUE", 1), ("DISABLED", 0)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Where trace-route replies go.",
        },
        Attribute {
            id: 239, pcf_name: "MQIA_ACTIVITY_CONN_OVERRIDE", mqsc: "ACTVCONO", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether applications may overrule ACTVTRC.",
        },
        Attribute {
            id: 240, pcf_name: "MQIA_ACTIVITY_TRACE", mqsc: "ACTVTRC", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("OFF", 0), ("ON", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether applications' calls are traced.",
        },
        Attribute {
            id: 279, pcf_name: "MQIA_OTEL_PROPAGATION_CONTROL", mqsc: "OTELPCTL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("MANUAL", 1), ("AUTO", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "How OpenTelemetry context is passed on.",
        },
        Attribute {
            id: 278, pcf_name: "MQIA_OTEL_TRACE", mqsc: "OTELTRAC", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("OFF", 1), ("ON", 2), ("NONE", 3)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether OpenTelemetry spans are made.",
        },
        Attribute {
            id: 55, pcf_name: "MQIA_CHANNEL_AUTO_DEF", mqsc: "CHAD", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether unknown inbound channels are defined automatically.",
        },
        Attribute {
            id: 2026, pcf_name: "MQCA_CHANNEL_AUTO_DEF_EXIT", mqsc: "CHADEXIT", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Text { width: 128 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The exit that defines channels automatically.",
        },
        Attribute {
            id: 119, pcf_name: "MQIA_CHINIT_CONTROL", mqsc: "SCHINIT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("QMGR", 0), ("MANUAL", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether the channel initiator starts with the queue manager.",
        },
        Attribute {
            id: 120, pcf_name: "MQIA_CMD_SERVER_CONTROL", mqsc: "SCMDSERV", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("QMGR", 0), ("MANUAL", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether the command server starts with the queue manager.",
        },
        Attribute {
            id: 93, pcf_name: "MQIA_IP_ADDRESS_VERSION", mqsc: "IPADDRV", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("IPV4", 0), ("IPV6", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The protocol for a host that has addresses of both.",
        },
        Attribute {
            id: 254, pcf_name: "MQIA_REVERSE_DNS_LOOKUP", mqsc: "REVDNS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("ENABLED", 0), ("DISABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether channel rules may look up a peer's host name.",
        },
        Attribute {
            id: 2121, pcf_name: "MQCA_CERT_LABEL", mqsc: "CERTLABL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The certificate that channels present.",
        },
        Attribute {
            id: 252, pcf_name: "MQIA_CERT_VAL_POLICY", mqsc: "CERTVPOL", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("ANY", 0), ("RFC5280", 1), ("NONE", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "How peers' certificates are validated.",
        },
        Attribute {
            id: 2049, pcf_name: "MQCA_SSL_KEY_REPOSITORY", mqsc: "SSLKEYR", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Text { width: 256 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Where the keys are.",
        },
        Attribute {
            id: 2055, pcf_name: "MQCA_SSL_KEY_REPO_PASSWORD", mqsc: "KEYRPWD", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 1024 }, source: Source::Stored, is_heading: false, is_secret: true,
            help: "The password of the keys.",
        },
        Attribute {
            id: 2054, pcf_name: "MQCA_INITIAL_KEY", mqsc: "INITKEY", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 256 }, source: Source::Stored, is_heading: false, is_secret: true,
            help: "The key with which IBM MQ encrypts stored passwords.",
        },
        Attribute {
            id: 2050, pcf_name: "MQCA_SSL_CRL_NAMELIST", mqsc: "SSLCRLNL", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The namelist of AUTHINFO objects that check for revoked certificates.",
        },
        Attribute {
            id: 2051, pcf_name: "MQCA_SSL_CRYPTO_HARDWARE", mqsc: "SSLCRYP", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 256 }, source: Source::Stored, is_heading: false, is_secret: true,
            help: "The settings of a PKCS #11 device, with its password.",
        },
        Attribute {
            id: 92, pcf_name: "MQIA_SSL_FIPS_REQUIRED", mqsc: "SSLFIPS", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether only FIPS-certified algorithms are used.",
        },
        Attribute {
            id: 76, pcf_name: "MQIA_SSL_RESET_COUNT", mqsc: "SSLRKEYC", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How much a TLS channel sends before it changes its key.",
        },
        Attribute {
            id: 247, pcf_name: "MQIA_SUITE_B_STRENGTH", mqsc: "SUITEB", aliases: &[], support: Support::Rejected,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choices { limit: 4, words: &[("NONE", 1), ("128_BIT", 2), ("192_BIT", 4)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The Suite B strengths that are required.",
        },
        Attribute {
            id: 2035, pcf_name: "MQCA_REPOSITORY_NAME", mqsc: "REPOS", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The cluster for which it is a full repository.",
        },
        Attribute {
            id: 2036, pcf_name: "MQCA_REPOSITORY_NAMELIST", mqsc: "REPOSNL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The clusters for which it is a full repository.",
        },
        Attribute {
            id: 2033, pcf_name: "MQCA_CLUSTER_WORKLOAD_EXIT", mqsc: "CLWLEXIT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Text { width: 128 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The cluster workload exit.",
        },
        Attribute {
            id: 2034, pcf_name: "MQCA_CLUSTER_WORKLOAD_DATA", mqsc: "CLWLDATA", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Text { width: 32 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Text for the cluster workload exit.",
        },
        Attribute {
            id: 58, pcf_name: "MQIA_CLUSTER_WORKLOAD_LENGTH", mqsc: "CLWLLEN", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 0, max: 104857600, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How much of a message the cluster workload exit sees.",
        },
        Attribute {
            id: 97, pcf_name: "MQIA_CLWL_MRU_CHANNELS", mqsc: "CLWLMRUC", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Integer { min: 1, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many cluster channels share the workload.",
        },
        Attribute {
            id: 98, pcf_name: "MQIA_CLWL_USEQ", mqsc: "CLWLUSEQ", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("LOCAL", 0), ("ANY", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether a put may leave for another instance of a local cluster queue.",
        },
        Attribute {
            id: 250, pcf_name: "MQIA_DEF_CLUSTER_XMIT_Q_TYPE", mqsc: "DEFCLXQ", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display, Access::Inquire],
            kind: Kind::Choice(&[("SCTQ", 0), ("CHANNEL", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether each cluster sender has its own transmission queue.",
        },
        Attribute {
            id: 269, pcf_name: "MQIA_MEDIA_IMAGE_INTERVAL", mqsc: "IMGINTVL", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 1, max: 999999999, words: &[("OFF", 0)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time between media images.",
        },
        Attribute {
            id: 270, pcf_name: "MQIA_MEDIA_IMAGE_LOG_LENGTH", mqsc: "IMGLOGLN", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 1, max: 999999999, words: &[("OFF", 0)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The amount of log between media images.",
        },
        Attribute {
            id: 271, pcf_name: "MQIA_MEDIA_IMAGE_RECOVER_OBJ", mqsc: "IMGRCOVO", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether objects have media images.",
        },
        Attribute {
            id: 272, pcf_name: "MQIA_MEDIA_IMAGE_RECOVER_Q", mqsc: "IMGRCOVQ", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether queues that have IMGRCOVQ(QMGR) have media images.",
        },
        Attribute {
            id: 268, pcf_name: "MQIA_MEDIA_IMAGE_SCHEDULING", mqsc: "IMGSCHED", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("MANUAL", 0), ("AUTO", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether media images are taken automatically.",
        },
        Attribute {
            id: 2102, pcf_name: "MQCA_PARENT", mqsc: "PARENT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its parent in a publish/subscribe hierarchy.",
        },
        Attribute {
            id: 249, pcf_name: "MQIA_PUBSUB_CLUSTER", mqsc: "PSCLUS", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("DISABLED", 0), ("ENABLED", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it takes part in clustered publish/subscribe.",
        },
        Attribute {
            id: 203, pcf_name: "MQIA_PUBSUB_NP_MSG", mqsc: "PSNPMSG", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("DISCARD", 2), ("KEEP", 3)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "What the queued interface does with a non-persistent command that fails.",
        },
        Attribute {
            id: 205, pcf_name: "MQIA_PUBSUB_NP_RESP", mqsc: "PSNPRES", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("NORMAL", 0), ("SAFE", 1), ("DISCARD", 2), ("KEEP", 3)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "What the queued interface does with a response that it cannot deliver.",
        },
        Attribute {
            id: 206, pcf_name: "MQIA_PUBSUB_MAXMSG_RETRY_COUNT", mqsc: "PSRTYCNT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How often the queued interface tries a command again.",
        },
        Attribute {
            id: 207, pcf_name: "MQIA_PUBSUB_SYNC_PT", mqsc: "PSSYNCPT", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Choice(&[("YES", 0), ("IFPER", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Which commands the queued interface gets under syncpoint.",
        },
        Attribute {
            id: 183, pcf_name: "MQIA_TREE_LIFE_TIME", mqsc: "TREELIFE", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Integer { min: 0, max: 604000, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How long an unused topic stays in the tree.",
        },
        Attribute {
            id: 2119, pcf_name: "MQCA_CUSTOM", mqsc: "CUSTOM", aliases: &[], support: Support::Stored,
            applies: &[ObjectType::QueueManager], access: &[Access::Define, Access::Display],
            kind: Kind::Text { width: 128 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Attributes that have no keyword of their own.",
        },
    ];

    pub(crate) fn get(&self, id: i32) -> Option<Value> {
        Some(match id {
            187 => Value::Integer(self.publish_subscribe_mode),
            2014 => Value::Text(self.description.clone()),
            2 => Value::Integer(self.ccsid),
            2006 => Value::Text(self.dead_letter_queue.to_text()),
            2025 => Value::Text(self.default_transmission_queue.to_text()),
            13 => Value::Integer(self.max_message_length),
            11 => Value::Integer(self.max_handles),
            33 => Value::Integer(self.max_uncommitted_messages),
            192 => Value::Integer(self.max_properties_length),
            25 => Value::Integer(self.trigger_interval_ms),
            68 => Value::Integer(self.mark_interval_ms),
            248 => Value::Integer(self.channel_authentication.into()),
            2125 => Value::Text(self.connection_authentication.to_text()),
            47 => Value::Integer(self.authority_events.into()),
            48 => Value::Integer(self.inhibit_events.into()),
            49 => Value::Integer(self.local_events.into()),
            50 => Value::Integer(self.remote_events.into()),
            52 => Value::Integer(self.start_stop_events.into()),
            53 => Value::Integer(self.performance_events.into()),
            277 => Value::Integer(self.authority_event_scope),
            73 => Value::Integer(self.channel_events),
            99 => Value::Integer(self.command_events),
            51 => Value::Integer(self.configuration_events.into()),
            94 => Value::Integer(self.logger_events.into()),
            75 => Value::Integer(self.tls_events.into()),
            56 => Value::Integer(self.auto_definition_events.into()),
            136 => Value::Integer(self.accounting_override.into()),
            135 => Value::Integer(self.accounting_seconds),
            133 => Value::Integer(self.call_accounting.into()),
            134 => Value::Integer(self.queue_accounting),
            131 => Value::Integer(self.statistics_seconds),
            127 => Value::Integer(self.call_statistics.into()),
            128 => Value::Integer(self.queue_statistics),
            129 => Value::Integer(self.channel_statistics),
            130 => Value::Integer(self.cluster_sender_statistics),
            123 => Value::Integer(self.queue_monitoring),
            122 => Value::Integer(self.channel_monitoring),
            124 => Value::Integer(self.cluster_sender_monitoring),
            138 => Value::Integer(self.activity_recording),
            137 => Value::Integer(self.route_recording),
            239 => Value::Integer(self.activity_trace_override.into()),
            240 => Value::Integer(self.activity_trace.into()),
            279 => Value::Integer(self.telemetry_propagation),
            278 => Value::Integer(self.telemetry_trace),
            55 => Value::Integer(self.auto_definition.into()),
            2026 => Value::Text(self.auto_definition_exit.clone()),
            119 => Value::Integer(self.channel_initiator_control),
            120 => Value::Integer(self.command_server_control),
            93 => Value::Integer(self.address_version.into()),
            254 => Value::Integer(self.is_reverse_lookup_off.into()),
            2121 => Value::Text(self.certificate_label.clone()),
            252 => Value::Integer(self.certificate_policy),
            2049 => Value::Text(self.key_repository.clone()),
            2055 => Value::Text(self.key_repository_password.clone()),
            2054 => Value::Text(self.initial_key.clone()),
            2050 => Value::Text(self.revocation_namelist.to_text()),
            2051 => Value::Text(self.cryptographic_hardware.clone()),
            92 => Value::Integer(self.fips_required.into()),
            76 => Value::Integer(self.key_reset_bytes),
            247 => Value::Integers(self.suite_b.clone()),
            2035 => Value::Text(self.repository.to_text()),
            2036 => Value::Text(self.repository_namelist.to_text()),
            2033 => Value::Text(self.workload_exit.clone()),
            2034 => Value::Text(self.workload_data.clone()),
            58 => Value::Integer(self.workload_length),
            97 => Value::Integer(self.workload_channels),
            98 => Value::Integer(self.workload_use_queue.into()),
            250 => Value::Integer(self.cluster_transmission.into()),
            269 => Value::Integer(self.image_minutes),
            270 => Value::Integer(self.image_log_megabytes),
            271 => Value::Integer(self.objects_recoverable.into()),
            272 => Value::Integer(self.queues_recoverable.into()),
            268 => Value::Integer(self.image_scheduling.into()),
            2102 => Value::Text(self.parent.to_text()),
            249 => Value::Integer(self.clustered_topics.into()),
            203 => Value::Integer(self.undelivered_input),
            205 => Value::Integer(self.undelivered_response),
            206 => Value::Integer(self.queued_retries),
            207 => Value::Integer(self.queued_syncpoint.into()),
            183 => Value::Integer(self.tree_life_seconds),
            2119 => Value::Text(self.custom.clone()),
            _ => return None,
        })
    }

    pub(crate) fn set(&mut self, id: i32, value: Value) -> bool {
        match (id, value) {
            (187, Value::Integer(value)) => self.publish_subscribe_mode = value,
            (2014, Value::Text(value)) => self.description = value,
            (2, Value::Integer(value)) => self.ccsid = value,
            (2006, Value::Text(value)) => self.dead_letter_queue = mqi::ObjectName::new(&value),
            (2025, Value::Text(value)) => self.default_transmission_queue = mqi::ObjectName::new(&value),
            (13, Value::Integer(value)) => self.max_message_length = value,
            (11, Value::Integer(value)) => self.max_handles = value,
            (33, Value::Integer(value)) => self.max_uncommitted_messages = value,
            (192, Value::Integer(value)) => self.max_properties_length = value,
            (25, Value::Integer(value)) => self.trigger_interval_ms = value,
            (68, Value::Integer(value)) => self.mark_interval_ms = value,
            (248, Value::Integer(value)) => self.channel_authentication = value != 0,
            (2125, Value::Text(value)) => self.connection_authentication = mqi::ObjectName::new(&value),
            (47, Value::Integer(value)) => self.authority_events = value != 0,
            (48, Value::Integer(value)) => self.inhibit_events = value != 0,
            (49, Value::Integer(value)) => self.local_events = value != 0,
            (50, Value::Integer(value)) => self.remote_events = value != 0,
            (52, Value::Integer(value)) => self.start_stop_events = value != 0,
            (53, Value::Integer(value)) => self.performance_events = value != 0,
            (277, Value::Integer(value)) => self.authority_event_scope = value,
            (73, Value::Integer(value)) => self.channel_events = value,
            (99, Value::Integer(value)) => self.command_events = value,
            (51, Value::Integer(value)) => self.configuration_events = value != 0,
            (94, Value::Integer(value)) => self.logger_events = value != 0,
            (75, Value::Integer(value)) => self.tls_events = value != 0,
            (56, Value::Integer(value)) => self.auto_definition_events = value != 0,
            (136, Value::Integer(value)) => self.accounting_override = value != 0,
            (135, Value::Integer(value)) => self.accounting_seconds = value,
            (133, Value::Integer(value)) => self.call_accounting = value != 0,
            (134, Value::Integer(value)) => self.queue_accounting = value,
            (131, Value::Integer(value)) => self.statistics_seconds = value,
            (127, Value::Integer(value)) => self.call_statistics = value != 0,
            (128, Value::Integer(value)) => self.queue_statistics = value,
            (129, Value::Integer(value)) => self.channel_statistics = value,
            (130, Value::Integer(value)) => self.cluster_sender_statistics = value,
            (123, Value::Integer(value)) => self.queue_monitoring = value,
            (122, Value::Integer(value)) => self.channel_monitoring = value,
            (124, Value::Integer(value)) => self.cluster_sender_monitoring = value,
            (138, Value::Integer(value)) => self.activity_recording = value,
            (137, Value::Integer(value)) => self.route_recording = value,
            (239, Value::Integer(value)) => self.activity_trace_override = value != 0,
            (240, Value::Integer(value)) => self.activity_trace = value != 0,
            (279, Value::Integer(value)) => self.telemetry_propagation = value,
            (278, Value::Integer(value)) => self.telemetry_trace = value,
            (55, Value::Integer(value)) => self.auto_definition = value != 0,
            (2026, Value::Text(value)) => self.auto_definition_exit = value,
            (119, Value::Integer(value)) => self.channel_initiator_control = value,
            (120, Value::Integer(value)) => self.command_server_control = value,
            (93, Value::Integer(value)) => self.address_version = value != 0,
            (254, Value::Integer(value)) => self.is_reverse_lookup_off = value != 0,
            (2121, Value::Text(value)) => self.certificate_label = value,
            (252, Value::Integer(value)) => self.certificate_policy = value,
            (2049, Value::Text(value)) => self.key_repository = value,
            (2055, Value::Text(value)) => self.key_repository_password = value,
            (2054, Value::Text(value)) => self.initial_key = value,
            (2050, Value::Text(value)) => self.revocation_namelist = mqi::ObjectName::new(&value),
            (2051, Value::Text(value)) => self.cryptographic_hardware = value,
            (92, Value::Integer(value)) => self.fips_required = value != 0,
            (76, Value::Integer(value)) => self.key_reset_bytes = value,
            (247, Value::Integers(value)) => self.suite_b = value,
            (2035, Value::Text(value)) => self.repository = mqi::ObjectName::new(&value),
            (2036, Value::Text(value)) => self.repository_namelist = mqi::ObjectName::new(&value),
            (2033, Value::Text(value)) => self.workload_exit = value,
            (2034, Value::Text(value)) => self.workload_data = value,
            (58, Value::Integer(value)) => self.workload_length = value,
            (97, Value::Integer(value)) => self.workload_channels = value,
            (98, Value::Integer(value)) => self.workload_use_queue = value != 0,
            (250, Value::Integer(value)) => self.cluster_transmission = value != 0,
            (269, Value::Integer(value)) => self.image_minutes = value,
            (270, Value::Integer(value)) => self.image_log_megabytes = value,
            (271, Value::Integer(value)) => self.objects_recoverable = value != 0,
            (272, Value::Integer(value)) => self.queues_recoverable = value != 0,
            (268, Value::Integer(value)) => self.image_scheduling = value != 0,
            (2102, Value::Text(value)) => self.parent = mqi::ObjectName::new(&value),
            (249, Value::Integer(value)) => self.clustered_topics = value != 0,
            (203, Value::Integer(value)) => self.undelivered_input = value,
            (205, Value::Integer(value)) => self.undelivered_response = value,
            (206, Value::Integer(value)) => self.queued_retries = value,
            (207, Value::Integer(value)) => self.queued_syncpoint = value != 0,
            (183, Value::Integer(value)) => self.tree_life_seconds = value,
            (2119, Value::Text(value)) => self.custom = value,
            _ => return false,
        }
        true
    }
}
