//! Prometheus's text format. Its client libraries rename counters, and IBM's names must stay as they are.

use std::fmt::{Display, Write};

/// A family of series.
pub(super) struct Metric<'a> {
    pub name: &'a str,
    pub kind: &'static str,
    pub help: &'a str,
}

pub(super) const GAUGE: &str = "gauge";
pub(super) const COUNTER: &str = "counter";
/// For IBM's counters, which lack `_total`, and its gauges that end in `_count`: promtool rejects both if typed.
pub(super) const UNTYPED: &str = "untyped";

/// Labels as they stand between the braces.
#[derive(Clone, Default)]
pub(super) struct Labels(String);

impl Labels {
    pub fn of_queue_manager(name: &str) -> Labels {
        Labels::default().with("qmgr", name).with("platform", "UNIX")
    }

    /// IBM's exporter writes a dash for what is blank.
    pub fn with(mut self, name: &str, value: &str) -> Labels {
        let value = Some(value.trim()).filter(|value| !value.is_empty()).unwrap_or("-");
        let escaped = value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
        let comma = if self.0.is_empty() { "" } else { "," };
        write!(self.0, "{comma}{name}=\"{escaped}\"").expect("a string takes any text");
        self
    }
}

#[derive(Default)]
pub(super) struct Page(pub String);

impl Page {
    pub fn announce(&mut self, Metric { name, kind, help }: &Metric) {
        writeln!(self.0, "# HELP {name} {help}\n# TYPE {name} {kind}").expect("a string takes any text");
    }

    pub fn sample(&mut self, name: &str, Labels(labels): &Labels, value: impl Display) {
        writeln!(self.0, "{name}{{{labels}}} {value}").expect("a string takes any text");
    }

    pub fn single(&mut self, metric: Metric, labels: &Labels, value: impl Display) {
        self.announce(&metric);
        self.sample(metric.name, labels, value);
    }
}
