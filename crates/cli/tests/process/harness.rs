//! Starts queue managers, and runs commands against them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::{Duration, Instant};

use client::{ConnectOptions, Connection};
use rustix::process::{Pid, Signal, kill_process};

pub const QUEUE: &str = "DEV.QUEUE.1";

pub fn quaymaster(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quaymaster"));
    command.args(arguments);
    command
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Outcome {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn fails(&self, code: i32, phrases: &[&str]) {
        assert_eq!(self.code, Some(code), "{self:?}");
        let text = format!("{}{}", self.out, self.err);
        phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in {text}"));
    }
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    let output = command.stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "the condition never held");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A loopback address that no other test has, so that ports on it can be named before they are opened.
pub fn own_host() -> String {
    static TAKEN: AtomicU8 = AtomicU8::new(1);
    let [.., high, low] = std::process::id().to_be_bytes();
    format!("127.{}.{low}.{}", high.max(1), TAKEN.fetch_add(1, Ordering::Relaxed))
}

/// Dropping it sends SIGKILL.
pub struct Running(pub Child);

impl Running {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _gone = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn run_command(data: &Path, arguments: &[&str]) -> Command {
    let mut command = quaymaster(&["run", "--dev", "--listen", "127.0.0.1:0", "--data"]);
    command.arg(data).args(arguments);
    command
}

pub struct Server {
    pub process: Running,
    pub address: String,
    pub data: PathBuf,
    scratch: tempfile::TempDir,
}

impl Server {
    pub fn start() -> Server {
        let scratch = tempfile::tempdir().unwrap();
        Server::launch(scratch.path().join("data"), &[], scratch)
    }

    pub fn start_in(data: &Path, arguments: &[&str]) -> Server {
        Server::launch(data.to_owned(), arguments, tempfile::tempdir().unwrap())
    }

    /// With a command from [`run_command`] for the same folder.
    pub fn start_with(data: &Path, command: &mut Command) -> Server {
        Server::spawn(data.to_owned(), command, tempfile::tempdir().unwrap())
    }

    fn launch(data: PathBuf, arguments: &[&str], scratch: tempfile::TempDir) -> Server {
        Server::spawn(data.clone(), &mut run_command(&data, arguments), scratch)
    }

    fn spawn(data: PathBuf, command: &mut Command, scratch: tempfile::TempDir) -> Server {
        let log = File::create(scratch.path().join("log")).unwrap();
        let mut process = Running(command.stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split_whitespace().last().unwrap_or_default().to_owned();
        let server = Server { process, address, data, scratch };
        assert!(line.contains(" is listening on 127."), "{}", server.log());
        server
    }

    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.scratch("log")).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = quaymaster(arguments);
        command.args(["--connect", &self.address]);
        command
    }

    pub fn put(&self, queue: &str, input: impl AsRef<[u8]>) -> Outcome {
        finish(&mut self.command(&["put", queue]), input)
    }

    #[track_caller]
    pub fn read(&self, arguments: &[&str]) -> String {
        finish(&mut self.command(arguments), "").ok()
    }

    pub fn mqsc(&self, script: &str) -> Outcome {
        finish(quaymaster(&["mqsc", "--data"]).arg(&self.data), script)
    }

    pub fn options(&self) -> ConnectOptions {
        ConnectOptions::new(&self.address, "DEV.APP.SVRCONN")
    }

    pub fn connect(&self) -> Connection {
        self.options().connect().unwrap()
    }
}
