//! `chkmqready`, `chkmqhealthy` and `chkmqstarted`

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use server::control::{self, Status};

use super::{target, variable};
use crate::control::failure::Failure;
use crate::control::status;
use crate::control::target::Target;

const ALIVE: [Status; 3] = [Status::Starting, Status::Running, Status::Replica];
/// What IBM's `chkmqready` gives on an instance that stands by.
const STANDING_BY: u8 = 10;
const DEFAULT_SYNC_SECONDS: u64 = 5;

/// `failure_code` gives none if the probe succeeds.
fn probe(failure_code: impl Fn(&Target, Status) -> anyhow::Result<Option<u8>>) -> anyhow::Result<()> {
    let target = target()?;
    let status = target.status()?;
    let line = status::line(&target, &[format!("STATUS({})", status::words(status).to_uppercase())]);
    match failure_code(&target, status)? {
        None => Ok(writeln!(io::stdout(), "{line}")?),
        Some(code) => Err(Failure::error(code, line)),
    }
}

pub fn ready() -> anyhow::Result<()> {
    probe(|_, status| {
        Ok(match status {
            Status::Running => None,
            Status::Replica => Some(STANDING_BY),
            _ => Some(1),
        })
    })
}

pub fn healthy() -> anyhow::Result<()> {
    probe(|_, status| Ok((!ALIVE.contains(&status)).then_some(1)))
}

pub fn started() -> anyhow::Result<()> {
    probe(|target, status| {
        let is_replica = super::switch("MQ_NATIVE_HA", false)?;
        Ok((!ALIVE.contains(&status) || (is_replica && awaits_sync(target)?)).then_some(1))
    })
}

/// The wait is limited, or a node that waits for its peers would be restarted again and again.
fn awaits_sync(target: &Target) -> anyhow::Result<bool> {
    let seconds = variable("MQ_NATIVE_HA_IN_SYNC_TIMEOUT").map_or(Ok(DEFAULT_SYNC_SECONDS), |text| text.parse());
    let limit = Duration::from_secs(seconds.context("set MQ_NATIVE_HA_IN_SYNC_TIMEOUT to a number of seconds")?);
    let is_in_sync = target.group()?.is_some_and(|group| group.own().is_in_sync);
    Ok(!is_in_sync && control::started_at(&target.folder)?.elapsed().unwrap_or_default() < limit)
}
