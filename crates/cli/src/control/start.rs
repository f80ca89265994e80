//! `strmqm` and `endmqm`

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, bail};
use server::Settings;
use server::control::Request;

use super::failure::{Failure, NO_SUCH_QUEUE_MANAGER};
use super::target::Target;
use super::{Voice, start_up};
use crate::memory::Memory;
use crate::run::plain_settings;

#[derive(Debug, clap::Args)]
pub struct Start {
    /// [default: the default queue manager]
    #[arg(value_name = "QM")]
    name: Option<String>,
    /// An MQSC file, or a folder of them, to apply in place of those that crtmqm was given
    #[arg(long = "ic", value_name = "PATH")]
    start_up_mqsc: Option<PathBuf>,
    #[command(flatten)]
    voice: Voice,
    #[command(flatten)]
    memory: Memory,
    /// Be the queue manager's process.
    #[arg(long, hide = true)]
    serve: bool,
}

pub fn start(Start { name, start_up_mqsc, voice, memory, serve }: Start) -> anyhow::Result<()> {
    let target = Target::existing(name.as_deref(), NO_SUCH_QUEUE_MANAGER)?;
    if serve {
        return be_queue_manager(target, start_up_mqsc, memory);
    }
    let name = target.name;
    Failure::unless_ended(name, target.status()?)?;
    voice.say(format_args!("Quaymaster queue manager '{name}' starting."));

    let log_path = target.folder.join("errors/AMQERR01.LOG");
    let open_log = || {
        fs::create_dir_all(target.folder.join("errors"))?;
        File::options().read(true).append(true).create(true).open(&log_path)
    };
    let mut log = open_log().with_context(|| format!("cannot open {}", log_path.display()))?;
    let log_start = log.metadata()?.len();
    let mut command = Command::new(std::env::current_exe()?);
    command.arg0("quaymaster").args(["strmqm", "--serve", &name.to_text()]).args(memory.flags());
    if let Some(path) = start_up_mqsc {
        command.arg("--ic").arg(std::path::absolute(path)?);
    }
    command.env("QUAYMASTER_HOME", &target.home.path).current_dir("/");
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.try_clone()?).spawn()?;
    if BufReader::new(child.stdout.take().expect("it is piped")).read_line(&mut String::new())? > 0 {
        voice.say(format_args!("Quaymaster queue manager '{name}' started."));
        return Ok(());
    }
    let (ending, mut why) = (child.wait()?, Vec::new());
    log.seek(SeekFrom::Start(log_start)).and_then(|_| log.read_to_end(&mut why))?;
    bail!("queue manager {name} did not start ({ending}):\n{}", String::from_utf8_lossy(&why).trim_end())
}

fn be_queue_manager(
    Target { name, folder, .. }: Target,
    start_up_mqsc: Option<PathBuf>,
    memory: Memory,
) -> anyhow::Result<()> {
    // It must outlive the terminal, and not hear its Ctrl-C.
    rustix::process::setsid()?;
    crate::log_to_standard_error();
    let path = start_up_mqsc.or(start_up::remembered(&folder)?);
    let scripts = path.as_deref().map(start_up::read_scripts).transpose()?.unwrap_or_default();
    server::run(Settings { data: Some(folder), scripts, memory: memory.settings(), ..plain_settings(name) }, |_| {
        tracing::info!("queue manager {name} started as process {}", std::process::id());
        let _unread = writeln!(io::stdout(), "ready");
        // Programs that it starts must not inherit a pipe that nobody reads.
        let _unchanged = rustix::stdio::dup2_stdout(io::stderr());
    })
}

#[derive(Debug, clap::Args)]
pub struct End {
    #[arg(value_name = "QM")]
    name: String,
    /// End once applications have disconnected, and return at once. This is the default
    #[arg(short = 'c', group = "manner")]
    _controlled: bool,
    /// Like -c, and return when it has ended
    #[arg(short = 'w', group = "manner")]
    waits: bool,
    /// End now, backing out what applications have not committed
    #[arg(short = 'i', visible_short_alias = 'p', group = "manner")]
    is_immediate: bool,
    /// How long -c and -w wait for applications before they act as -i
    #[arg(short = 't', long = "tp", value_name = "SECONDS", default_value_t = 30)]
    patience_seconds: u32,
    /// Let reconnectable clients reconnect, as they always may
    #[arg(short = 'r')]
    _reconnects: bool,
    #[command(flatten)]
    voice: Voice,
}

pub fn end(End { name, waits, is_immediate, patience_seconds, voice, .. }: End) -> anyhow::Result<()> {
    let target = Target::existing(Some(&name), NO_SUCH_QUEUE_MANAGER)?;
    let (_, watch) = target.ask(Request::End { patience_seconds: if is_immediate { 0 } else { patience_seconds } })?;
    if is_immediate {
        voice.say(format_args!("Quaymaster queue manager '{name}' ending."));
    } else if waits {
        voice.say(format_args!("Waiting for queue manager '{name}' to end."));
    } else {
        let text = "Quiesce request accepted. The queue manager will stop when all outstanding work\nis complete.";
        voice.say(format_args!("{text}"));
        return Ok(());
    }
    watch.await_end()?;
    voice.say(format_args!("Quaymaster queue manager '{name}' ended."));
    Ok(())
}
