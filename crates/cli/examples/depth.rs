//! Fills a queue, and reports its memory, its rates beside an empty queue's, and the time of a restart.
//!
//! `docs/storage.md` gives the command and the figures.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a benchmark has clocks, threads and files")]

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use client::{ConnectOptions, Connection, GetOptions, Message, OpenOptions, PutOptions, Queue};

const QUEUE: &str = "DEV.QUEUE.1";
const CONNECTIONS: u64 = 8;
const MESSAGES_PER_COMMIT: u64 = 100;
const ROUNDS: usize = 7;
/// At any depth, ids are indexed in the time of far fewer searches than this.
const INDEXING_SEARCHES: u64 = 100;
const MB: f64 = (1 << 20) as f64;

#[derive(Parser)]
struct Plan {
    #[arg(long, default_value_t = 10_000_000)]
    messages: u64,
    #[arg(long, default_value_t = 2048)]
    bytes: usize,
    /// The queue manager's --memory
    #[arg(long, default_value = "256MB")]
    memory: String,
    /// Messages put, and then got, in each round of the comparison
    #[arg(long, default_value_t = 40_000)]
    round: u64,
    #[arg(long)]
    non_persistent: bool,
    /// Give every message an expiry time
    #[arg(long)]
    expiring: bool,
    /// Where to make the data folders
    #[arg(long, default_value = "target")]
    folder: PathBuf,
}

/// Dropping it sends SIGKILL.
struct Server {
    process: Child,
    address: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _gone = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Server {
    fn start(plan: &Plan, data: &Path) -> Result<Server> {
        let script = data.with_extension("mqsc");
        let expiry = if plan.expiring { "CAPEXPRY(8640000)" } else { "" };
        fs::write(&script, format!("ALTER QLOCAL({QUEUE}) MAXDEPTH(999999999) {expiry}"))?;
        let binary = std::env::current_exe()?.with_file_name("../quaymaster");
        let mut command = Command::new(&binary);
        command.args(["run", "--dev", "--listen", "127.0.0.1:0", "--memory", &plan.memory]);
        command.arg("--data").arg(data).arg("--mqsc").arg(script).stdout(Stdio::piped());
        let process = command.spawn().with_context(|| format!("cannot run {}; build it first", binary.display()))?;
        let (mut server, mut line) = (Server { process, address: String::new() }, String::new());
        BufReader::new(server.process.stdout.take().expect("it is piped")).read_line(&mut line)?;
        server.address = line.split_whitespace().last().context("the queue manager did not start")?.to_owned();
        Ok(server)
    }

    /// A figure of the kernel's, such as `VmRSS`.
    fn bytes(&self, name: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let kilobytes =
            status.lines().find(|line| line.starts_with(name)).and_then(|line| line.split_whitespace().nth(1));
        Ok(kilobytes.context("the kernel has no such figure")?.parse::<f64>()? * 1024.0)
    }

    fn open(&self) -> Result<(Connection, Queue)> {
        let mut connection = ConnectOptions::new(&self.address, "DEV.APP.SVRCONN").connect()?;
        let queue = connection.open(QUEUE, &OpenOptions::new().put().get_shared())?;
        Ok((connection, queue))
    }

    /// Shares `count` calls among the connections, and returns how many were made each second.
    fn rate(&self, count: u64, call: impl Fn(&mut Connection, &Queue) -> Result<()> + Sync) -> Result<f64> {
        let work = |number: u64| -> Result<()> {
            let (mut connection, queue) = self.open()?;
            for made in 1..=(count + number) / CONNECTIONS {
                call(&mut connection, &queue)?;
                if made % MESSAGES_PER_COMMIT == 0 {
                    connection.commit()?;
                }
            }
            connection.commit()?;
            Ok(connection.disconnect()?)
        };
        let started = Instant::now();
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..CONNECTIONS).map(|number| scope.spawn(move || work(number))).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("it does not panic"))
        })?;
        Ok(count as f64 / started.elapsed().as_secs_f64())
    }

    /// Each message has a random CorrelId, which is the hardest case for the index.
    fn put(&self, plan: &Plan, count: u64) -> Result<f64> {
        let message = Message::bytes(vec![b'x'; plan.bytes]).with_persistence(!plan.non_persistent);
        let random = Mutex::new(fastrand::Rng::with_seed(SystemTime::UNIX_EPOCH.elapsed()?.as_nanos() as u64));
        self.rate(count, |connection, queue| {
            let mut id = [0; 24];
            random.lock().expect("no thread panics").fill(&mut id);
            connection.put(queue, &message.clone().with_correlation_id(id), &PutOptions::new().syncpoint())?;
            Ok(())
        })
    }

    fn get(&self, plan: &Plan, count: u64) -> Result<f64> {
        self.rate(count, |connection, queue| {
            let message = connection.get(queue, &GetOptions::new().syncpoint())?;
            ensure!(message.is_some_and(|message| message.data().len() == plan.bytes), "a message is missing");
            Ok(())
        })
    }

    /// Returns how many seconds these searches by id took. Each finds nothing, which is the longest search.
    fn search(&self, count: u64) -> Result<f64> {
        let ((mut connection, queue), started) = (self.open()?, Instant::now());
        for _ in 0..count {
            let found = connection.get(&queue, &GetOptions::new().correlation_id([1; 24]))?;
            ensure!(found.is_none(), "no message has that id");
        }
        connection.disconnect()?;
        Ok(started.elapsed().as_secs_f64())
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The servers take turns, so that the machine's noise falls on both.
fn compare_rates(plan: &Plan, empty: &Server, deep: &Server) -> Result<()> {
    let round = |server: &Server| anyhow::Ok([server.put(plan, plan.round)?, server.get(plan, plan.round)?]);
    let rounds = (0..ROUNDS).map(|_| Ok([round(empty)?, round(deep)?])).collect::<Result<Vec<_>>>()?;
    for (call, name) in ["Puts", "Gets"].into_iter().enumerate() {
        let [empty, deep] = [0, 1].map(|server| median(rounds.iter().map(|round| round[server][call]).collect()));
        println!("| {name} a second, empty and deep | {empty:.0} and {deep:.0} ({:.0}%) |", 100.0 * deep / empty);
    }
    Ok(())
}

/// Makes the next reads go to the disk.
fn drop_cached_pages(data: &Path) -> Result<()> {
    for entry in fs::read_dir(data.join("log"))? {
        rustix::fs::fadvise(File::open(entry?.path())?, 0, None, rustix::fs::Advice::DontNeed)?;
    }
    Ok(())
}

fn main() -> Result<()> {
    let plan = Plan::parse();
    let folder = tempfile::tempdir_in(&plan.folder)?;
    let data = folder.path().join("deep");
    let (empty, mut deep) = (Server::start(&plan, &folder.path().join("empty"))?, Server::start(&plan, &data)?);
    let (idle_bytes, half) = (deep.bytes("VmRSS")?, plan.messages / 2);
    println!("| {} messages of {} bytes, --memory {} | |\n|---|--:|", plan.messages, plan.bytes, plan.memory);

    // The ids are indexed from the start, and the bodies have filled their budget by half way.
    empty.search(1).and(deep.search(1))?;
    deep.put(&plan, half)?;
    let half_bytes = deep.bytes("VmRSS")?;
    deep.put(&plan, plan.messages - half)?;
    let growth = (deep.bytes("VmRSS")? - half_bytes) / (plan.messages - half) as f64;
    println!("| Bytes of memory for each further message | {growth:.0} |");
    drop_cached_pages(&data)?;
    compare_rates(&plan, &empty, &deep)?;
    println!("| Peak memory (MB) | {:.0} |", deep.bytes("VmHWM")? / MB);
    if plan.non_persistent {
        return Ok(());
    }

    for (cache, is_cold) in [("cold", true), ("warm", false)] {
        drop(deep);
        if is_cold {
            drop_cached_pages(&data)?;
        }
        let started = Instant::now();
        deep = Server::start(&plan, &data)?;
        deep.get(&plan, 1)?;
        println!("| Seconds from a start after kill -9 to a get, {cache} | {:.2} |", started.elapsed().as_secs_f64());
    }
    let each = |server: &Server| anyhow::Ok((server.bytes("VmRSS")? - idle_bytes) / plan.messages as f64);
    println!("| Bytes for each message after that | {:.0} |", each(&deep)?);
    println!("| Seconds for the first search by id | {:.2} |", deep.search(1)?);
    println!(
        "| Seconds for the next {INDEXING_SEARCHES}, while the index is finished | {:.2} |",
        deep.search(INDEXING_SEARCHES)?
    );
    println!("| Bytes for each message, with its ids indexed | {:.0} |", each(&deep)?);
    Ok(())
}
