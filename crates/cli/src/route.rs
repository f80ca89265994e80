//! `quaymaster route`, and the `QUEUE@QMGR` form of an address.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, bail};
use mqi::call::QueueAddress;
use mqi::{NameError, ObjectName};
use server::control::{self, Fate, Request, Response};

use crate::run::Identity;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// What an application would open: QUEUE, QUEUE@QMGR, a bus destination or bus://BUS/NAME. Case counts
    address: String,
    #[command(flatten)]
    identity: Identity,
}

pub fn parse_address(text: &str) -> Result<QueueAddress, NameError> {
    Ok(match text.split_once('@') {
        Some((queue, queue_manager)) => QueueAddress { queue: queue.parse()?, queue_manager: queue_manager.parse()? },
        None => QueueAddress { queue: text.parse()?, queue_manager: ObjectName::BLANK },
    })
}

pub fn address_text(QueueAddress { queue, queue_manager }: QueueAddress) -> String {
    if queue_manager.is_blank() { queue.to_string() } else { format!("{queue}@{queue_manager}") }
}

pub fn run(Arguments { address, identity }: &Arguments) -> anyhow::Result<ExitCode> {
    let folder = identity.folder()?;
    let unreachable =
        || format!("cannot reach a queue manager in {}; start it, or give its folder with --data", folder.display());
    let request = Request::Route { queue: address.clone(), queue_manager: String::new() };
    let Response::Route { steps, fate, conclusion } = control::ask(&folder, request).with_context(unreachable)?.0
    else {
        bail!(unreachable())
    };
    let mut out = io::stdout().lock();
    steps.iter().zip(1..).try_for_each(|(step, number)| writeln!(out, "{number}. {step}"))?;
    let (word, code) = match fate {
        Fate::Passes => ("OK", 0),
        Fate::Waits => ("WAITS", 3),
        Fate::Fails => ("FAILS", 4),
    };
    writeln!(out, "{word}: {conclusion}")?;
    Ok(ExitCode::from(code))
}
