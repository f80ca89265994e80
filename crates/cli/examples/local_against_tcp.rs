//! Measures non-persistent request and reply through shared memory and through TCP, on one queue manager.
#![allow(clippy::disallowed_methods, reason = "a benchmark owns threads and a clock")]

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::Parser;
use client::{ConnectOptions, GetOptions, Message, OpenOptions, PutOptions};

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Parser)]
struct Arguments {
    /// The `quaymaster` program
    binary: PathBuf,
    /// How many pairs of a requester and a responder
    #[arg(long, value_delimiter = ',', default_value = "1,8,64")]
    pairs: Vec<usize>,
    #[arg(long, default_value_t = 2048, value_parser = clap::value_parser!(u32).range(8..))]
    bytes: u32,
    #[arg(long, default_value = "3s", value_parser = humantime::parse_duration)]
    window: Duration,
    /// How many windows each way gets, in turn. The median is reported
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    windows: u8,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _gone = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Round trips per second of one requester and its responder, each with a thread, a connection and a queue.
fn run_pair(way: &ConnectOptions, arguments: &Arguments, start: Instant) -> anyhow::Result<f64> {
    let (model, getting) = ("DEV.APP.MODEL.QUEUE", OpenOptions::new().get());
    let (mut requester, mut responder) = (way.connect()?, way.connect()?);
    let (replies, requests) = (requester.open(model, &getting)?, responder.open(model, &getting)?);
    let to_responder = requester.open(requests.name(), &OpenOptions::new().put())?;
    let to_requester = responder.open(replies.name(), &OpenOptions::new().put())?;
    let (waiting, at_once) = (GetOptions::new().wait(PATIENCE), PutOptions::new());
    let patient = waiting.clone();
    let echo = std::thread::spawn(move || -> anyhow::Result<()> {
        while let Some(request) = responder.get(&requests, &patient)?.filter(|request| !request.data().is_empty()) {
            responder.put(&to_requester, &request.clone().in_reply_to(&request), &PutOptions::new())?;
        }
        Ok(responder.disconnect()?)
    });

    let (mut data, mut counted) = (vec![7; arguments.bytes as usize], 0);
    for number in 0_u64.. {
        data[..8].copy_from_slice(&number.to_le_bytes());
        let id = requester.put(&to_responder, &Message::bytes(&data[..]).with_persistence(false), &at_once)?;
        let reply = requester.get(&replies, &waiting.clone().correlation_id(id))?.context("no reply came")?;
        ensure!(reply.data() == data, "a reply differs from its request");
        match Instant::now().checked_duration_since(start) {
            Some(elapsed) if elapsed > arguments.window => break,
            Some(_) => counted += 1,
            None => {}
        }
    }
    requester.put(&to_responder, &Message::bytes([]), &at_once)?;
    echo.join().expect("the responder does not panic")?;
    requester.disconnect()?;
    Ok(f64::from(counted) / arguments.window.as_secs_f64())
}

fn run_window(way: &ConnectOptions, pairs: usize, arguments: &Arguments) -> anyhow::Result<f64> {
    // Until then, the pairs connect and warm up.
    let start = Instant::now() + arguments.window / 4;
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..pairs).map(|_| scope.spawn(|| run_pair(way, arguments, start))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a requester does not panic")).sum()
    })
}

fn median(mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

fn main() -> anyhow::Result<()> {
    let (arguments, data) = (Arguments::parse(), tempfile::tempdir()?);
    let mut command = Command::new(&arguments.binary);
    command.args(["run", "--dev", "--listen", "127.0.0.1:0", "--data"]).arg(data.path()).stdout(Stdio::piped());
    let mut server = Server(command.spawn().with_context(|| format!("cannot run {}", arguments.binary.display()))?);
    let line = BufReader::new(server.0.stdout.take().expect("it is piped")).lines().next().context("it ended")??;
    let address = line.split_whitespace().last().context("it did not say where it listens")?;
    let ways = [ConnectOptions::in_folder(data.path()), ConnectOptions::new(address, "DEV.APP.SVRCONN")];

    println!("| Requesters | Local (round trips/s) | TCP | Ratio |\n|--:|--:|--:|--:|");
    for &pairs in &arguments.pairs {
        let mut rates = [Vec::new(), Vec::new()];
        for _ in 0..arguments.windows {
            for (way, rates) in ways.iter().zip(&mut rates) {
                rates.push(run_window(way, pairs, &arguments)?);
            }
        }
        let [local, tcp] = rates.map(median);
        println!("| {pairs} | {local:.0} | {tcp:.0} | {:.2} |", local / tcp);
    }
    Ok(())
}
