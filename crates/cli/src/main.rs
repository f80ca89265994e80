//! The one binary.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "commands own their files and threads")]

mod control;
mod dead_letters;
mod get;
mod home;
mod invocation;
mod logging;
mod memory;
mod mqsc;
mod perf;
mod put;
mod remote;
mod replica_flags;
mod replicas;
mod replier;
mod request;
mod route;
mod run;
mod store;
mod streams;
mod tls_flags;
mod trigger_monitor;
mod user;
mod why;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

/// A call makes a dozen short-lived allocations, and the log's thread frees what the sockets allocate.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An open queue manager for IBM MQ applications.
#[derive(Debug, Parser)]
#[command(name = "quaymaster", version)]
enum Command {
    /// Run a queue manager, creating it if it is new
    Run(run::Arguments),
    /// Send MQSC commands from standard input to a running queue manager
    Mqsc(mqsc::Arguments),
    /// Put each line of standard input on a queue as a text message
    Put(put::Arguments),
    /// Take messages from a queue, and print each as a line
    Get(get::Arguments),
    /// Print each message on a queue as a line, and leave it there
    Browse(get::Arguments),
    /// List, show and replay dead letters
    #[command(subcommand)]
    Dlq(Box<dead_letters::Command>),
    /// Show how a queue's name resolves, and where a message would wait or fail
    Route(route::Arguments),
    /// Put a service behind a request queue
    #[command(subcommand)]
    Replier(replier::Command),
    /// Send a request to a queue, and print its reply
    Request(request::Arguments),
    /// Measure request and reply through a pair of queues
    Perf(perf::Arguments),
    /// Start the programs that trigger messages ask for
    TriggerMonitor(trigger_monitor::Arguments),
    /// Copy a queue manager, running or not, to a new data folder
    Backup(store::Copying),
    /// Check a stopped queue manager's data, or rescue it
    #[command(subcommand)]
    Store(store::Command),
    /// Show a group of replicas, switch its leader, or take a node out of it
    #[command(subcommand)]
    Replica(replicas::Command),
    /// Manage the users and groups that may connect
    #[command(subcommand)]
    User(user::Command),
    /// List the recent refusals on grounds of security, each with what would allow it
    Why(why::Arguments),
    #[command(flatten)]
    Control(control::Command),
    /// Link the control commands' own names to this program
    Link(invocation::Link),
    /// Print a shell's completion script
    Completions(invocation::Completions),
}

fn main() -> ExitCode {
    let plain = |outcome: anyhow::Result<()>| (outcome.map(|()| ExitCode::SUCCESS), 1);
    let (outcome, failure_code) = match invocation::parse() {
        Command::Run(arguments) => plain(run::run(arguments)),
        Command::Mqsc(arguments) => (mqsc::run(&arguments), mqsc::NOT_RUN),
        Command::Put(arguments) => plain(put::run(&arguments)),
        Command::Get(arguments) => plain(get::run(&arguments, get::Mode::Take)),
        Command::Browse(arguments) => plain(get::run(&arguments, get::Mode::Browse)),
        Command::Dlq(command) => plain(dead_letters::run(&command)),
        Command::Route(arguments) => (route::run(&arguments), 1),
        Command::Replier(command) => plain(replier::run(&command)),
        Command::Request(arguments) => plain(request::run(&arguments)),
        Command::Perf(arguments) => plain(perf::run(&arguments)),
        Command::TriggerMonitor(arguments) => plain(trigger_monitor::run(&arguments)),
        Command::Backup(arguments) => plain(store::back_up(&arguments)),
        Command::Store(command) => (store::run(&command), 1),
        Command::Replica(command) => (replicas::run(command), 1),
        Command::User(command) => plain(user::run(command)),
        Command::Why(arguments) => plain(why::run(arguments)),
        Command::Control(command) => (command.run(), 1),
        Command::Link(arguments) => plain(invocation::link(&arguments)),
        Command::Completions(arguments) => plain(invocation::print_completions(&arguments)),
    };
    outcome.unwrap_or_else(|error| {
        let _unread = writeln!(std::io::stderr(), "quaymaster: {error:#}");
        ExitCode::from(failure_code)
    })
}

fn log_to_standard_error() {
    logging::start(logging::Format::Basic, std::io::stderr);
}
