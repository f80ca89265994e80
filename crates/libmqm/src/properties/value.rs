//! A property's value: in the application's memory, in XML, and as another type.

use mqi::codec::ByteOrder;
use mqi::properties::NULL_TYPE;
use mqi::{Reason, Refusal};

use crate::memory::{decode, encode};

/// `MQTYPE_*`
pub mod kind {
    pub const NULL: i32 = 0x2;
    pub const BOOLEAN: i32 = 0x4;
    pub const BYTES: i32 = 0x8;
    pub const INT8: i32 = 0x10;
    pub const INT16: i32 = 0x20;
    pub const INT32: i32 = 0x40;
    pub const INT64: i32 = 0x80;
    pub const FLOAT32: i32 = 0x100;
    pub const FLOAT64: i32 = 0x200;
    pub const STRING: i32 = 0x400;
}

/// Each type's `dt` attribute, and its length if that is fixed.
const KINDS: [(i32, &str, Option<usize>); 10] = [
    (kind::NULL, NULL_TYPE, Some(0)),
    (kind::BOOLEAN, "boolean", Some(4)),
    (kind::BYTES, "bin.hex", None),
    (kind::INT8, "i1", Some(1)),
    (kind::INT16, "i2", Some(2)),
    (kind::INT32, "i4", Some(4)),
    (kind::INT64, "i8", Some(8)),
    (kind::FLOAT32, "r4", Some(4)),
    (kind::FLOAT64, "r8", Some(8)),
    (kind::STRING, "", None),
];

fn row(kind: i32) -> Result<(&'static str, Option<usize>), Refusal> {
    let found = KINDS.iter().find(|row| row.0 == kind).map(|&(_, data_type, length)| (data_type, length));
    found.ok_or_else(|| Reason::PROPERTY_TYPE_ERROR.because(format!("{kind} is no MQTYPE_* value")))
}

/// Turns a number's bytes between the order of `encoding` and least significant first.
fn ordered(mut bytes: Vec<u8>, encoding: i32) -> Vec<u8> {
    if ByteOrder::of_encoding(encoding) == Some(ByteOrder::Big) {
        bytes.reverse();
    }
    bytes
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Boolean(bool),
    Bytes(Vec<u8>),
    Int8(i8),
    Int16(i16),
    Int32(i32),
    Int64(i64),
    Float32(f32),
    Float64(f64),
    Text(String),
}

impl Value {
    pub fn kind(&self) -> i32 {
        match self {
            Value::Null => kind::NULL,
            Value::Boolean(_) => kind::BOOLEAN,
            Value::Bytes(_) => kind::BYTES,
            Value::Int8(_) => kind::INT8,
            Value::Int16(_) => kind::INT16,
            Value::Int32(_) => kind::INT32,
            Value::Int64(_) => kind::INT64,
            Value::Float32(_) => kind::FLOAT32,
            Value::Float64(_) => kind::FLOAT64,
            Value::Text(_) => kind::STRING,
        }
    }

    pub fn read(kind: i32, bytes: &[u8], ccsid: i32, encoding: i32) -> Result<Value, Refusal> {
        match row(kind)?.1 {
            None if kind == kind::STRING => return decode(bytes, ccsid).map(Value::Text),
            None => return Ok(Value::Bytes(bytes.to_vec())),
            Some(length) if length != bytes.len() => {
                return Err(Reason::BUFFER_LENGTH_ERROR.because(format!("a value of that type has {length} bytes")));
            }
            Some(_) => {}
        }
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(&ordered(bytes.to_vec(), encoding));
        let bits = u64::from_le_bytes(word);
        Ok(match kind {
            kind::BOOLEAN => Value::Boolean(bits != 0),
            kind::INT8 => Value::Int8(bits as i8),
            kind::INT16 => Value::Int16(bits as i16),
            kind::INT32 => Value::Int32(bits as i32),
            kind::INT64 => Value::Int64(bits as i64),
            kind::FLOAT32 => Value::Float32(f32::from_bits(bits as u32)),
            kind::FLOAT64 => Value::Float64(f64::from_bits(bits)),
            _ => Value::Null,
        })
    }

    /// Absent if there is no such character set.
    pub fn to_bytes(&self, ccsid: i32, encoding: i32) -> Option<Vec<u8>> {
        let number = match self {
            Value::Text(text) => return encode(text, ccsid),
            Value::Bytes(bytes) => return Some(bytes.clone()),
            Value::Null => Vec::new(),
            Value::Boolean(value) => i32::from(*value).to_le_bytes().into(),
            Value::Int8(value) => value.to_le_bytes().into(),
            Value::Int16(value) => value.to_le_bytes().into(),
            Value::Int32(value) => value.to_le_bytes().into(),
            Value::Int64(value) => value.to_le_bytes().into(),
            Value::Float32(value) => value.to_le_bytes().into(),
            Value::Float64(value) => value.to_le_bytes().into(),
        };
        Some(ordered(number, encoding))
    }

    fn parse(kind: i32, text: &str) -> Option<Value> {
        let text = text.trim();
        Some(match kind {
            kind::NULL => Value::Null,
            kind::BOOLEAN if text == "1" || text.eq_ignore_ascii_case("true") => Value::Boolean(true),
            kind::BOOLEAN if text == "0" || text.eq_ignore_ascii_case("false") => Value::Boolean(false),
            kind::BYTES => Value::Bytes(hex::decode(text).ok()?),
            kind::INT8 => Value::Int8(text.parse().ok()?),
            kind::INT16 => Value::Int16(text.parse().ok()?),
            kind::INT32 => Value::Int32(text.parse().ok()?),
            kind::INT64 => Value::Int64(text.parse().ok()?),
            kind::FLOAT32 => Value::Float32(text.parse().ok()?),
            kind::FLOAT64 => Value::Float64(text.parse().ok()?),
            _ => return None,
        })
    }

    /// A value that does not fit its type is kept, as a string.
    pub fn of_element(data_type: &str, text: String) -> Value {
        let data_type = if data_type == "int" { "i8" } else { data_type };
        let kind = KINDS.iter().find(|row| row.1 == data_type).map(|row| row.0);
        kind.and_then(|kind| Value::parse(kind, &text)).unwrap_or(Value::Text(text))
    }

    /// The `dt` attribute. A string has none.
    pub fn data_type(&self) -> &'static str {
        row(self.kind()).map_or("", |row| row.0)
    }

    /// As a folder holds it, before escaping.
    pub fn text(&self) -> String {
        // Java reads only this spelling of infinity.
        let float = |text: String| text.replace("inf", "Infinity");
        match self {
            Value::Null => String::new(),
            Value::Boolean(value) => u8::from(*value).to_string(),
            Value::Bytes(bytes) => hex::encode_upper(bytes),
            Value::Int8(value) => value.to_string(),
            Value::Int16(value) => value.to_string(),
            Value::Int32(value) => value.to_string(),
            Value::Int64(value) => value.to_string(),
            Value::Float32(value) => float(format!("{value:?}")),
            Value::Float64(value) => float(format!("{value:?}")),
            Value::Text(text) => text.clone(),
        }
    }

    /// `MQIMPO_CONVERT_TYPE`: anything becomes a string, a string any number, and a number a wider one.
    pub fn convert(&self, wanted: i32) -> Result<Value, Refusal> {
        row(wanted)?;
        let own = self.kind();
        let is_wider_integer =
            (kind::INT8..=kind::INT64).contains(&wanted) && (own >= kind::INT8 || own == kind::BOOLEAN);
        let converted = match (self, wanted) {
            _ if own == wanted => Some(self.clone()),
            (Value::Null, _) | (_, kind::NULL | kind::BYTES) => None,
            (Value::Boolean(value), kind::STRING) => Some(Value::Text(value.to_string().to_uppercase())),
            (_, kind::STRING) => Some(Value::Text(self.text())),
            (Value::Float32(value), kind::FLOAT64) => Some(Value::Float64((*value).into())),
            (Value::Text(text), _) => {
                let malformed = || Reason::PROP_NUMBER_FORMAT_ERROR.because("the string is no value of that type");
                return Value::parse(wanted, text).ok_or_else(malformed);
            }
            _ if is_wider_integer && own < wanted => Value::parse(wanted, &self.text()),
            _ => None,
        };
        converted.ok_or_else(|| Reason::PROP_CONV_NOT_SUPPORTED.because("the property cannot become that type"))
    }
}
