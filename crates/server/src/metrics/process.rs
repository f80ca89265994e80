//! The series of the queue manager as a whole that no DISPLAY shows.

use qmgr::Totals;

use super::exposition::{COUNTER, GAUGE, Labels, Metric, Page, UNTYPED};
use super::timings::{FLUSH_BOUNDS_US, Timings};

pub(super) fn write_totals(page: &mut Page, labels: &Labels, totals: &Totals) {
    let Totals { puts, gets, browses, .. } = totals;
    let both = |[non_persistent, persistent]: [u64; 2]| non_persistent + persistent;
    for (name, value, help) in [
        ("interval_mqput_mqput1_total_count", both(puts.messages), "Messages put to queues"),
        ("interval_mqput_mqput1_total_bytes", both(puts.bytes), "Bytes put to queues"),
        ("put_non_persistent_messages_bytes", puts.bytes[0], "Non-persistent bytes put"),
        ("put_persistent_messages_bytes", puts.bytes[1], "Persistent bytes put"),
        ("interval_destructive_get_total_count", both(gets.messages), "Messages got"),
        ("interval_destructive_get_total_bytes", both(gets.bytes), "Bytes got"),
        ("non_persistent_message_destructive_get_count", gets.messages[0], "Non-persistent messages got"),
        ("persistent_message_destructive_get_count", gets.messages[1], "Persistent messages got"),
        ("non_persistent_message_browse_count", browses.messages[0], "Non-persistent messages browsed"),
        ("persistent_message_browse_count", browses.messages[1], "Persistent messages browsed"),
        ("expired_message_count", totals.expired, "Messages that expired"),
        ("commit_count", totals.commits, "MQCMIT calls"),
        ("rollback_count", totals.backouts, "MQBACK calls"),
    ] {
        page.single(Metric { name: &format!("ibmmq_qmgr_{name}"), kind: UNTYPED, help }, labels, value);
    }
    let name = "quaymaster_refusals_total";
    page.announce(&Metric { name, kind: COUNTER, help: "Refused calls, by reason code" });
    for (&code, count) in &totals.refusals {
        let labels = labels.clone().with("reason", &code.to_string());
        page.sample(name, &labels.with("name", mqi::Reason(code).name().unwrap_or_default()), count);
    }
}

pub(super) fn write_timings(page: &mut Page, labels: &Labels, timings: &Timings) {
    for (name, kind, value, help) in [
        ("quaymaster_core_busy_seconds_total", COUNTER, timings.core_busy, "Time in the core; its rate is the load"),
        ("ibmmq_qmgr_log_write_latency_seconds", GAUGE, timings.recent_flush, "Average time of recent log writes"),
        ("quaymaster_log_slowest_flush_seconds", GAUGE, timings.slowest_flush, "Longest log write since the start"),
    ] {
        page.single(Metric { name, kind, help }, labels, value.as_secs_f64());
    }
    let name = "quaymaster_log_flush_seconds";
    page.announce(&Metric { name, kind: "histogram", help: "Time to write and sync one batch of commits" });
    let bounds = FLUSH_BOUNDS_US.iter().map(|us| (*us as f64 / 1e6).to_string()).chain(["+Inf".to_owned()]);
    let mut count = 0;
    for (bound, flushes) in bounds.zip(timings.flushes) {
        count += flushes;
        page.sample(&format!("{name}_bucket"), &labels.clone().with("le", &bound), count);
    }
    page.sample(&format!("{name}_sum"), labels, timings.flushing.as_secs_f64());
    page.sample(&format!("{name}_count"), labels, count);
}
