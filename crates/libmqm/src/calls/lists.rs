//! The records of a distribution list: MQOR, MQPMR and MQRR.

use mqi::call::{PutRecord, QueueAddress};
use mqi::codec::{ByteOrder, Reader, Writer};
use mqi::{MessageDescriptor, ObjectName, Reason, Refusal};
use wire::client::ListOutcome;
use wire::records::{Records, write_put_record};

use crate::memory::{Area, Given};
use crate::outcome::{known_options, require};
use crate::structures::{Mqod, Mqpmo};

/// With every record present, a longer list would not fit in a call.
const MAX_QUEUES: usize = 4000;
const NAME_BYTES: usize = 48;
/// The width of each `MQPMRF_*` field, from the lowest bit up.
const FIELD_BYTES: [usize; 5] = [24, 24, 24, 4, 32];

pub fn length(records_present: i32) -> Result<usize, Refusal> {
    let length = usize::try_from(records_present).ok().filter(|length| *length <= MAX_QUEUES);
    length.ok_or_else(|| Reason::RECS_PRESENT_ERROR.because("a distribution list has up to 4,000 queues"))
}

pub fn read_queues(descriptor: &Given<Mqod>) -> Result<Vec<QueueAddress>, Refusal> {
    let count = length(descriptor.recs_present)?;
    let area = descriptor.follow(descriptor.object_rec_ptr, descriptor.object_rec_offset);
    require(count == 0 || !area.is_null(), Reason::OBJECT_RECORDS_ERROR, "set ObjectRecPtr or ObjectRecOffset")?;
    let address = |record: &[u8]| QueueAddress {
        queue: ObjectName::from_bytes(record),
        queue_manager: ObjectName::from_bytes(&record[NAME_BYTES..]),
    };
    Ok(area.read(count * 2 * NAME_BYTES).chunks(2 * NAME_BYTES).map(address).collect())
}

fn put_records(options: &Given<Mqpmo>) -> Area {
    options.follow(options.put_msg_rec_ptr, options.put_msg_rec_offset)
}

pub fn read_put_records(options: &Given<Mqpmo>) -> Result<Vec<PutRecord>, Refusal> {
    let (count, fields, area) = (length(options.recs_present)?, options.put_msg_rec_fields, put_records(options));
    known_options(fields, (1 << FIELD_BYTES.len()) - 1, Reason::PMO_RECORD_FLAGS_ERROR)?;
    let width: usize = (0..).zip(FIELD_BYTES).filter(|(bit, _)| fields >> bit & 1 != 0).map(|(_, width)| width).sum();
    let bytes = area.read(count * width);
    let mut records = Records { count, ..Records::default() };
    let read = records.read_put_records(&mut Reader::new(&bytes, ByteOrder::Little), 0, fields as u32);
    read.map_err(|_| Reason::PUT_MSG_RECORDS_ERROR.because("set PutMsgRecPtr or PutMsgRecOffset"))
}

pub fn write_put_records(options: &Given<Mqpmo>, list: &ListOutcome) {
    let mut bytes = Vec::new();
    let (out, fields) = (&mut Writer::new(&mut bytes, ByteOrder::Little), options.put_msg_rec_fields as u32);
    let records = list.records.iter().take(options.recs_present as usize);
    records.for_each(|record| write_put_record(out, fields, record, &MessageDescriptor::default()));
    put_records(options).write(bytes.len(), &bytes);
}

pub fn write_responses(area: Area, count: i32, list: &ListOutcome) {
    let words = list.responses.iter().take(count as usize).flat_map(|(completion, reason)| [*completion, reason.0]);
    let bytes: Vec<_> = words.flat_map(i32::to_ne_bytes).collect();
    area.write(bytes.len(), &bytes);
}
