//! `quaymaster replica`

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use replica::{Group, Member, Role};
use server::control::{self, Request, Response, Status};

use crate::run::Identity;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show each node's role and backlog; succeed if this node is in sync with a leader
    Status(Identity),
    /// Make the leader hand over to another node; run it on the leader
    SwitchOver {
        /// The node that is to lead [default: one that is in sync]
        #[arg(value_name = "NODE")]
        to: Option<String>,
        #[command(flatten)]
        identity: Identity,
    },
    /// Turn a stopped replica's data into a single node's; its group must never run again
    Detach(Identity),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Status(identity) => {
            let group = group_in(&identity.folder()?)?;
            write!(io::stdout(), "{}", describe(&group))?;
            return Ok(if group.own().is_in_sync { ExitCode::SUCCESS } else { ExitCode::FAILURE });
        }
        Command::SwitchOver { to, identity } => {
            let folder = identity.folder()?;
            match ask(&folder, Request::SwitchOver(to))? {
                Response::Failed(why) => bail!(why),
                Response::Status(_) => return Err(not_running(&folder)),
                _ => writeln!(io::stdout(), "Replica {} has handed over.", group_in(&folder)?.name)?,
            }
        }
        Command::Detach(identity) => {
            let folder = identity.folder()?;
            ensure!(server::detach(&folder)?, "{} holds a single node's data already", folder.display());
            writeln!(io::stdout(), "{} now holds a single node's data. Run it without --replica.", folder.display())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// For a command that needs the leader, if `folder` is another replica's.
pub fn where_to_ask(folder: &Path) -> Option<String> {
    let group = group_in(folder).ok().filter(|group| group.own().role != Role::Active)?;
    Some(match group.leader() {
        Some(leader) => format!("this replica does not lead, so run this on {}, which does", leader.name),
        None => format!("this replica does not lead, nor does another: {}", group.obstacle.unwrap_or_default()),
    })
}

fn ask(folder: &Path, request: Request) -> anyhow::Result<Response> {
    Ok(control::ask(folder, request).with_context(|| format!("cannot ask in {}", folder.display()))?.0)
}

fn not_running(folder: &Path) -> anyhow::Error {
    anyhow::anyhow!("no replica is running in {}; give its --name or --data, or read its log", folder.display())
}

fn group_in(folder: &Path) -> anyhow::Result<Group> {
    match ask(folder, Request::Group)? {
        Response::Group(Some(group)) => Ok(group),
        Response::Group(None) => bail!("{} holds a single node; run it with --replica and --peers", folder.display()),
        Response::Status(Status::Starting) => bail!("{} is still being recovered; try again", folder.display()),
        _ => Err(not_running(folder)),
    }
}

fn describe(group: &Group) -> String {
    let cells = |member: &Member| {
        let is_in_sync = if member.is_in_sync { "yes" } else { "no" };
        let backlog = member.backlog_bytes.map_or("-".to_owned(), |bytes| bytes.to_string());
        [member.name.clone(), member.address.clone(), format!("{:?}", member.role), is_in_sync.to_owned(), backlog]
    };
    let head = ["NODE", "ADDRESS", "ROLE", "IN SYNC", "BACKLOG BYTES"].map(str::to_owned);
    let rows: Vec<_> = [head].into_iter().chain(group.members.iter().map(cells)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
    let line = |row: &[String; 5]| {
        let padded: String = row.iter().enumerate().map(|(at, cell)| format!("{cell:0$}  ", width(at))).collect();
        format!("{}\n", padded.trim_end())
    };
    let verdict = match group.leader() {
        Some(leader) => format!("{} leads, in term {}", leader.name, group.term),
        None => format!("No node serves: {}", group.obstacle.as_deref().unwrap_or_default()),
    };
    format!("{}This is {}. {verdict}.\n", rows.iter().map(line).collect::<String>(), group.name)
}
