//! `quaymaster why`

use std::io::{self, Write};

use anyhow::{Context, bail};
use mqi::Timestamp;
use server::control::{self, Denial, Request, Response};

use crate::run::Identity;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Only the refusals that hold this text, such as a user, a channel or an address
    text: Option<String>,
    /// How many of the latest to print
    #[arg(long, value_name = "N", default_value_t = 20)]
    last: usize,
    #[command(flatten)]
    identity: Identity,
}

pub fn run(Arguments { text, last, identity }: Arguments) -> anyhow::Result<()> {
    let folder = identity.folder()?;
    let asked = control::ask(&folder, Request::ListDenials);
    let Response::Denials(mut denials) = asked.with_context(|| format!("cannot ask in {}", folder.display()))?.0 else {
        let otherwise = || "give its --name or --data, or read its log".to_owned();
        let remedy = crate::replicas::where_to_ask(&folder).unwrap_or_else(otherwise);
        bail!("no queue manager is running in {}; {remedy}", folder.display());
    };
    denials.retain(|denial| text.as_ref().is_none_or(|text| denial.line.to_lowercase().contains(&text.to_lowercase())));
    if denials.is_empty() {
        writeln!(io::stderr(), "There is no recent refusal{}.", if text.is_some() { " with that text" } else { "" })?;
    }
    for Denial { last_ms, count, line } in &denials[denials.len().saturating_sub(last)..] {
        let (at, repeats) = (Timestamp(*last_ms), if *count > 1 { format!(" ({count} times)") } else { String::new() });
        writeln!(io::stdout(), "{}T{}Z{repeats} {line}", at.date(), at.time().replace('.', ":"))?;
    }
    Ok(())
}
