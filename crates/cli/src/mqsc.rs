//! `quaymaster mqsc`

mod editor;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use admin::mqsc::{self, Check, DumpOptions, Script, Statement, print_summary};
use anyhow::Context;
use encoding_rs_io::DecodeReaderBytesBuilder;
use server::admin_socket::{Session, Verdict};

use crate::run::Identity;

/// The exit codes of `runmqsc`.
const SOME_FAILED: u8 = 10;
pub const NOT_RUN: u8 = 20;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    identity: Identity,
    /// The script [default: standard input]
    file: Option<PathBuf>,
    /// Only check the script, and list what would be stored but not acted on; needs no queue manager
    #[arg(long)]
    check: bool,
    /// Print the MQSC that makes every object and record again
    #[arg(long, conflicts_with_all = ["file", "check"])]
    dump: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let file = arguments.file.as_deref();
    if arguments.check {
        return check(file);
    }
    let folder = arguments.identity.folder()?;
    if arguments.dump {
        return dump(&folder, &DumpOptions::default()).map(|()| ExitCode::SUCCESS);
    }
    run_script(&folder, file, Echo::On)
}

fn connect(folder: &Path) -> anyhow::Result<(Session, String)> {
    let unreachable = || {
        let otherwise = || "start it, or give its folder with --data".to_owned();
        let remedy = crate::replicas::where_to_ask(folder).unwrap_or_else(otherwise);
        format!("cannot reach a queue manager in {}; {remedy}", folder.display())
    };
    let (session, greeting) = Session::connect(folder).with_context(unreachable)?;
    Ok((session, greeting.queue_manager))
}

/// Prints the configuration of the queue manager in `folder`.
pub fn dump(folder: &Path, options: &DumpOptions) -> anyhow::Result<()> {
    Ok(connect(folder)?.0.dump(options, &mut io::stdout().lock())?)
}

/// Reads a script, or standard input, and gives `each` the statements that are ready whenever reading might wait.
fn read(file: Option<&Path>, mut each: impl FnMut(&[Statement]) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let unreadable = || format!("cannot read {}", file.unwrap_or(Path::new("standard input")).display());
    let bytes: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).with_context(unreadable)?),
        None => Box::new(io::stdin()),
    };
    let mut input = BufReader::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes),
    );
    let (mut script, mut line) = (Script::default(), String::new());
    loop {
        line.clear();
        let is_over = input.read_line(&mut line).with_context(unreadable)? == 0;
        script.push_line(&line);
        if is_over {
            script.finish();
        }
        if !input.buffer().contains(&b'\n') && (hand_over(&mut script, &mut each)? || is_over) {
            return Ok(());
        }
    }
}

/// Returns whether an END was among the statements.
fn hand_over(script: &mut Script, each: &mut impl FnMut(&[Statement]) -> anyhow::Result<()>) -> anyhow::Result<bool> {
    let statements: Vec<_> = script.collect();
    let end = statements.iter().position(Statement::is_end);
    each(&statements[..end.unwrap_or(statements.len())])?;
    Ok(end.is_some())
}

/// Whether the report repeats each command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Echo {
    On,
    Off,
}

/// Runs a script, or standard input, as `runmqsc` does.
pub fn run_script(folder: &Path, file: Option<&Path>, echo: Echo) -> anyhow::Result<ExitCode> {
    let (mut session, queue_manager) = connect(folder)?;
    let mut out = BufWriter::new(io::stdout());
    writeln!(out, "Starting MQSC for queue manager {queue_manager}.\n")?;
    out.flush()?;
    let (name, mut verdicts) = (file.map(|path| path.display().to_string()), Vec::new());
    let is_typed = file.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal();
    let run_all = |statements: &[Statement]| {
        session.run_all(name.as_deref(), statements, |statement, outcome| {
            verdicts.push(outcome.verdict);
            if echo == Echo::On {
                writeln!(out, "{:6} : {}", verdicts.len(), statement.text.replace(char::is_control, " "))?;
            }
            write!(out, "{}", outcome.text)
        })?;
        Ok(out.flush()?)
    };
    if is_typed { editor::read(folder, run_all) } else { read(file, run_all) }?;
    let count = |wanted| verdicts.iter().filter(|verdict| **verdict == wanted).count();
    write!(out, "{}", print_summary(verdicts.len(), count(Verdict::SyntaxError), count(Verdict::Failed)))?;
    out.flush()?;
    Ok(if count(Verdict::Done) == verdicts.len() { ExitCode::SUCCESS } else { ExitCode::from(SOME_FAILED) })
}

/// Parses a script, or standard input, and runs nothing.
pub fn check(file: Option<&Path>) -> anyhow::Result<ExitCode> {
    let name = file.unwrap_or(Path::new("standard input")).display();
    let (mut out, mut check, mut count, mut errors) = (io::stdout().lock(), Check::default(), 0, 0);
    read(file, |statements| {
        for Statement { line, text } in statements {
            count += 1;
            if let Err(problem) =
                mqsc::parse(text).map_err(|error| error.to_string()).and_then(|command| check.add(*line, &command))
            {
                errors += 1;
                writeln!(out, "{name}, line {line}, {problem}")?;
            }
        }
        Ok(())
    })?;
    for (line, finding) in check.findings() {
        writeln!(out, "{name}, line {line}, note: {finding}")?;
    }
    print_summary(count, errors, 0).lines().take(2).try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::from(SOME_FAILED) })
}
