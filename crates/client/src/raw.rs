//! Calls as the wire has them, for the C library.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use wire::client::{Call, ClientChannel, Reply};

use crate::session::Action;
use crate::socket::{Broken, Socket, TICK};
use crate::{Connection, Error};

/// How often a call that can be cancelled looks at its flag: often at first, since Node's `ibmmq` package cancels a
/// wait around each of its calls, and seldom once the connection is quiet.
const CANCEL_TICKS: RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_millis(100);

impl Connection {
    /// Fails only if the connection has broken. Setting `cancel` ends a waiting get, as though its time had run out.
    #[doc(hidden)]
    pub fn call_raw(&mut self, call: &Call, cancel: Option<&AtomicBool>) -> Result<Reply, Error> {
        let action = Action("call the queue manager", None);
        let outcome = exchange(self.0.socket(action)?, call, cancel);
        outcome.map_err(|cause| self.0.break_off(action, cause))
    }

    /// What was agreed with the queue manager, unless the connection has broken.
    #[doc(hidden)]
    pub fn channel(&self) -> Option<&ClientChannel> {
        self.0.channel()
    }
}

fn exchange(socket: &mut Socket, call: &Call, mut cancel: Option<&AtomicBool>) -> Result<Reply, Broken> {
    let began = Instant::now();
    socket.begin(call);
    loop {
        socket.set_tick(cancel.map_or(TICK, |_| began.elapsed().clamp(*CANCEL_TICKS.start(), *CANCEL_TICKS.end())))?;
        if cancel.take_if(|flag| flag.load(Ordering::Acquire)).is_some() {
            socket.channel.cancel_wait();
        }
        if let Some(reply) = socket.advance()? {
            return Ok(reply);
        }
    }
}
