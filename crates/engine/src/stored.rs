//! The log's live records as a restart takes them, never all in memory at once.

use log::{Disk, Log};
use qmgr::{BodyId, Stored};

use crate::{OpenError, format};

fn decode(key: log::Key, value: &[u8]) -> Result<Stored, OpenError> {
    format::read_stored(key, value).map_err(|cause| OpenError::Record { key, cause })
}

pub(crate) fn records<D: Disk>(log: &Log<D>) -> impl Iterator<Item = Result<Stored, OpenError>> {
    let in_key_order = |range| {
        let reader = log.reader();
        log.keys(range).map(move |key| match format::is_body(key) {
            true => Ok(Stored::Body(BodyId(format::serial(key)))),
            false => decode(key, &reader.read(key)?.unwrap_or_default()),
        })
    };
    let messages =
        log.scan(format::MESSAGES, decode).flat_map(|segment| segment.unwrap_or_else(|error| vec![Err(error.into())]));
    in_key_order(format::BEFORE_MESSAGES).chain(messages).chain(in_key_order(format::AFTER_MESSAGES))
}
