// Generated from crates/model/spec. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Access, Attribute, Kind, ObjectType, Source, Support, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct QueueStatus {
    /// The queue's name.
    pub name: mqi::ObjectName,
    /// Whether this is the queue or a handle on it.
    pub status_type: i32,
    /// How many messages it holds.
    pub depth: i32,
    /// How many handles are open for input.
    pub input_handles: i32,
    /// How many handles are open for output.
    pub output_handles: i32,
    /// How many puts and gets are not yet committed.
    pub uncommitted: i32,
    /// The day of the last get since the start, in UTC.
    pub last_get_date: String,
    /// The time of that get.
    pub last_get_time: String,
    /// The day of the last put since the start, in UTC.
    pub last_put_date: String,
    /// The time of that put.
    pub last_put_time: String,
    /// The monitoring that is asked for.
    pub monitoring: i32,
    /// Messages put since the queue manager started, committed or not. It wraps.
    pub put_count: i32,
    /// Messages got since the queue manager started, committed or not. It wraps.
    pub get_count: i32,
    /// Seconds for which the oldest message that a get could take has been on the queue, whatever MONQ is.
    pub oldest_seconds: i32,
    /// How long messages stay.
    pub time_on_queue: Vec<i32>,
    /// The size of the queue's file. All queues share one log.
    pub file_megabytes: i32,
    /// The limit of that size.
    pub max_file_megabytes: i32,
    /// The oldest log file that media recovery needs.
    pub media_log: String,
    /// The application's name.
    pub application: String,
    /// `IBM MQ Channel` for a client.
    pub application_description: String,
    /// The kind of application.
    pub application_type: i32,
    /// Its channel.
    pub channel: String,
    /// Its address.
    pub address: String,
    /// The user that it runs as.
    pub user: String,
    /// Its process.
    pub process_id: i32,
    /// Its thread.
    pub thread_id: i32,
    /// Who coordinates its unit of work.
    pub unit_type: i32,
    /// Whether a get is waiting on the handle.
    pub is_waiting: bool,
    /// Whether it is open for browsing.
    pub browses: bool,
    /// Whether it is open for input.
    pub input: i32,
    /// Whether it is open for MQINQ.
    pub inquires: bool,
    /// Whether it is open for output.
    pub puts: bool,
    /// Whether it is open for MQSET.
    pub sets: bool,
    /// The MQOO options, as a number.
    pub open_options: i32,
}

impl Default for QueueStatus {
    fn default() -> Self {
        Self {
            name: mqi::ObjectName::new(""),
            status_type: 1105,
            depth: 0,
            input_handles: 0,
            output_handles: 0,
            uncommitted: 0,
            last_get_date: String::from(""),
            last_get_time: String::from(""),
            last_put_date: String::from(""),
            last_put_time: String::from(""),
            monitoring: 0,
            put_count: 0,
            get_count: 0,
            oldest_seconds: -1,
            time_on_queue: vec![-1, -1],
            file_megabytes: -1,
            max_file_megabytes: -1,
            media_log: String::from(""),
            application: String::from(""),
            application_description: String::from(""),
            application_type: 25,
            channel: String::from(""),
            address: String::from(""),
            user: String::from(""),
            process_id: -1,
            thread_id: -1,
            unit_type: 0,
            is_waiting: false,
            browses: false,
            input: 0,
            inquires: false,
            puts: false,
            sets: false,
            open_options: 0,
        }
    }
}

impl QueueStatus {
    pub const ATTRIBUTES: &[Attribute] = &[
        Attribute {
            id: 2016, pcf_name: "MQCA_Q_NAME", mqsc: "QUEUE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus, ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Name, source: Source::Stored, is_heading: true, is_secret: false,
            help: "The queue's name.",
        },
        Attribute {
            id: 1103, pcf_name: "MQIACF_Q_STATUS_TYPE", mqsc: "TYPE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus, ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("QUEUE", 1105), ("HANDLE", 1104)]), source: Source::Stored, is_heading: true, is_secret: false,
            help: "Whether this is the queue or a handle on it.",
        },
        Attribute {
            id: 3, pcf_name: "MQIA_CURRENT_Q_DEPTH", mqsc: "CURDEPTH", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: true, is_secret: false,
            help: "How many messages it holds.",
        },
        Attribute {
            id: 17, pcf_name: "MQIA_OPEN_INPUT_COUNT", mqsc: "IPPROCS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many handles are open for input.",
        },
        Attribute {
            id: 18, pcf_name: "MQIA_OPEN_OUTPUT_COUNT", mqsc: "OPPROCS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many handles are open for output.",
        },
        Attribute {
            id: 1027, pcf_name: "MQIACF_UNCOMMITTED_MSGS", mqsc: "UNCOM", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 1, max: 999999999, words: &[("NO", 0)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How many puts and gets are not yet committed.",
        },
        Attribute {
            id: 3130, pcf_name: "MQCACF_LAST_GET_DATE", mqsc: "LGETDATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The day of the last get since the start, in UTC.",
        },
        Attribute {
            id: 3131, pcf_name: "MQCACF_LAST_GET_TIME", mqsc: "LGETTIME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time of that get.",
        },
        Attribute {
            id: 3128, pcf_name: "MQCACF_LAST_PUT_DATE", mqsc: "LPUTDATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Text { width: 12 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The day of the last put since the start, in UTC.",
        },
        Attribute {
            id: 3129, pcf_name: "MQCACF_LAST_PUT_TIME", mqsc: "LPUTTIME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Text { width: 8 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The time of that put.",
        },
        Attribute {
            id: 123, pcf_name: "MQIA_MONITORING_Q", mqsc: "MONQ", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("OFF", 0), ("LOW", 17), ("MEDIUM", 33), ("HIGH", 65)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The monitoring that is asked for.",
        },
        Attribute {
            id: 1910, pcf_name: "QMIA_PUT_COUNT", mqsc: "ENQCOUNT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Messages put since the queue manager started, committed or not. It wraps.",
        },
        Attribute {
            id: 1911, pcf_name: "QMIA_GET_COUNT", mqsc: "DEQCOUNT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Messages got since the queue manager started, committed or not. It wraps.",
        },
        Attribute {
            id: 1227, pcf_name: "MQIACF_OLDEST_MSG_AGE", mqsc: "MSGAGE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Seconds for which the oldest message that a get could take has been on the queue, whatever MONQ is.",
        },
        Attribute {
            id: 1226, pcf_name: "MQIACF_Q_TIME_INDICATOR", mqsc: "QTIME", aliases: &[], support: Support::Unmeasured,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Choices { limit: 2, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "How long messages stay.",
        },
        Attribute {
            id: 1437, pcf_name: "MQIACF_CUR_Q_FILE_SIZE", mqsc: "CURFSIZE", aliases: &[], support: Support::Unmeasured,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The size of the queue's file. All queues share one log.",
        },
        Attribute {
            id: 1438, pcf_name: "MQIACF_CUR_MAX_FILE_SIZE", mqsc: "CURMAXFS", aliases: &[], support: Support::Unmeasured,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The limit of that size.",
        },
        Attribute {
            id: 3073, pcf_name: "MQCACF_MEDIA_LOG_EXTENT_NAME", mqsc: "MEDIALOG", aliases: &[], support: Support::Unmeasured,
            applies: &[ObjectType::QueueStatus], access: &[Access::Display],
            kind: Kind::Text { width: 24 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The oldest log file that media recovery needs.",
        },
        Attribute {
            id: 3058, pcf_name: "MQCACF_APPL_TAG", mqsc: "APPLTAG", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Text { width: 28 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The application's name.",
        },
        Attribute {
            id: 3174, pcf_name: "MQCACF_APPL_DESC", mqsc: "APPLDESC", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "`IBM MQ Channel` for a client.",
        },
        Attribute {
            id: 1, pcf_name: "MQIA_APPL_TYPE", mqsc: "APPLTYPE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("USER", 25), ("QMGR", 7), ("SYSTEMEXT", 35)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "The kind of application.",
        },
        Attribute {
            id: 3501, pcf_name: "MQCACH_CHANNEL_NAME", mqsc: "CHANNEL", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Text { width: 20 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its channel.",
        },
        Attribute {
            id: 3506, pcf_name: "MQCACH_CONNECTION_NAME", mqsc: "CONNAME", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Text { width: 264 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its address.",
        },
        Attribute {
            id: 3025, pcf_name: "MQCACF_USER_IDENTIFIER", mqsc: "USERID", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Text { width: 64 }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The user that it runs as.",
        },
        Attribute {
            id: 1024, pcf_name: "MQIACF_PROCESS_ID", mqsc: "PID", aliases: &[], support: Support::Unmeasured,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its process.",
        },
        Attribute {
            id: 1025, pcf_name: "MQIACF_THREAD_ID", mqsc: "TID", aliases: &[], support: Support::Unmeasured,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 999999999, words: &[("", -1)] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "Its thread.",
        },
        Attribute {
            id: 1132, pcf_name: "MQIACF_UOW_TYPE", mqsc: "URTYPE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("QMGR", 0), ("XA", 4)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Who coordinates its unit of work.",
        },
        Attribute {
            id: 1028, pcf_name: "MQIACF_HANDLE_STATE", mqsc: "HSTATE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("INACTIVE", 0), ("ACTIVE", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether a get is waiting on the handle.",
        },
        Attribute {
            id: 1102, pcf_name: "MQIACF_OPEN_BROWSE", mqsc: "BROWSE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it is open for browsing.",
        },
        Attribute {
            id: 1098, pcf_name: "MQIACF_OPEN_INPUT_TYPE", mqsc: "INPUT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("SHARED", 1), ("EXCL", 2)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it is open for input.",
        },
        Attribute {
            id: 1101, pcf_name: "MQIACF_OPEN_INQUIRE", mqsc: "INQUIRE", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it is open for MQINQ.",
        },
        Attribute {
            id: 1099, pcf_name: "MQIACF_OPEN_OUTPUT", mqsc: "OUTPUT", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it is open for output.",
        },
        Attribute {
            id: 1100, pcf_name: "MQIACF_OPEN_SET", mqsc: "SET", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Choice(&[("NO", 0), ("YES", 1)]), source: Source::Stored, is_heading: false, is_secret: false,
            help: "Whether it is open for MQSET.",
        },
        Attribute {
            id: 1022, pcf_name: "MQIACF_OPEN_OPTIONS", mqsc: "OPENOPTS", aliases: &[], support: Support::Enforced,
            applies: &[ObjectType::QueueHandleStatus], access: &[Access::Display],
            kind: Kind::Integer { min: 0, max: 2147483647, words: &[] }, source: Source::Stored, is_heading: false, is_secret: false,
            help: "The MQOO options, as a number.",
        },
    ];

    pub(crate) fn get(&self, id: i32) -> Option<Value> {
        Some(match id {
            2016 => Value::Text(self.name.to_text()),
            1103 => Value::Integer(self.status_type),
            3 => Value::Integer(self.depth),
            17 => Value::Integer(self.input_handles),
            18 => Value::Integer(self.output_handles),
            1027 => Value::Integer(self.uncommitted),
            3130 => Value::Text(self.last_get_date.clone()),
            3131 => Value::Text(self.last_get_time.clone()),
            3128 => Value::Text(self.last_put_date.clone()),
            3129 => Value::Text(self.last_put_time.clone()),
            123 => Value::Integer(self.monitoring),
            1910 => Value::Integer(self.put_count),
            1911 => Value::Integer(self.get_count),
            1227 => Value::Integer(self.oldest_seconds),
            1226 => Value::Integers(self.time_on_queue.clone()),
            1437 => Value::Integer(self.file_megabytes),
            1438 => Value::Integer(self.max_file_megabytes),
            3073 => Value::Text(self.media_log.clone()),
            3058 => Value::Text(self.application.clone()),
            3174 => Value::Text(self.application_description.clone()),
            1 => Value::Integer(self.application_type),
            3501 => Value::Text(self.channel.clone()),
            3506 => Value::Text(self.address.clone()),
            3025 => Value::Text(self.user.clone()),
            1024 => Value::Integer(self.process_id),
            1025 => Value::Integer(self.thread_id),
            1132 => Value::Integer(self.unit_type),
            1028 => Value::Integer(self.is_waiting.into()),
            1102 => Value::Integer(self.browses.into()),
            1098 => Value::Integer(self.input),
            1101 => Value::Integer(self.inquires.into()),
            1099 => Value::Integer(self.puts.into()),
            1100 => Value::Integer(self.sets.into()),
            1022 => Value::Integer(self.open_options),
            _ => return None,
        })
    }

    pub(crate) fn set(&mut self, id: i32, value: Value) -> bool {
        match (id, value) {
            (2016, Value::Text(value)) => self.name = mqi::ObjectName::new(&value),
            (1103, Value::Integer(value)) => self.status_type = value,
            (3, Value::Integer(value)) => self.depth = value,
            (17, Value::Integer(value)) => self.input_handles = value,
            (18, Value::Integer(value)) => self.output_handles = value,
            (1027, Value::Integer(value)) => self.uncommitted = value,
            (3130, Value::Text(value)) => self.last_get_date = value,
            (3131, Value::Text(value)) => self.last_get_time = value,
            (3128, Value::Text(value)) => self.last_put_date = value,
            (3129, Value::Text(value)) => self.last_put_time = value,
            (123, Value::Integer(value)) => self.monitoring = value,
            (1910, Value::Integer(value)) => self.put_count = value,
            (1911, Value::Integer(value)) => self.get_count = value,
            (1227, Value::Integer(value)) => self.oldest_seconds = value,
            (1226, Value::Integers(value)) => self.time_on_queue = value,
            (1437, Value::Integer(value)) => self.file_megabytes = value,
            (1438, Value::Integer(value)) => self.max_file_megabytes = value,
            (3073, Value::Text(value)) => self.media_log = value,
            (3058, Value::Text(value)) => self.application = value,
            (3174, Value::Text(value)) => self.application_description = value,
            (1, Value::Integer(value)) => self.application_type = value,
            (3501, Value::Text(value)) => self.channel = value,
            (3506, Value::Text(value)) => self.address = value,
            (3025, Value::Text(value)) => self.user = value,
            (1024, Value::Integer(value)) => self.process_id = value,
            (1025, Value::Integer(value)) => self.thread_id = value,
            (1132, Value::Integer(value)) => self.unit_type = value,
            (1028, Value::Integer(value)) => self.is_waiting = value != 0,
            (1102, Value::Integer(value)) => self.browses = value != 0,
            (1098, Value::Integer(value)) => self.input = value,
            (1101, Value::Integer(value)) => self.inquires = value != 0,
            (1099, Value::Integer(value)) => self.puts = value != 0,
            (1100, Value::Integer(value)) => self.sets = value != 0,
            (1022, Value::Integer(value)) => self.open_options = value,
            _ => return false,
        }
        true
    }
}
