//! The message descriptor (MQMD) and the values of its fields.

use bytes::Bytes;
use time::{Date, Month};

use crate::codec::{Malformed, Reader, Writer};
use crate::{Format, Id, MessageFlags, ObjectName, Report, Text};

pub const EXPIRY_UNLIMITED: i32 = -1;
pub const PRIORITY_AS_QUEUE_DEFAULT: i32 = -1;
pub const LENGTH_UNDEFINED: i32 = -1;

pub mod persistence {
    pub const NOT_PERSISTENT: i32 = 0;
    pub const PERSISTENT: i32 = 1;
    pub const AS_QUEUE_DEFAULT: i32 = 2;
}

pub mod message_type {
    pub const REQUEST: i32 = 1;
    pub const REPLY: i32 = 2;
    pub const REPORT: i32 = 4;
    pub const DATAGRAM: i32 = 8;
}

pub mod feedback {
    pub const NONE: i32 = 0;
    pub const EXPIRATION: i32 = 258;
    pub const COA: i32 = 259;
    pub const COD: i32 = 260;
}

pub mod application_type {
    pub const NO_CONTEXT: i32 = 0;
    pub const UNIX: i32 = 6;
    pub const QUEUE_MANAGER: i32 = 7;
    pub const BROKER: i32 = 26;
}

pub mod ccsid {
    /// The character set of the connection that passes the message.
    pub const QUEUE_MANAGER: i32 = 0;
    pub const EMBEDDED: i32 = -1;
    /// In a header: the data that follows has the header's own character set.
    pub const INHERIT: i32 = -2;
    pub const LATIN_1: i32 = 819;
    pub const UTF_8: i32 = 1208;
}

pub mod format {
    use crate::Format;

    pub const NONE: Format = Format::BLANK;
    pub const STRING: Format = Format::new("MQSTR");
    pub const RFH2: Format = Format::new("MQHRF2");
    pub const DEAD_LETTER: Format = Format::new("MQDEAD");
    pub const TRANSMISSION: Format = Format::new("MQXMIT");
    pub const TRIGGER: Format = Format::new("MQTRIG");
    pub const DESCRIPTOR_EXTENSION: Format = Format::new("MQHMDE");
    pub const ADMIN: Format = Format::new("MQADMIN");
    pub const EVENT: Format = Format::new("MQEVENT");
    pub const PCF: Format = Format::new("MQPCF");
}

/// A descriptor and the data that it describes, headers included.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Message {
    pub descriptor: MessageDescriptor,
    pub data: Bytes,
}

/// Who put a message.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct IdentityContext {
    pub user: Text<12>,
    pub accounting_token: [u8; 32],
    pub application_data: Text<32>,
}

/// Which program put a message, and when.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct OriginContext {
    pub application_type: i32,
    pub application_name: Text<28>,
    pub date: Text<8>,
    pub time: Text<8>,
    pub application_data: Text<4>,
}

impl OriginContext {
    /// PutDate and PutTime in milliseconds since 1970.
    pub fn put_time_ms(&self) -> Option<i64> {
        let number = |text: &Text<8>| str::from_utf8(text.padded()).ok()?.parse::<u32>().ok();
        let (date, time) = (number(&self.date)?, number(&self.time)?);
        let pair = |digits: u32, place: u32| (digits / 100u32.pow(place) % 100) as u8;
        let day = Date::from_calendar_date((date / 10_000) as i32, Month::try_from(pair(date, 1)).ok()?, pair(date, 0));
        let second = day.ok()?.with_hms(pair(time, 3), pair(time, 2), pair(time, 1)).ok()?;
        Some(second.assume_utc().unix_timestamp() * 1000 + i64::from(pair(time, 0)) * 10)
    }
}

/// A message's place in its group and its logical message: the fields that version 2 adds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grouping {
    pub group_id: Id,
    pub sequence_number: i32,
    pub offset: i32,
    pub flags: MessageFlags,
    pub original_length: i32,
}

impl Default for Grouping {
    fn default() -> Self {
        Grouping {
            group_id: Id::NONE,
            sequence_number: 1,
            offset: 0,
            flags: MessageFlags::empty(),
            original_length: LENGTH_UNDEFINED,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MessageDescriptor {
    pub report: Report,
    pub message_type: i32,
    /// Tenths of a second left to live, or [`EXPIRY_UNLIMITED`].
    pub expiry: i32,
    pub feedback: i32,
    pub encoding: i32,
    pub ccsid: i32,
    pub format: Format,
    pub priority: i32,
    pub persistence: i32,
    pub message_id: Id,
    pub correlation_id: Id,
    pub backout_count: i32,
    pub reply_to_queue: ObjectName,
    pub reply_to_queue_manager: ObjectName,
    pub identity: IdentityContext,
    pub origin: OriginContext,
    pub grouping: Grouping,
}

impl Default for MessageDescriptor {
    fn default() -> Self {
        MessageDescriptor {
            report: Report::empty(),
            message_type: message_type::DATAGRAM,
            expiry: EXPIRY_UNLIMITED,
            feedback: feedback::NONE,
            encoding: 0x222,
            ccsid: ccsid::QUEUE_MANAGER,
            format: format::NONE,
            priority: PRIORITY_AS_QUEUE_DEFAULT,
            persistence: persistence::AS_QUEUE_DEFAULT,
            message_id: Id::NONE,
            correlation_id: Id::NONE,
            backout_count: 0,
            reply_to_queue: ObjectName::BLANK,
            reply_to_queue_manager: ObjectName::BLANK,
            identity: IdentityContext::default(),
            origin: OriginContext::default(),
            grouping: Grouping::default(),
        }
    }
}

impl Grouping {
    pub fn read(reader: &mut Reader) -> Result<Grouping, Malformed> {
        Ok(Grouping {
            group_id: reader.id()?,
            sequence_number: reader.i32()?,
            offset: reader.i32()?,
            flags: MessageFlags::from_bits_retain(reader.u32()?),
            original_length: reader.i32()?,
        })
    }

    pub fn write(&self, writer: &mut Writer) {
        writer.id(&self.group_id).i32(self.sequence_number).i32(self.offset);
        writer.u32(self.flags.bits()).i32(self.original_length);
    }
}

impl MessageDescriptor {
    /// Bytes in an MQMD of `version`.
    pub const fn length(version: i32) -> usize {
        if version == 1 { 324 } else { 364 }
    }

    /// Reads an MQMD, and returns it with its version.
    pub fn read(reader: &mut Reader) -> Result<(MessageDescriptor, i32), Malformed> {
        let version = reader.versioned("MD", 2)?;
        let descriptor = MessageDescriptor {
            report: Report::from_bits_retain(reader.u32()?),
            message_type: reader.i32()?,
            expiry: reader.i32()?,
            feedback: reader.i32()?,
            encoding: reader.i32()?,
            ccsid: reader.i32()?,
            format: reader.text()?,
            priority: reader.i32()?,
            persistence: reader.i32()?,
            message_id: reader.id()?,
            correlation_id: reader.id()?,
            backout_count: reader.i32()?,
            reply_to_queue: reader.text()?,
            reply_to_queue_manager: reader.text()?,
            identity: IdentityContext {
                user: reader.text()?,
                accounting_token: reader.array()?,
                application_data: reader.text()?,
            },
            origin: OriginContext {
                application_type: reader.i32()?,
                application_name: reader.text()?,
                date: reader.text()?,
                time: reader.text()?,
                application_data: reader.text()?,
            },
            grouping: if version == 2 { Grouping::read(reader)? } else { Grouping::default() },
        };
        Ok((descriptor, version))
    }

    pub fn write(&self, writer: &mut Writer, version: i32) {
        let MessageDescriptor { identity, origin, .. } = self;
        writer.bytes(b"MD  ").i32(version).u32(self.report.bits()).i32(self.message_type).i32(self.expiry);
        writer.i32(self.feedback).i32(self.encoding).i32(self.ccsid).text(&self.format);
        writer.i32(self.priority).i32(self.persistence).id(&self.message_id).id(&self.correlation_id);
        writer.i32(self.backout_count).text(&self.reply_to_queue).text(&self.reply_to_queue_manager);
        writer.text(&identity.user).bytes(&identity.accounting_token).text(&identity.application_data);
        writer.i32(origin.application_type).text(&origin.application_name);
        writer.text(&origin.date).text(&origin.time).text(&origin.application_data);
        if version == 2 {
            self.grouping.write(writer);
        }
    }

    pub fn needs_reply_to(&self) -> bool {
        let reports = Report::COA | Report::COD | Report::EXPIRATION | Report::EXCEPTION | Report::PAN | Report::NAN;
        self.message_type == message_type::REQUEST || self.report.intersects(reports)
    }

    pub fn is_persistent(&self) -> bool {
        self.persistence == persistence::PERSISTENT
    }
}
