//! Fits a message to what its getter asked for. This runs after the core has removed it, as in IBM MQ.

use bytes::Bytes;
use mqi::call::{Answer, Get, Reply};
use mqi::convert::{Target, convert};
use mqi::descriptor::ccsid;
use mqi::properties::bytes_for_handle;
use mqi::{Completion, GetOptions, Reason};

#[derive(Debug, Clone, Copy)]
pub(super) struct Presentation {
    pub descriptor_version: i32,
    buffer_length: usize,
    conversion: Option<Target>,
    accepts_truncation: bool,
    has_handle: bool,
}

impl Presentation {
    pub fn new(get: &Get, mut target: Target, channel_ccsid: u16) -> Presentation {
        if target.ccsid == ccsid::QUEUE_MANAGER {
            target.ccsid = channel_ccsid.into();
        }
        let conversion = (get.options.contains(GetOptions::CONVERT) && get.buffer_length > 0).then_some(target);
        let accepts_truncation = get.options.contains(GetOptions::ACCEPT_TRUNCATED_MSG);
        let descriptor_version = if get.needs_extension { 1 } else { 2 };
        let has_handle = get.options.contains(GetOptions::PROPERTIES_IN_HANDLE);
        Presentation {
            descriptor_version,
            buffer_length: get.buffer_length,
            conversion,
            accepts_truncation,
            has_handle,
        }
    }

    /// Converts the reply's message, if it has one. Returns the data that fits the buffer, and the whole length.
    pub fn apply(&self, reply: &mut Reply) -> (Bytes, usize) {
        let Answer::Got(got) = &mut reply.answer else { return (Bytes::new(), 0) };
        let room = self.buffer_length.saturating_add(if self.has_handle { bytes_for_handle(&got.message) } else { 0 });
        let is_truncated = got.message.data.len() > room;
        let mut full_length = got.message.data.len();
        if let Some(target) = self.conversion.filter(|_| reply.reason != Reason::TRUNCATED_MSG_FAILED) {
            match convert(&got.message, target) {
                Ok(mut converted) if is_truncated => {
                    // The reply says that the buffer is full, so a message that shrank is padded with nulls.
                    let mut data = Vec::from(converted.data);
                    data.resize(room, 0);
                    converted.data = data.into();
                    got.message = converted;
                }
                Ok(converted) if converted.data.len() <= room => {
                    (full_length, got.message) = (converted.data.len(), converted)
                }
                Ok(converted) if self.accepts_truncation => {
                    (reply.completion, reply.reason) = (Completion::Warning, Reason::TRUNCATED_MSG_ACCEPTED);
                    (full_length, got.message) = (converted.data.len(), converted)
                }
                _ if is_truncated => {}
                outcome => {
                    (reply.completion, reply.reason) =
                        (Completion::Warning, outcome.err().unwrap_or(Reason::CONVERTED_MSG_TOO_BIG))
                }
            }
        }
        let mut data = std::mem::take(&mut got.message.data);
        data.truncate(room);
        (data, full_length)
    }
}
