//! `dspmq`

mod native_ha;

use std::io::{self, Write};
use std::time::SystemTime;

use mqi::Timestamp;
use replica::Group;
use server::control::Status;

use super::failure::NAME_ERROR;
use super::target::Target;
use crate::home::Home;

/// Where the second column starts.
const NAME_WIDTH: usize = 58;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Column {
    Status,
    Default,
    Standby,
    Installation,
    Nativeha,
    All,
}

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Only this queue manager
    #[arg(short = 'm', value_name = "QM")]
    name: Option<String>,
    /// What to show; may be repeated [default: status]
    #[arg(short = 'o', value_name = "WHAT", ignore_case = true)]
    columns: Vec<Column>,
    /// The same as -o status
    #[arg(short = 's')]
    shows_status: bool,
    /// Add a line for each instance
    #[arg(short = 'x')]
    lists_instances: bool,
    /// Only those that have not ended
    #[arg(short = 'a')]
    only_active: bool,
    /// Give values in capitals, for programs to read
    #[arg(short = 'n')]
    in_capitals: bool,
}

pub fn words(status: Status) -> &'static str {
    match status {
        Status::Starting => "Starting",
        Status::Running => "Running",
        Status::Replica => "Replica",
        Status::Quiescing => "Quiescing",
        Status::Ending => "Ending immediately",
        Status::EndedNormally => "Ended normally",
        Status::EndedUnexpectedly => "Ended unexpectedly",
    }
}

pub fn line(target: &Target, fields: &[String]) -> String {
    format!("{:NAME_WIDTH$}{}", format!("QMNAME({})", target.name), fields.join(" "))
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let names = match &arguments.name {
        Some(name) => vec![name.clone()],
        None => Home::find()?.queue_managers()?.iter().map(|name| name.to_text()).collect(),
    };
    for name in names {
        let target = Target::existing(Some(&name), NAME_ERROR)?;
        let status = target.status()?;
        if !(arguments.only_active && status.has_ended()) {
            let group = if arguments.shows(Column::Nativeha) { target.group()? } else { None };
            writeln!(io::stdout(), "{}", line(&target, &arguments.fields(&target, status, group.as_ref())?))?;
            if arguments.lists_instances {
                arguments
                    .instances(status, group.as_ref())?
                    .iter()
                    .try_for_each(|line| writeln!(io::stdout(), "{line}"))?;
            }
        }
    }
    Ok(())
}

impl Arguments {
    fn shows(&self, column: Column) -> bool {
        self.columns.contains(&column) || self.columns.contains(&Column::All)
    }

    fn spell(&self, value: &str) -> String {
        if self.in_capitals { value.to_uppercase() } else { value.to_owned() }
    }

    fn instances(&self, status: Status, group: Option<&Group>) -> anyhow::Result<Vec<String>> {
        let now = Timestamp(SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64);
        let (spell, system) = (|value: &str| self.spell(value), rustix::system::uname());
        Ok(match group {
            Some(group) => group.members.iter().map(|member| native_ha::instance(group, member, now, &spell)).collect(),
            None if status == Status::Running => {
                vec![format!("    INSTANCE({}) MODE({})", system.nodename().to_string_lossy(), spell("Active"))]
            }
            None => Vec::new(),
        })
    }

    fn fields(&self, target: &Target, status: Status, group: Option<&Group>) -> anyhow::Result<Vec<String>> {
        let (shows, spell) = (|column| self.shows(column), |value: &str| self.spell(value));
        let mut fields = Vec::new();
        if shows(Column::Status) || self.shows_status || self.columns.is_empty() {
            fields.push(format!("STATUS({})", spell(words(status))));
        }
        if shows(Column::Default) {
            let is_default = target.home.default_name()? == Some(target.name);
            fields.push(format!("DEFAULT({})", spell(if is_default { "yes" } else { "no" })));
        }
        if shows(Column::Standby) {
            let standby = if status.has_ended() { "Not applicable" } else { "Not permitted" };
            fields.push(format!("STANDBY({})", spell(standby)));
        }
        if shows(Column::Installation) {
            let (path, version) = (super::version::installation_path()?, env!("CARGO_PKG_VERSION"));
            fields.push(format!("INSTNAME(Quaymaster) INSTPATH({path}) INSTVER({version})"));
        }
        if shows(Column::Nativeha) {
            let absent = || native_ha::without_group(status, &spell);
            fields.push(group.map_or_else(absent, |group| native_ha::summary(group, &spell)));
        }
        Ok(fields)
    }
}
