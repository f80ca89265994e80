//! Groups of three real processes. The simulation and `tests/java` put them through faults by the hundred.

mod container;
mod failover;
mod membership;
mod storage;
mod xa;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use client::{ChannelDefinition, Connection, Locator};

use crate::harness::{Outcome, QUEUE, Running, finish, own_host, quaymaster, wait_until};

const NAMES: [&str; 3] = ["a", "b", "c"];
const CLIENT_PORT: u16 = 21414;
const REPLICA_PORT: u16 = 29414;

/// A machine with its own address and its own home for queue managers.
struct Node {
    name: &'static str,
    host: String,
    home: tempfile::TempDir,
    process: Option<Running>,
}

impl Node {
    fn data(&self) -> PathBuf {
        self.home.path().join("QM1")
    }

    fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap_or_default()
    }

    /// `line` is split at blanks.
    fn command(&self, line: &str) -> Command {
        let mut command = quaymaster(&line.split_whitespace().collect::<Vec<_>>());
        command.env_clear().env("QUAYMASTER_HOME", self.home.path()).current_dir(&self.home);
        command
    }

    fn run(&self, line: &str) -> Outcome {
        finish(&mut self.command(line), "")
    }

    fn mqsc(&self, script: &str) -> Outcome {
        finish(&mut self.command("mqsc"), script)
    }

    fn spawn(&mut self, mut command: Command) {
        let log = File::options().create(true).append(true).open(self.home.path().join("log")).unwrap();
        command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log);
        self.process = Some(Running(command.spawn().unwrap()));
    }

    fn kill(&mut self) {
        self.process = None;
    }

    fn serves(&self) -> bool {
        self.process.is_some() && self.run("dspmq").out.contains("STATUS(Running)")
    }
}

struct Group([Node; 3]);

impl Group {
    /// No node runs yet.
    fn new() -> Group {
        Group(NAMES.map(|name| Node { name, host: own_host(), home: tempfile::tempdir().unwrap(), process: None }))
    }

    fn started() -> Group {
        let mut group = Group::new();
        (0..3).for_each(|node| group.start(node, ""));
        group.await_sync();
        group
    }

    fn start(&mut self, node: usize, flags: &str) {
        let peers = self.0.each_ref().map(|Node { name, host, .. }| format!("{name}={host}:{REPLICA_PORT}")).join(",");
        let node = &mut self.0[node];
        let (name, host) = (node.name, &node.host);
        node.spawn(
            node.command(&format!("run --dev --listen {host}:{CLIENT_PORT} --replica {name} --peers {peers} {flags}")),
        );
    }

    fn connection_names(&self) -> String {
        self.0.each_ref().map(|node| format!("{}({CLIENT_PORT})", node.host)).join(",")
    }

    #[track_caller]
    fn leader(&self) -> usize {
        let mut leader = None;
        wait_until(|| self.0.iter().position(Node::serves).inspect(|found| leader = Some(*found)).is_some());
        leader.unwrap()
    }

    /// Returns the leader.
    #[track_caller]
    fn await_sync(&self) -> usize {
        wait_until(|| self.0.iter().all(|node| node.run("dspmq -o nativeha").out.contains("QUORUM(3/3)")));
        self.leader()
    }

    /// Returns the node that was killed.
    fn kill_leader(&mut self) -> usize {
        let leader = self.leader();
        self.0[leader].kill();
        leader
    }

    #[track_caller]
    fn switch_over_to(&self, node: usize) {
        // A node that was just restarted can still look in sync for a moment, and is then refused.
        wait_until(|| {
            let leader = self.await_sync();
            leader == node || self.0[leader].run(&format!("replica switch-over {}", NAMES[node])).code == Some(0)
        });
        assert_eq!(self.leader(), node);
    }

    #[track_caller]
    fn mqsc(&self, script: &str) -> String {
        self.0[self.leader()].mqsc(script).ok()
    }

    #[track_caller]
    fn connect(&self) -> Connection {
        let locator = Locator::channel(ChannelDefinition::new("DEV.APP.SVRCONN", &self.connection_names()).unwrap());
        let mut connection = None;
        wait_until(|| locator.connect(|options| options).map(|made| connection = Some(made)).is_ok());
        connection.unwrap()
    }

    /// A command that connects as an application, once a node serves.
    #[track_caller]
    fn use_queue(&self, arguments: &[&str], input: &str) -> String {
        drop(self.connect());
        finish(quaymaster(arguments).args(["--connect", &self.connection_names()]), input).ok()
    }

    #[track_caller]
    fn put(&self, text: &str) {
        self.mqsc(&format!("ALTER QLOCAL({QUEUE}) DEFPSIST(YES)"));
        self.use_queue(&["put", QUEUE], text);
    }

    #[track_caller]
    fn browse(&self) -> String {
        self.use_queue(&["browse", QUEUE], "")
    }
}

/// A failed test's output shows the logs.
impl Drop for Group {
    fn drop(&mut self) {
        self.0.iter().for_each(|node| eprintln!("Node {}:\n{}", node.name, node.log()));
    }
}

#[test]
fn the_example_runs() {
    let mut example = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/ha/run"));
    let out = finish(example.env("QUAYMASTER", env!("CARGO_BIN_EXE_quaymaster")), "").ok();
    assert!(out.contains("\nbefore the crash\nafter the crash\n") && out.contains(" Unknown "), "{out}");
}
