//! The log's two formats.

use tracing_subscriber::fmt::MakeWriter;

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Basic,
    /// One object a line
    Json,
}

pub fn start(format: Format, writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let builder = tracing_subscriber::fmt().with_writer(writer).with_target(false).log_internal_errors(false);
    match format {
        Format::Basic => builder.init(),
        Format::Json => builder.json().flatten_event(true).init(),
    }
}
