//! IBM's control commands, with their flags, their output and their exit codes.

mod authority;
mod configuration;
mod container;
mod create;
mod dead_letters;
mod failure;
mod messages;
mod pki;
mod reasons;
mod start;
mod start_up;
mod status;
mod target;
mod transactions;
mod version;

use std::fmt::Arguments;
use std::io::{self, Write};
use std::process::ExitCode;

use self::failure::{Failure, UNEXPECTED};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Create a queue manager
    Crtmqm(create::Create),
    /// Start a queue manager in the background
    Strmqm(start::Start),
    /// End a queue manager
    Endmqm(start::End),
    /// Delete a queue manager and all its messages
    Dltmqm(create::Delete),
    /// List queue managers and their status
    Dspmq(status::Arguments),
    /// Show this program's version
    Dspmqver(version::Arguments),
    /// Run MQSC commands
    Runmqsc(configuration::Run),
    /// Print a queue manager's configuration as MQSC
    Dmpmqcfg(configuration::Dump),
    /// Copy or move messages between queues and files
    Dmpmqmsg(Box<messages::Arguments>),
    /// Handle dead letters by the rules table on standard input
    Runmqdlq(dead_letters::Arguments),
    /// Grant or revoke authority
    Setmqaut(authority::Arguments),
    /// Show a user's or a group's authority on an object
    Dspmqaut(authority::Arguments),
    /// List authority records
    Dmpmqaut(authority::Arguments),
    /// Look up reason codes
    Mqrc(reasons::Arguments),
    /// List XA transactions that are in doubt
    Dspmqtrn(transactions::Display),
    /// Commit, back out or forget an XA transaction
    Rsvmqtrn(transactions::Resolve),
    /// Run a queue manager as a container's entry point
    Runmqserver(container::Arguments),
    /// Succeed if the container's queue manager is serving
    Chkmqready,
    /// Succeed if the container's queue manager is starting, serving or standing by
    Chkmqhealthy,
    /// Like chkmqhealthy, but a replica first gets some time to catch up
    Chkmqstarted,
}

/// The exit code of command `name` for flags that it refuses.
pub fn usage_code(name: &str) -> u8 {
    match name {
        "crtmqm" | "strmqm" | "endmqm" | "dltmqm" => 39,
        "dspmq" | "dspmqtrn" | "rsvmqtrn" | "dmpmqmsg" | "dmpmqcfg" => 36,
        "setmqaut" | "dspmqaut" | "dmpmqaut" => 36,
        "dspmqver" | "runmqsc" => 20,
        _ => 1,
    }
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (outcome, unexpected_code) = match self {
            Command::Crtmqm(arguments) => (create::create(&arguments), UNEXPECTED),
            Command::Strmqm(arguments) => (start::start(arguments), UNEXPECTED),
            Command::Endmqm(arguments) => (start::end(arguments), UNEXPECTED),
            Command::Dltmqm(arguments) => (create::delete(&arguments), UNEXPECTED),
            Command::Dspmq(arguments) => (status::run(&arguments), UNEXPECTED),
            Command::Dspmqver(arguments) => (version::run(&arguments), 20),
            Command::Runmqsc(arguments) => match configuration::run(arguments) {
                Ok(code) => return Ok(code),
                Err(error) => (Err(error), UNEXPECTED),
            },
            Command::Dmpmqcfg(arguments) => (configuration::dump(arguments), UNEXPECTED),
            Command::Dmpmqmsg(arguments) => (messages::run(&arguments), UNEXPECTED),
            Command::Runmqdlq(arguments) => (dead_letters::run(arguments), 1),
            Command::Setmqaut(arguments) => (authority::set(arguments), UNEXPECTED),
            Command::Dspmqaut(arguments) => (authority::display(arguments), UNEXPECTED),
            Command::Dmpmqaut(arguments) => (authority::dump(arguments), UNEXPECTED),
            Command::Mqrc(arguments) => (reasons::run(arguments), 1),
            Command::Dspmqtrn(arguments) => (transactions::display(arguments), UNEXPECTED),
            Command::Rsvmqtrn(arguments) => (transactions::resolve(arguments), UNEXPECTED),
            Command::Runmqserver(arguments) => (container::run(arguments), 1),
            Command::Chkmqready => (container::probes::ready(), 1),
            Command::Chkmqhealthy => (container::probes::healthy(), 2),
            Command::Chkmqstarted => (container::probes::started(), 2),
        };
        let Err(error) = outcome else { return Ok(ExitCode::SUCCESS) };
        let code = error.downcast_ref::<Failure>().map_or(unexpected_code, |failure| failure.code);
        writeln!(io::stderr(), "{error:#}")?;
        Ok(ExitCode::from(code))
    }
}

#[derive(Debug, clap::Args)]
struct Voice {
    /// Print nothing but errors
    #[arg(short = 'z')]
    is_silent: bool,
}

impl Voice {
    /// The work goes on whether or not anyone reads this.
    fn say(&self, line: Arguments) {
        if !self.is_silent {
            let _unread = writeln!(io::stdout(), "{line}");
        }
    }
}
