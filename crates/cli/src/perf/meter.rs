//! Counts and times the round trips that end within a window.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use hdrhistogram::Histogram;
use parking_lot::Mutex;
use serde_json::json;

/// The unit of times in `/proc`.
const TICK: Duration = Duration::from_millis(10);
const PERCENTILES: [(&str, f64); 5] = [("min", 0.0), ("p50", 50.0), ("p99", 99.0), ("p99.9", 99.9), ("max", 100.0)];

pub struct Meter(Mutex<Histogram<u64>>);

impl Meter {
    pub fn new() -> Meter {
        Meter(Mutex::new(Histogram::new(3).expect("three digits are within its range")))
    }

    pub fn record(&self, time: Duration) {
        self.0.lock().record(time.as_nanos() as u64).expect("the histogram grows to fit");
    }

    pub async fn measure(&self, duration: Duration, server: Option<u32>) -> anyhow::Result<Figures> {
        let (began, cpu_before) = (Instant::now(), server.map(cpu_time).transpose()?);
        self.0.lock().reset();
        tokio::time::sleep(duration).await;
        let (nanos, seconds) = (self.0.lock().clone(), began.elapsed().as_secs_f64());
        ensure!(!nanos.is_empty(), "no round trip ended in time; raise --duration");
        let cpu = server.map(cpu_time).transpose()?.zip(cpu_before).map(|(after, before)| after.saturating_sub(before));
        Ok(Figures { nanos, seconds, server_cpu_seconds: cpu.map(|cpu| cpu.as_secs_f64()), own_stall_ms: None })
    }
}

/// The user and system time of all of a process's threads.
pub fn cpu_time(pid: u32) -> anyhow::Result<Duration> {
    let path = format!("/proc/{pid}/stat");
    let status = std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}; check --server-pid"))?;
    // The program's name comes before them, and may hold blanks.
    let fields = status.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(TICK * fields.skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
}

pub struct Figures {
    nanos: Histogram<u64>,
    seconds: f64,
    server_cpu_seconds: Option<f64>,
    /// How far the load fell behind its schedule by itself, if it has one.
    own_stall_ms: Option<f64>,
}

impl Figures {
    pub fn with_own_stall(self, stall: Option<Duration>) -> Figures {
        Figures { own_stall_ms: stall.map(|stall| stall.as_secs_f64() * 1e3), ..self }
    }

    fn per(&self, seconds: f64) -> f64 {
        self.nanos.len() as f64 / seconds
    }

    fn milliseconds(&self) -> impl Iterator<Item = (&'static str, f64)> {
        PERCENTILES.into_iter().map(|(name, at)| (name, self.nanos.value_at_percentile(at) as f64 / 1e6))
    }

    pub fn falls_behind(&self, rate: u32) -> bool {
        (self.nanos.len() + 1) as f64 / self.seconds < 0.98 * f64::from(rate)
    }

    pub fn to_json(&self) -> serde_json::Value {
        json!({
            "roundTrips": self.nanos.len(),
            "seconds": self.seconds,
            "serverCpuSeconds": self.server_cpu_seconds,
            "ownStallMilliseconds": self.own_stall_ms,
            "milliseconds": self.milliseconds().collect::<serde_json::Value>(),
        })
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} round trips in {:.1} s: {:.0} a second", self.nanos.len(), self.seconds, self.per(self.seconds))?;
        if let Some(cpu) = self.server_cpu_seconds.filter(|cpu| *cpu > 0.0) {
            write!(f, ", and {:.0} for each second of the server's processor time", self.per(cpu))?;
        }
        let times: Vec<_> = self.milliseconds().map(|(name, time)| format!("{name} {time:.3}")).collect();
        write!(f, "\nMilliseconds for each: {}", times.join(", "))?;
        self.own_stall_ms
            .map_or(Ok(()), |stall| write!(f, "\nThe load itself stalled for up to {stall:.3} ms, which those include"))
    }
}
