//! Writes values.

use super::Value;

/// Appends to a buffer, and counts what it has appended for the compound value around it.
#[derive(Debug)]
pub struct Encoder<'a> {
    bytes: &'a mut Vec<u8>,
    count: u32,
}

impl<'a> Encoder<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Encoder<'a> {
        Encoder { bytes, count: 0 }
    }

    fn put(&mut self, format: u8, content: &[u8]) -> &mut Self {
        self.bytes.push(format);
        self.encoded(content)
    }

    /// A value that is encoded already.
    pub fn encoded(&mut self, value: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(value);
        self.count += 1;
        self
    }

    /// Describes the next value.
    pub fn described(&mut self, code: u64) -> &mut Self {
        self.bytes.push(0);
        self.ulong(code).count -= 1;
        self
    }

    pub fn null(&mut self) -> &mut Self {
        self.put(0x40, &[])
    }

    pub fn or_null<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T) -> &mut Self) -> &mut Self {
        match value {
            Some(value) => write(self, value),
            None => self.null(),
        }
    }

    pub fn boolean(&mut self, flag: bool) -> &mut Self {
        self.put(if flag { 0x41 } else { 0x42 }, &[])
    }

    pub fn ubyte(&mut self, number: u8) -> &mut Self {
        self.put(0x50, &[number])
    }

    pub fn ushort(&mut self, number: u16) -> &mut Self {
        self.put(0x60, &number.to_be_bytes())
    }

    pub fn uint(&mut self, number: u32) -> &mut Self {
        match u8::try_from(number) {
            Ok(small) => self.put(0x52, &[small]),
            Err(_) => self.put(0x70, &number.to_be_bytes()),
        }
    }

    pub fn ulong(&mut self, number: u64) -> &mut Self {
        match u8::try_from(number) {
            Ok(small) => self.put(0x53, &[small]),
            Err(_) => self.put(0x80, &number.to_be_bytes()),
        }
    }

    pub fn timestamp(&mut self, ms: i64) -> &mut Self {
        self.put(0x83, &ms.to_be_bytes())
    }

    /// Only the constructor and size of a binary value or a string, for a caller that sends its bytes apart.
    pub fn opening(&mut self, is_string: bool, length: usize) -> &mut Self {
        self.sized(if is_string { 0xa1 } else { 0xa0 }, length).encoded(&[])
    }

    fn sized(&mut self, short_format: u8, length: usize) -> &mut Self {
        match u8::try_from(length) {
            Ok(length) => self.bytes.extend([short_format, length]),
            Err(_) => self.bytes.extend([short_format | 0x10].into_iter().chain((length as u32).to_be_bytes())),
        }
        self
    }

    pub fn binary(&mut self, bytes: &[u8]) -> &mut Self {
        self.sized(0xa0, bytes.len()).encoded(bytes)
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.sized(0xa1, text.len()).encoded(text.as_bytes())
    }

    pub fn symbol(&mut self, text: &str) -> &mut Self {
        self.sized(0xa3, text.len()).encoded(text.as_bytes())
    }

    /// An array of symbols, each shorter than 256 bytes.
    pub fn symbols(&mut self, symbols: &[&str]) -> &mut Self {
        self.compound(0xf0, |out| {
            out.bytes.push(0xa3);
            for symbol in symbols {
                out.put(symbol.len() as u8, symbol.as_bytes());
            }
            out
        })
    }

    /// Any value that is not compound.
    pub fn scalar(&mut self, value: Value) -> &mut Self {
        match value {
            Value::Boolean(flag) => self.boolean(flag),
            Value::Uint(number) => self.uint(number),
            Value::Ulong(number) => self.ulong(number),
            Value::Byte(number) => self.put(0x51, &number.to_be_bytes()),
            Value::Short(number) => self.put(0x61, &number.to_be_bytes()),
            Value::Int(number) => self.put(0x71, &number.to_be_bytes()),
            Value::Long(number) => self.put(0x81, &number.to_be_bytes()),
            Value::Float(number) => self.put(0x72, &number.to_be_bytes()),
            Value::Double(number) => self.put(0x82, &number.to_be_bytes()),
            Value::Char(character) => self.put(0x73, &u32::from(character).to_be_bytes()),
            Value::Timestamp(ms) => self.timestamp(ms),
            Value::Uuid(bytes) => self.put(0x98, &bytes),
            Value::Binary(bytes) => self.binary(bytes),
            Value::String(text) => self.string(text),
            Value::Symbol(text) => self.symbol(text),
            Value::Null | Value::List(_) | Value::Map(_) | Value::Array(_) | Value::Other => self.null(),
        }
    }

    pub fn list(&mut self, items: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.compound(0xd0, items)
    }

    pub fn empty_list(&mut self) -> &mut Self {
        self.put(0x45, &[])
    }

    pub fn map(&mut self, keys_and_values: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.compound(0xd1, keys_and_values)
    }

    fn compound(&mut self, format: u8, items: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let size_at = self.put(format, &[0; 8]).bytes.len() - 8;
        let outer_count = std::mem::take(&mut self.count);
        items(self);
        let size = (self.bytes.len() - size_at - 4) as u32;
        self.bytes[size_at..size_at + 8].copy_from_slice([size, self.count].map(u32::to_be_bytes).as_flattened());
        self.count = outer_count;
        self
    }
}
