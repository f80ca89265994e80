//! Which DISPLAY attribute gives which of the series of IBM's exporter.

use std::time::SystemTime;

use model::Value;

use super::Row;
use super::exposition::{GAUGE, UNTYPED};

pub(super) enum Source {
    Number(&'static str),
    /// Seconds since the time in this date and this time of day.
    Since(&'static str, &'static str),
    /// A channel's state as stopped (0), changing (1) or running (2).
    SimpleState,
}

use Source::{Number, SimpleState, Since};

/// Each row is the end of a name, its kind, its source and its help.
pub(super) type Table = &'static [(&'static str, &'static str, Source, &'static str)];

pub(super) const QUEUE_MANAGER: Table = &[
    ("status", GAUGE, Number("STATUS"), "2 running, 3 ending"),
    ("uptime", GAUGE, Since("STARTDA", "STARTTI"), "Seconds since the start"),
    ("connection_count", UNTYPED, Number("CONNS"), "Connections"),
    ("command_server_status", GAUGE, Number("CMDSERV"), "0 stopped, 2 running"),
    ("channel_initiator_status", GAUGE, Number("CHINIT"), "0 stopped, 2 running"),
];

pub(super) const QUEUE: Table = &[
    ("depth", GAUGE, Number("CURDEPTH"), "Messages on the queue"),
    ("attribute_max_depth", GAUGE, Number("MAXDEPTH"), "MAXDEPTH"),
    ("oldest_message_age", GAUGE, Number("MSGAGE"), "Seconds for which the oldest message has been on the queue"),
    ("input_handles", GAUGE, Number("IPPROCS"), "Handles open for getting"),
    ("output_handles", GAUGE, Number("OPPROCS"), "Handles open for putting"),
    ("uncommitted_messages", GAUGE, Number("UNCOM"), "Puts and gets that are not yet committed"),
    ("mqput_mqput1_count", UNTYPED, Number("ENQCOUNT"), "Messages put"),
    ("mqget_count", UNTYPED, Number("DEQCOUNT"), "Messages got"),
    ("time_since_put", GAUGE, Since("LPUTDATE", "LPUTTIME"), "Seconds since the last put"),
    ("time_since_get", GAUGE, Since("LGETDATE", "LGETTIME"), "Seconds since the last get"),
];

pub(super) const CHANNEL: Table = &[
    ("status", GAUGE, Number("STATUS"), "The MQCHS_* state: 0 inactive, 3 running, 5 retrying, 6 stopped"),
    ("status_squash", GAUGE, SimpleState, "0 stopped or inactive, 1 changing, 2 running"),
    ("substate", GAUGE, Number("SUBSTATE"), "The MQCHSSTATE_* state"),
    ("messages", UNTYPED, Number("MSGS"), "Messages moved, or a client's calls"),
    ("batches", UNTYPED, Number("BATCHES"), "Batches ended"),
    ("bytes_sent", UNTYPED, Number("BYTSSENT"), "Bytes sent"),
    ("bytes_rcvd", UNTYPED, Number("BYTSRCVD"), "Bytes received"),
    ("buffers_sent", UNTYPED, Number("BUFSSENT"), "Segments sent"),
    ("buffers_rcvd", UNTYPED, Number("BUFSRCVD"), "Segments received"),
    ("time_since_msg", GAUGE, Since("LSTMSGDA", "LSTMSGTI"), "Seconds since the last message or call"),
    ("cur_inst", GAUGE, Number(super::INSTANCES), "Running instances of the channel"),
    ("attribute_max_inst", GAUGE, Number("MAXINST"), "MAXINST"),
    ("attribute_max_instc", GAUGE, Number("MAXINSTC"), "MAXINSTC"),
];

pub(super) const SUBSCRIPTION: Table = &[
    // IBM's exporter spells it so.
    ("messsages_received", UNTYPED, Number("NUMMSGS"), "Publications delivered"),
    ("time_since_message_published", GAUGE, Since("LMSGDATE", "LMSGTIME"), "Seconds since the last publication"),
];

impl Source {
    /// Nothing if it is not measured, or has not happened.
    pub fn read(&self, row: &Row, now: SystemTime) -> Option<u64> {
        const RUNNING: u64 = 3;
        const INACTIVE: u64 = 0;
        const STOPPED: u64 = 6;
        const PAUSED: u64 = 8;
        const DISCONNECTED: u64 = 9;
        match self {
            Number(keyword) => match row.get(keyword)? {
                Value::Integer(number) => u64::try_from(*number).ok(),
                _ => None,
            },
            Since(date, time) => {
                let stamp = format!("{} {}", row.text(date), row.text(time).replace('.', ":"));
                Some(now.duration_since(humantime::parse_rfc3339_weak(&stamp).ok()?).unwrap_or_default().as_secs())
            }
            SimpleState => Some(match Number("STATUS").read(row, now)? {
                RUNNING => 2,
                INACTIVE | STOPPED | PAUSED | DISCONNECTED => 0,
                _ => 1,
            }),
        }
    }
}
