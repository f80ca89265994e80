//! `dmpmqmsg`: copies or moves messages between queues and files.

mod fields;
mod file;
mod filter;
mod read;
mod transfer;
mod write;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, bail, ensure};
use client::{Connection, Context, Locator, OpenOptions, PutOptions};
use indicatif::ProgressBar;

use self::file::{IfExists, InputFile, OutputFile};
use self::filter::Filter;
use self::transfer::{Counts, Destination, Source, Tally, Transfer};
use self::write::Layout;
use super::failure::NAME_ERROR;
use super::target::Target;
use crate::{remote, streams};

/// `MQIA_CURRENT_Q_DEPTH`
const DEPTH_SELECTOR: i32 = 3;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The queue manager. A second is that of -o [default: the default queue manager]
    #[arg(short = 'm', value_name = "QM")]
    queue_managers: Vec<String>,
    /// Copy from this queue
    #[arg(short = 'i', value_name = "QUEUE", conflicts_with = "move_from")]
    copy_from: Option<String>,
    /// Move from this queue
    #[arg(short = 'I', value_name = "QUEUE")]
    move_from: Option<String>,
    /// Put on this queue
    #[arg(short = 'o', value_name = "QUEUE")]
    to: Option<String>,
    /// The file to read, or to write; give both to go from file to file. "stdout" is standard output
    #[arg(short = 'f', value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Like -f, and overwrite the file if it exists
    #[arg(short = 'F', value_name = "FILE")]
    forced_file: Option<PathBuf>,
    /// a adds to the end of the file; b, for binary, is always so
    #[arg(short = 'a', value_name = "MODE", value_parser = ["a", "b", "ab", "ba"])]
    file_mode: Option<String>,
    /// The file's layout: a text column, A or p strings, c context as characters, H no header, i index,
    /// N no descriptor, wN bytes in a line
    #[arg(short = 'd', value_name = "LETTERS")]
    layout: Vec<String>,
    /// The context to put with: A or a keeps all, I or i keeps the identity, d is this program's, n is none
    #[arg(short = 'C', value_name = "LETTER", default_value = "A", value_parser = parse_context)]
    context: Context,
    /// Connect over the channel in $MQSERVER, which is CHANNEL/TCP/HOST(PORT), or in a channel table
    #[arg(short = 'c')]
    is_client: bool,
    /// With -c, log in as this user, with the password in $QUAYMASTER_PASSWORD
    #[arg(short = 'u', value_name = "USER", requires = "is_client")]
    user: Option<String>,
    /// Messages in each unit of work
    #[arg(short = 't', value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    batch_messages: u64,
    /// Wait this long for each further message
    #[arg(short = 'w', value_name = "SECONDS", default_value_t = 0)]
    wait_seconds: u32,
    /// Print no summary
    #[arg(short = 'q')]
    is_quiet: bool,
    #[command(flatten)]
    filter: Filter,
}

fn parse_context(letter: &str) -> Result<Context, &'static str> {
    match letter {
        "A" | "a" => Ok(Context::KeepAll),
        "I" | "i" => Ok(Context::KeepIdentity),
        "d" => Ok(Context::Default),
        "n" => Ok(Context::None),
        _ => Err("choose from A, a, I, i, d and n"),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum End<'a> {
    Queue(&'a str),
    File(&'a Path),
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (from, to) = arguments.ends()?;
    let mut connections = arguments.connect(from, to)?;
    let outcome = arguments.transfer(from, to, &mut connections);
    // What is to be kept has been committed, and a connection that breaks is backed out anyway.
    for mut connection in connections {
        let _broken = connection.back_out().and_then(|()| connection.disconnect());
    }
    outcome
}

impl Arguments {
    fn ends(&self) -> anyhow::Result<(End<'_>, End<'_>)> {
        let files = self.files.iter().chain(&self.forced_file);
        let has_insert = files.clone().any(|path| path.to_string_lossy().contains('%'));
        ensure!(!has_insert, "% inserts in file names are not implemented; give a plain name");
        let source = self.copy_from.as_deref().or(self.move_from.as_deref()).map(End::Queue);
        let files = files.map(|path| End::File(path));
        let ends: Vec<_> = source.into_iter().chain(files).chain(self.to.as_deref().map(End::Queue)).collect();
        match ends[..] {
            [End::File(from), End::File(to)] if same_file(from, to) => bail!("give two different files"),
            [from, to] => Ok((from, to)),
            _ => bail!("give one source (-i, -I or -f) and one destination (-o or -f); -f /dev/null discards"),
        }
    }

    fn connect(&self, from: End, to: End) -> anyhow::Result<Vec<Connection>> {
        let queues = [from, to].iter().filter(|end| matches!(end, End::Queue(_))).count();
        ensure!(self.queue_managers.len() <= queues.max(1), "give -m at most once for each queue");
        let mut names: Vec<_> = self.queue_managers.iter().map(|name| Some(name.as_str())).collect();
        names.dedup();
        names.resize(names.len().max(1).min(queues), None);
        ensure!(from != to || names.len() == 2, "the source and the destination are the same queue");
        names.into_iter().map(|name| self.connect_to(name)).collect()
    }

    fn connect_to(&self, name: Option<&str>) -> anyhow::Result<Connection> {
        if self.is_client {
            let usage = "-c needs MQSERVER, as in MQSERVER='DEV.APP.SVRCONN/TCP/localhost(1414)', or a channel table";
            let locator = Locator::from_environment()?.context(usage)?.queue_manager(name.unwrap_or_default());
            let Some(user) = &self.user else { return Ok(locator.connect(|options| options)?) };
            let password = remote::password()?;
            return Ok(locator.connect(|options| options.credentials(user, &password))?);
        }
        let target = Target::existing(name, NAME_ERROR)?;
        target.require_running().and_then(|()| target.home.connect(target.name))
    }

    fn transfer(&self, from: End, to: End, connections: &mut [Connection]) -> anyhow::Result<()> {
        let layout = Layout::parse(&self.layout.concat()).map_err(anyhow::Error::msg)?;
        // The source comes first, so that a mistake in its name overwrites no file.
        let source = self.open_source(from, connections)?;
        let header = match from {
            End::Queue(name) => format!("* Qmgr  = {}\n* Queue = {name}\n", connections[0].queue_manager()),
            End::File(_) => String::new(),
        };
        let destination = match to {
            End::File(path) => Destination::File(OutputFile::create(path, self.if_exists(), layout, &header)?),
            End::Queue(name) => {
                let connection = connections.last_mut().expect("each queue has one");
                let queue = connection.open(name, &OpenOptions::new().put_with_context(self.context))?;
                Destination::Queue {
                    queue,
                    options: PutOptions::new().syncpoint().keep_message_id().context(self.context),
                }
            }
        };
        let bar = match depth(&source, connections) {
            Some(depth) if to != End::File(Path::new("stdout")) => streams::progress_bar("Unloading", depth),
            _ => ProgressBar::hidden(),
        };
        let (counts, settled, filter, batch_messages) =
            (Counts::default(), Counts::default(), &self.filter, self.batch_messages);
        let mut transfer = Transfer {
            connections,
            source,
            destination,
            filter,
            batch_messages,
            bar,
            counts,
            settled,
            is_committing: false,
        };
        transfer.run().with_context(|| transfer.account())?;
        let Transfer { connections, source, counts, bar, .. } = transfer;
        let depth = depth(&source, connections);
        drop((source, bar));
        Ok(self.report(from, to, counts, depth)?)
    }

    fn open_source(&self, from: End, connections: &mut [Connection]) -> anyhow::Result<Source> {
        let name = match from {
            End::File(path) => return Ok(Source::File(InputFile::open(path)?)),
            End::Queue(name) => name,
        };
        let (takes, options) = (self.move_from.is_some(), OpenOptions::new().browse().inquire());
        let queue = connections[0].open(name, &if takes { options.get() } else { options })?;
        Ok(Source::Queue { queue, takes, wait: Duration::from_secs(self.wait_seconds.into()) })
    }

    fn if_exists(&self) -> IfExists {
        match (&self.file_mode, &self.forced_file) {
            (Some(mode), _) if mode.contains('a') => IfExists::Append,
            (_, Some(_)) => IfExists::Overwrite,
            _ => IfExists::Refuse,
        }
    }

    fn report(&self, from: End, to: End, Counts { read, written }: Counts, depth: Option<u64>) -> io::Result<()> {
        let mut err = io::stderr().lock();
        for (title, end, Tally { messages, bytes }) in [("Read", from, read), ("Written", to, written)] {
            if !self.is_quiet {
                let files = u8::from(matches!(end, End::File(_)));
                writeln!(err, "{title:7} - Files:{files:4}  Messages:{messages:6}  Bytes:{bytes:10}")?;
            }
        }
        let left = if self.move_from.is_some() { read.messages - written.messages } else { read.messages };
        if let Some(unseen @ 1..) = depth.map(|depth| depth.saturating_sub(left))
            && read.messages < self.filter.last_index()
        {
            writeln!(err, "{unseen} more on the queue could not be read: they are uncommitted, delayed or new")?;
        }
        Ok(())
    }
}

/// An alias has none.
fn depth(source: &Source, connections: &mut [Connection]) -> Option<u64> {
    let Source::Queue { queue, .. } = source else { return None };
    connections[0].inquire_integer(queue, DEPTH_SELECTOR).ok()?.try_into().ok()
}

fn same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
