//! Logs what applications cause, at a rate that cannot fill a disk or slow the queue manager.

use std::fmt::{Arguments, Display};

use hashlink::LinkedHashMap;
use mqi::Reason;
use parking_lot::Mutex;
use qmgr::{Note, Now};

use crate::control::Denial;

const LINES_PER_SECOND: u32 = 200;
/// How many different lines are kept on security, and how many on anything else.
const MAX_LINES: usize = 1000;
const MAX_LINE_BYTES: usize = 8192;
const SECURITY_REASONS: [Reason; 6] =
    [Reason::NOT_AUTHORIZED, Reason::SECURITY_ERROR, Reason(2393), Reason(2397), Reason(2398), Reason(2399)];

#[derive(Debug, Default)]
struct Window {
    second: u64,
    lines: u32,
}

/// A refusal or a warning, and how often it has come.
#[derive(Debug, Clone, Default)]
pub(crate) struct Remembered {
    pub last_ms: u64,
    pub count: u64,
    pub is_security: bool,
    /// The verb that was refused.
    pub call: Option<(&'static str, Reason)>,
    pub application: Option<String>,
    pub why: String,
}

/// By log line. The latest is last.
type Memory = Mutex<LinkedHashMap<String, Remembered, std::hash::RandomState>>;

#[derive(Debug, Default)]
pub(crate) struct Throttle {
    window: Mutex<Window>,
    denials: Memory,
    /// Apart, so that a flood of them cannot push out a matter of security.
    others: Memory,
}

fn one_line(text: impl Display) -> String {
    let mut line = text.to_string().replace(char::is_control, " ");
    line.truncate((0..=MAX_LINE_BYTES).rfind(|at| line.is_char_boundary(*at)).unwrap_or_default());
    line
}

impl Throttle {
    pub fn log(&self, now: Now, note: &Note) {
        match note {
            Note::Refused { application, verb, refusal } => {
                let is_security = SECURITY_REASONS.contains(&refusal.reason);
                let line = match application {
                    // The remedy comes last, where it is easy to copy.
                    Some(it) if is_security => format!("{verb} refused with {}: {it}: {}", refusal.reason, refusal.why),
                    Some(it) => format!("{verb} refused with {refusal} ({it})"),
                    None => format!("{verb} refused with {refusal}"),
                };
                let (call, application) = (Some((*verb, refusal.reason)), application.as_ref().map(one_line));
                let why = one_line(&refusal.why);
                self.keep(
                    now,
                    one_line(line),
                    Remembered { is_security, call, application, why, ..Default::default() },
                );
            }
            Note::Denied(line) => self.deny(now, format_args!("{line}")),
            Note::Warning(warning) => {
                self.keep(now, one_line(warning), Remembered { why: one_line(warning), ..Default::default() });
            }
            Note::News(news) if self.admits(now.monotonic_ms) => tracing::info!("{news}"),
            Note::News(_) => {}
        }
    }

    /// Logs a matter of security, and keeps it for `quaymaster why`.
    pub fn deny(&self, now: Now, line: Arguments) {
        let line = one_line(line);
        self.keep(now, line.clone(), Remembered { is_security: true, why: line, ..Default::default() });
    }

    fn keep(&self, now: Now, line: String, entry: Remembered) {
        self.warn(now.monotonic_ms, format_args!("{line}"));
        let mut memory = if entry.is_security { &self.denials } else { &self.others }.lock();
        let count = memory.remove(&line).map_or(0, |earlier| earlier.count) + 1;
        memory.insert(line, Remembered { count, last_ms: now.wall.0, ..entry });
        if memory.len() > MAX_LINES {
            memory.pop_front();
        }
    }

    pub fn denials(&self) -> Vec<Denial> {
        let denials = self.denials.lock();
        denials.iter().map(|(line, it)| Denial { last_ms: it.last_ms, count: it.count, line: line.clone() }).collect()
    }

    pub fn remembered(&self) -> Vec<Remembered> {
        [&self.denials, &self.others].map(|memory| memory.lock().values().cloned().collect::<Vec<_>>()).concat()
    }

    pub fn warn(&self, now_ms: u64, line: Arguments) {
        if self.admits(now_ms) {
            tracing::warn!("{line}");
        }
    }

    fn admits(&self, now_ms: u64) -> bool {
        let mut window = self.window.lock();
        if window.second != now_ms / 1000 {
            *window = Window { second: now_ms / 1000, lines: 0 };
        }
        window.lines = window.lines.saturating_add(1);
        let lines = window.lines;
        drop(window);
        if lines == LINES_PER_SECOND + 1 {
            tracing::warn!(
                "more than {LINES_PER_SECOND} warnings in one second; the rest of this second's are left out"
            );
        }
        lines <= LINES_PER_SECOND
    }
}
