//! The log's two formats.

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Basic,
    /// One object a line
    Json,
}

pub fn start(format: Format, writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let builder = tracing_subscriber::fmt().with_writer(writer).with_target(false).log_internal_errors(false);
    // What an operator needs to know of consensus, the replica says in its own words.
    let filter = Targets::new().with_default(LevelFilter::INFO).with_target("openraft", LevelFilter::OFF);
    match format {
        Format::Basic => builder.finish().with(filter).init(),
        Format::Json => builder.json().flatten_event(true).finish().with(filter).init(),
    }
}
