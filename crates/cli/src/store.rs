//! `quaymaster store` and `quaymaster backup`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use server::copies::{self, Findings, Named, Salvage};

use crate::run::Identity;

/// The exit code when damage was found.
const DAMAGED: u8 = 3;
/// In the new folder. It names each message, of which there may be millions.
const LIST_FILE: &str = "salvage.txt";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Check every record of a stopped queue manager, and change nothing
    Verify(Identity),
    /// Rescue what is readable into a new data folder, and leave the old one as it is
    Salvage(Copying),
}

#[derive(Debug, clap::Args)]
pub struct Copying {
    /// The new data folder, which must not exist
    #[arg(value_name = "NEW_DIR")]
    to: PathBuf,
    #[command(flatten)]
    identity: Identity,
}

pub fn back_up(Copying { to, identity }: &Copying) -> anyhow::Result<()> {
    copies::back_up(&identity.folder()?, to)?;
    Ok(writeln!(io::stdout(), "Backed up to {}", to.display())?)
}

pub fn run(command: &Command) -> anyhow::Result<ExitCode> {
    let (identity, to) = match command {
        Command::Verify(identity) => (identity, None),
        Command::Salvage(Copying { to, identity }) => (identity, Some(to.as_path())),
    };
    let (salvage, out) = (copies::assess(&identity.folder()?, to)?, &mut io::stdout().lock());
    report(&salvage, out)?;
    match to {
        Some(to) => {
            let list = to.join(LIST_FILE);
            write_list(&salvage, &list).with_context(|| format!("cannot write {}", list.display()))?;
            writeln!(out, "Salvaged into {}. {LIST_FILE} there has this report, with each MsgId.", to.display())?;
        }
        None if salvage.is_sound() => writeln!(out, "The store is sound.")?,
        None => {
            writeln!(out, "The store is damaged. Restore a backup, or run: quaymaster store salvage NEW_DIR")?;
            return Ok(ExitCode::from(DAMAGED));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn report(Salvage { survey, findings, .. }: &Salvage, out: &mut impl Write) -> io::Result<()> {
    let Findings { kept, lost, repeatable, stale_branches, damaged_records, stand_ins, unclaimed } = findings;
    writeln!(out, "Segments read: {}. Readable messages: {}.", survey.segments, kept.values().sum::<u64>())?;
    survey.torn_write.iter().try_for_each(|torn| writeln!(out, "Note: log/{torn}, and was never acknowledged"))?;
    survey.flaws.iter().try_for_each(|flaw| writeln!(out, "Damage: log/{flaw}"))?;
    if survey.has_gap() {
        writeln!(
            out,
            "Lost: a part of the log, with any puts, commits, definitions and security rules that were in it"
        )?;
    }
    if *damaged_records > 0 {
        writeln!(out, "Lost: the last change to definitions, XA branches or channels' status: {damaged_records}")?;
    }
    for (label, messages) in [("Lost", lost), ("May be delivered again", repeatable)] {
        let mut queues: Vec<_> = messages.iter().map(|message| message.queue).collect();
        queues.sort();
        for same in queues.chunk_by(PartialEq::eq) {
            writeln!(out, "{label}: messages on {}: {}", same[0], same.len())?;
        }
    }
    stale_branches.iter().try_for_each(|xid| writeln!(out, "In doubt, and may have ended: XA branch {xid}"))?;
    let count = |queue| kept.get(queue).copied().unwrap_or(0);
    for queue in stand_ins {
        writeln!(out, "Salvaged to {queue}: messages whose queue's definition is lost: {}", count(queue))?;
    }
    unclaimed.iter().try_for_each(|queue| {
        writeln!(out, "Salvaged to {queue}: messages with no queue or MsgId, perhaps never committed: {}", count(queue))
    })
}

fn write_list(salvage: &Salvage, path: &Path) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    report(salvage, &mut out)?;
    for (label, messages) in [("lost", &salvage.findings.lost), ("again", &salvage.findings.repeatable)] {
        for Named { queue, message_id } in messages {
            writeln!(out, "{label} {queue} {}", hex::encode_upper(message_id.0))?;
        }
    }
    out.into_inner()?.sync_all()
}
