//! `replier schema`, `decode` and `encode`: the formats, tried on files with no queue manager.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::{Args, Subcommand, ValueEnum};
use mapping::{MAX_ANSWER_BYTES, Mapping};
use mqi::descriptor::format;
use mqi::{Format, MAX_MESSAGE_BYTES, Message, MessageDescriptor};

use crate::streams;

/// What an MQRFH2 starts with, in ASCII and in EBCDIC.
const RFH2_TAGS: [&[u8]; 2] = [b"RFH ", b"\xd9\xc6\xc8\x40"];

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print the XML schemas of requests and of answers
    Schema {
        /// The replier's TOML file
        config: PathBuf,
        /// Print only one
        side: Option<Side>,
    },
    /// Print the document that a request's data becomes
    Decode(Decode),
    /// Print the data of the reply that an answer becomes
    Encode(Encode),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Side {
    /// What the logic receives
    #[value(alias = "output")]
    Request,
    /// What it answers
    #[value(alias = "input")]
    Reply,
}

#[derive(Debug, Args)]
pub struct Decode {
    /// The replier's TOML file
    config: PathBuf,
    /// The message's data, without its descriptor [default: standard input]
    file: Option<PathBuf>,
    /// The descriptor's CCSID
    #[arg(long, default_value_t = 819)]
    ccsid: i32,
    /// The descriptor's Encoding
    #[arg(long, default_value_t = 273)]
    encoding: i32,
    /// The descriptor's Format [default: MQHRF2 if the data starts with that header]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Debug, Args)]
pub struct Encode {
    /// The replier's TOML file
    config: PathBuf,
    /// The answer [default: standard input]
    file: Option<PathBuf>,
    /// Print the data in hexadecimal
    #[arg(long)]
    hex: bool,
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    let output = match command {
        Command::Schema { config, side } => schemas(&load(config)?, *side)?.into_bytes(),
        Command::Decode(arguments) => decode(arguments)?.into_bytes(),
        Command::Encode(arguments) => encode(arguments)?,
    };
    streams::standard_output(false)?.write_all(&output).context("cannot write to standard output")
}

fn load(config: &Path) -> anyhow::Result<Mapping> {
    replier::Config::load(config)?.mapping().with_context(|| config.display().to_string())
}

fn read(path: Option<&Path>, limit: usize) -> anyhow::Result<Vec<u8>> {
    let name = path.map_or("standard input".into(), |path| format!("{path:?}"));
    let (file, mut bytes) = (path.map_or_else(streams::standard_input, File::open), Vec::new());
    file.and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() <= limit, "{name} is longer than the limit of {limit} bytes");
    Ok(bytes)
}

fn schemas(mapping: &Mapping, side: Option<Side>) -> anyhow::Result<String> {
    let both = [(Side::Request, mapping.request_schema()), (Side::Reply, mapping.reply_schema())];
    let wanted = both.into_iter().filter(|(each, _)| side.is_none_or(|side| side == *each));
    let text: String = wanted.filter_map(|(_, schema)| schema).collect();
    if text.is_empty() {
        bail!("only XML has a schema; set output = \"XML\" in [request], or text_type = \"XML Text\" in [reply]");
    }
    Ok(text)
}

fn decode(arguments: &Decode) -> anyhow::Result<String> {
    let (mapping, data) = (load(&arguments.config)?, read(arguments.file.as_deref(), MAX_MESSAGE_BYTES)?);
    let usual = if RFH2_TAGS.iter().any(|tag| data.starts_with(tag)) { format::RFH2 } else { format::NONE };
    let (ccsid, encoding, format) = (arguments.ccsid, arguments.encoding, arguments.format.unwrap_or(usual));
    let descriptor = MessageDescriptor { ccsid, encoding, format, ..MessageDescriptor::default() };
    let document = mapping.decode(&Message { descriptor, data: data.into() })?;
    document.properties.iter().try_for_each(|(name, value)| show_header(name, value))?;
    Ok(if document.syntax == mapping::Syntax::Text { document.text } else { document.text + "\n" })
}

fn encode(arguments: &Encode) -> anyhow::Result<Vec<u8>> {
    let (mapping, answer) = (load(&arguments.config)?, read(arguments.file.as_deref(), MAX_ANSWER_BYTES)?);
    let reply = mapping.encode(&answer, None, MessageDescriptor::default())?;
    reply.telling_headers().try_for_each(|(name, value)| show_header(name, &value))?;
    let data = reply.message.data;
    Ok(if arguments.hex { (hex::encode_upper(data) + "\n").into_bytes() } else { data.into() })
}

fn show_header(name: &str, value: &str) -> std::io::Result<()> {
    writeln!(std::io::stderr(), "{name}: {value}")
}
