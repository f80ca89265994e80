//! `quaymaster perf`

mod link;
mod meter;
mod pace;
mod workload;

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use client::OpenOptions;
use mqi::{MAX_MESSAGE_BYTES, ObjectName};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::runtime::Handle;
use tokio::task::JoinSet;
use tokio::time::timeout;

use self::link::{Link, Target};
use self::meter::Figures;
use self::workload::{PATIENCE, Party, Role, Workload};

const MAX_REQUESTERS: u32 = 10_000;
const LONGEST_RUN: Duration = Duration::from_secs(24 * 3600);

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queue for requests. Messages that this run did not put are left alone
    request_queue: String,
    /// The queue for replies
    reply_queue: String,
    /// Spread the load over this many pairs of queues, whose names end in .0, .1 and so on
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    pairs: Option<u32>,
    /// How many requests are under way at once. Each requester has a responder, and each of them a connection
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=MAX_REQUESTERS.into()))]
    requesters: u32,
    /// The length of each request and reply
    #[arg(long, value_name = "BYTES", default_value_t = 2048, value_parser = value_parser!(u32).range(..=MAX_MESSAGE_BYTES as i64))]
    size: u32,
    /// Use persistent messages, with three commits in each round trip
    #[arg(long)]
    persistent: bool,
    /// Start this many round trips a second, and time each from when it was due [default: as many as possible]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    rate: Option<u32>,
    /// How long to measure, up to 24h
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = humantime::parse_duration)]
    duration: Duration,
    /// How long the load runs before that, up to 24h
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = humantime::parse_duration)]
    warm_up: Duration,
    /// Also report the processor time of this process, which is the queue manager (Linux only)
    #[arg(long, value_name = "PID")]
    server_pid: Option<u32>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    ensure!(!arguments.duration.is_zero(), "--duration must be more than nothing");
    ensure!(arguments.duration.max(arguments.warm_up) <= LONGEST_RUN, "--duration and --warm-up are at most 24h");
    arguments.server_pid.map(meter::cpu_time).transpose()?;
    let pairs = arguments.usable_pairs()?;
    // The usual soft limit is only 1024. If it cannot be raised, a connection says so.
    let limit = getrlimit(Resource::Nofile);
    let _unchanged = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });

    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.max_blocking_threads(2 * MAX_REQUESTERS as usize + 1).enable_all().build()?;
    let outcome = runtime.block_on(measure(arguments, &pairs));
    // After a failure, threads may still be waiting for the queue manager.
    runtime.shutdown_background();

    let figures = outcome?;
    if let Some(rate) = arguments.rate.filter(|rate| figures.falls_behind(*rate)) {
        let advice = "so the times grow with the run; lower it, or raise --requesters";
        writeln!(std::io::stderr(), "quaymaster: --rate {rate} was not reached, {advice}")?;
    }
    let text = if arguments.json { figures.to_json().to_string() } else { figures.to_string() };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

impl Arguments {
    /// Tries each queue on an ordinary connection, whose errors name their remedies.
    fn usable_pairs(&self) -> anyhow::Result<Vec<[ObjectName; 2]>> {
        let mut connection = self.target.connect()?;
        let mut check = |stem: &str, number: u32| {
            let name = if self.pairs.is_some() { format!("{stem}.{number}") } else { stem.to_owned() };
            let queue = connection.open(&name, &OpenOptions::new().put().get_shared())?;
            ensure!(queue.name() == name, "{name} is a model queue; name a local one");
            connection.close(queue)?;
            Ok(ObjectName::new(&name))
        };
        let pairs = (0..self.pairs.unwrap_or(1))
            .map(|number| Ok([check(&self.request_queue, number)?, check(&self.reply_queue, number)?]))
            .collect();
        connection.disconnect()?;
        pairs
    }
}

async fn measure(arguments: &Arguments, pairs: &[[ObjectName; 2]]) -> anyhow::Result<Figures> {
    let mut parties = Vec::new();
    for pair in pairs.iter().cycle().take(arguments.requesters as usize) {
        for role in [Role::Responder, Role::Requester] {
            let joining = async { Party::join(Link::connect(&arguments.target).await?, role, *pair).await };
            let joined = timeout(PATIENCE, joining).await.context("the queue manager does not answer").flatten();
            let number = parties.len() + 1;
            parties.push(joined.with_context(|| format!("connection {number} failed; try fewer --requesters"))?);
        }
    }
    let workload = Arc::new(Workload::start(arguments)?);
    let mut running = JoinSet::new();
    for party in parties {
        let (blocks, runtime) = (party.blocks(), Handle::current());
        let work = party.play(Arc::clone(&workload));
        if blocks {
            running.spawn_blocking(move || runtime.block_on(work))
        } else {
            running.spawn(work)
        };
    }
    let window = async {
        tokio::time::sleep(arguments.warm_up).await;
        workload.measure(arguments.duration, arguments.server_pid).await
    };
    let figures = tokio::select! {
        figures = window => figures,
        Some(ended) = running.join_next() => {
            ended??;
            bail!("a connection ended early")
        }
    };
    workload.stop();
    while let Some(ended) =
        timeout(2 * PATIENCE, running.join_next()).await.context("the queue manager has stopped answering")?
    {
        ended??;
    }
    figures
}
