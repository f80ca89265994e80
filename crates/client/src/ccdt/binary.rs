//! The binary form of a table, which IBM does not document.
//!
//! After the tag come little-endian records, and then a zero. A record starts with five words: its length, the length
//! of its content (0 once it is deleted), a spare, and two links. The content is an MQCD with 32-bit pointers, a
//! trailer, six lists of exits and their data, and the peer name.

use mqi::codec::{ByteOrder, Malformed, Reader};
use mqi::connection_name::TCP;

use super::{ChannelDefinition, ExitDefinition, Reconnect, parse_connection_names};

pub(super) const TAG: &[u8] = b"AMQR";
const RECORD_HEADER_BYTES: usize = 20;
const TRAILER_BYTES: usize = 132;
const END_OF_LIST: char = '\x01';
const BETWEEN_ITEMS: char = '\x02';
const CLIENT_CONNECTION: i32 = 6;
/// The version of MQSeries 5.1, which brought the trailer.
const OLDEST_VERSION: i32 = 6;

/// Offsets in an MQCD.
mod at {
    pub const VERSION: usize = 20;
    pub const CHANNEL_TYPE: usize = 24;
    pub const TRANSPORT: usize = 28;
    pub const QUEUE_MANAGER: usize = 96;
    pub const SECURITY_EXIT: usize = 328;
    pub const SECURITY_DATA: usize = 856;
    pub const CONNECTION_NAME: usize = 1024;
    pub const LENGTH: usize = 1492;
    pub const CIPHER_SPEC: usize = 1648;
    pub const PEER_NAME_LENGTH: usize = 1684;
    pub const WEIGHT: usize = 1856;
    pub const AFFINITY: usize = 1860;
    pub const RECONNECT: usize = 1872;
    pub const CERTIFICATE_LABEL: usize = 1876;
}

fn damaged(_: Malformed) -> String {
    "it is cut short or damaged; copy it again, as a binary file".to_owned()
}

pub(super) fn parse(records: &[u8]) -> Result<Vec<ChannelDefinition>, String> {
    let (mut input, mut channels) = (Reader::new(records, ByteOrder::Little), Vec::new());
    while let Some(content) = next_content(&mut input).map_err(damaged)? {
        if !content.is_empty() {
            channels.extend(define(content)?);
        }
    }
    channels.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(channels)
}

fn next_content<'a>(input: &mut Reader<'a>) -> Result<Option<&'a [u8]>, Malformed> {
    let length = input.size()?;
    if length == 0 {
        return Ok(None);
    }
    let mut record = Reader::new(input.take(length.saturating_sub(4))?, ByteOrder::Little);
    let content_length = record.size()?;
    record.at(RECORD_HEADER_BYTES - 4)?.take(content_length).map(Some)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).split('\0').next().unwrap_or_default().trim().to_owned()
}

/// An MQCD. The fields of later versions than its own read as zero or as empty.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn number(&self, at: usize) -> i32 {
        self.0.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |word| i32::from_le_bytes(*word))
    }

    fn text(&self, at: usize, length: usize) -> String {
        text(self.0.get(at..at + length).unwrap_or_default())
    }
}

fn exits(names: &str, data: &str) -> Vec<ExitDefinition> {
    let data = data.split(BETWEEN_ITEMS).chain(std::iter::repeat(""));
    (names.split(BETWEEN_ITEMS).zip(data))
        .map(|(name, data)| ExitDefinition { name: name.trim().to_owned(), user_data: data.trim_end().to_owned() })
        .filter(|exit| !exit.name.is_empty())
        .collect()
}

fn define(content: &[u8]) -> Result<Option<ChannelDefinition>, String> {
    let start = Fields(content);
    let name = start.text(0, 20);
    if start.number(at::VERSION) < OLDEST_VERSION || start.number(at::CHANNEL_TYPE) != CLIENT_CONNECTION {
        return Err(format!("{name:?} is no client connection of MQSeries 5.1 or later; make the table again"));
    }
    if start.number(at::TRANSPORT) != TCP {
        return Ok(None);
    }
    let mut input = Reader::new(content, ByteOrder::Little);
    let fields = Fields(input.take(start.number(at::LENGTH) as usize).map_err(damaged)?);
    let lists_length = Fields(input.take(TRAILER_BYTES).map_err(damaged)?).number(8);
    let lists = String::from_utf8_lossy(input.take(lists_length as usize).map_err(damaged)?);
    // The first two are message exits, which a client does not have.
    let list = |index| lists.split(END_OF_LIST).nth(index).unwrap_or_default();
    Ok(Some(ChannelDefinition {
        queue_manager: fields.text(at::QUEUE_MANAGER, 48),
        addresses: parse_connection_names(&fields.text(at::CONNECTION_NAME, 264))
            .map_err(|why| format!("channel {name:?}: {why}"))?,
        weight: fields.number(at::WEIGHT).clamp(0, 99) as u8,
        has_affinity: fields.number(at::AFFINITY) != 0,
        reconnect: Reconnect::of_number(fields.number(at::RECONNECT)),
        cipher_spec: fields.text(at::CIPHER_SPEC, 32),
        peer_name: text(input.take(fields.number(at::PEER_NAME_LENGTH) as usize).map_err(damaged)?),
        certificate_label: fields.text(at::CERTIFICATE_LABEL, 64),
        security_exit: exits(&fields.text(at::SECURITY_EXIT, 128), &fields.text(at::SECURITY_DATA, 32)).pop(),
        send_exits: exits(list(2), list(3)),
        receive_exits: exits(list(4), list(5)),
        name,
    }))
}
