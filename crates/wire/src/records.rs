//! The per-queue records of a distribution list, which follow an MQOD or an MQPMO.

use mqi::call::{MemberOutcome, PutRecord};
use mqi::codec::{Malformed, Reader, Writer};
use mqi::{Completion, MessageDescriptor};

pub(crate) const RESPONSE_BYTES: usize = 8;

/// `MQPMRF_*`: the fields that each put record has, in this order.
mod field {
    pub const MESSAGE_ID: u32 = 1;
    pub const CORRELATION_ID: u32 = 2;
    pub const GROUP_ID: u32 = 4;
    pub const FEEDBACK: u32 = 8;
    pub const ACCOUNTING_TOKEN: u32 = 16;
    pub const ALL: u32 = 31;
}

/// Places count from the start of the structure that the records follow.
#[derive(Debug, Clone, Copy, Default)]
pub struct Records {
    pub count: usize,
    pub put_records_at: usize,
    pub put_record_bytes: usize,
    pub put_fields: u32,
    pub responses_at: Option<usize>,
}

impl Records {
    pub fn read_put_records(
        &mut self,
        input: &mut Reader,
        origin: usize,
        fields: u32,
    ) -> Result<Vec<PutRecord>, Malformed> {
        if fields & field::ALL == 0 || self.count == 0 {
            return Ok(Vec::new());
        }
        let (start, has) = (input.position(), |field| fields & field != 0);
        let records = (0..self.count).map(|_| {
            Ok(PutRecord {
                message_id: has(field::MESSAGE_ID).then(|| input.id()).transpose()?,
                correlation_id: has(field::CORRELATION_ID).then(|| input.id()).transpose()?,
                group_id: has(field::GROUP_ID).then(|| input.id()).transpose()?,
                feedback: has(field::FEEDBACK).then(|| input.i32()).transpose()?,
                accounting_token: has(field::ACCOUNTING_TOKEN).then(|| input.array()).transpose()?,
            })
        });
        let records = records.collect::<Result<_, _>>()?;
        (self.put_records_at, self.put_record_bytes, self.put_fields) =
            (start - origin, (input.position() - start) / self.count, fields);
        Ok(records)
    }

    /// Response records travel in the request too, if its structure gives them an offset.
    pub fn skip_responses(&mut self, input: &mut Reader, origin: usize, offset: i32) -> Result<(), Malformed> {
        if offset != 0 {
            self.responses_at = Some(input.position() - origin);
            input.take(self.count * RESPONSE_BYTES)?;
        }
        Ok(())
    }

    /// Fills in each queue's outcome, and the ids of its message.
    pub fn patch(&self, out: &mut Writer, origin: usize, members: &[MemberOutcome]) {
        for (index, member) in members.iter().take(self.count).enumerate() {
            if let Some(at) = self.responses_at.map(|at| origin + at + index * RESPONSE_BYTES) {
                out.patch_i32(at, member.completion as i32).patch_i32(at + 4, member.reason.0);
            }
            let Some(put) = &member.descriptor else { continue };
            let ids = [
                (field::MESSAGE_ID, put.message_id),
                (field::CORRELATION_ID, put.correlation_id),
                (field::GROUP_ID, put.grouping.group_id),
            ];
            for (slot, (_, id)) in ids.iter().filter(|(field, _)| self.put_fields & field != 0).enumerate() {
                out.patch(origin + self.put_records_at + index * self.put_record_bytes + slot * id.0.len(), &id.0);
            }
        }
    }
}

pub(crate) fn fields_of(record: &PutRecord) -> u32 {
    let fields = [
        record.message_id.map(|_| field::MESSAGE_ID),
        record.correlation_id.map(|_| field::CORRELATION_ID),
        record.group_id.map(|_| field::GROUP_ID),
        record.feedback.map(|_| field::FEEDBACK),
        record.accounting_token.map(|_| field::ACCOUNTING_TOKEN),
    ];
    fields.into_iter().flatten().sum()
}

/// Writes `fields`. Those that the record lacks come from the descriptor.
pub fn write_put_record(out: &mut Writer, fields: u32, record: &PutRecord, descriptor: &MessageDescriptor) {
    let feedback = out.order.i32_bytes(record.feedback.unwrap_or(descriptor.feedback));
    let values: [(u32, &[u8]); 5] = [
        (field::MESSAGE_ID, &record.message_id.unwrap_or(descriptor.message_id).0),
        (field::CORRELATION_ID, &record.correlation_id.unwrap_or(descriptor.correlation_id).0),
        (field::GROUP_ID, &record.group_id.unwrap_or(descriptor.grouping.group_id).0),
        (field::FEEDBACK, &feedback),
        (field::ACCOUNTING_TOKEN, &record.accounting_token.unwrap_or(descriptor.identity.accounting_token)),
    ];
    values.iter().filter(|(field, _)| fields & field != 0).for_each(|(_, value)| _ = out.bytes(value));
}

/// Sets the counts of local, remote and failed destinations, which start at `at`.
pub(crate) fn patch_counts(out: &mut Writer, at: usize, members: &[MemberOutcome]) {
    let failed = members.iter().filter(|member| member.completion == Completion::Failed).count();
    let remote = members.iter().filter(|member| member.is_remote && member.completion != Completion::Failed).count();
    out.patch_i32(at, (members.len() - failed - remote) as i32);
    out.patch_i32(at + 4, remote as i32).patch_i32(at + 8, failed as i32);
}
