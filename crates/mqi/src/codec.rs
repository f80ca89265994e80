//! Reads and writes the fields of MQ structures in either byte order.
//!
//! A call has about a hundred fields, so the methods for one field are inlined.

use crate::{Format, Id, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    Big,
    Little,
}

impl ByteOrder {
    /// The order of integers under an MQ Encoding, if it names one.
    pub fn of_encoding(encoding: i32) -> Option<ByteOrder> {
        match encoding & 0xf {
            1 => Some(ByteOrder::Big),
            2 => Some(ByteOrder::Little),
            _ => None,
        }
    }

    /// The usual MQ Encoding of a machine with this order.
    pub fn encoding(self) -> i32 {
        match self {
            ByteOrder::Big => 0x111,
            ByteOrder::Little => 0x222,
        }
    }

    pub fn i32_bytes(self, value: i32) -> [u8; 4] {
        match self {
            ByteOrder::Big => value.to_be_bytes(),
            ByteOrder::Little => value.to_le_bytes(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("a structure ends {missing} bytes early")]
    Short { missing: usize },
    #[error("expected the tag '{expected}', found '{found}'")]
    Tag { expected: Text<4>, found: Text<4> },
    #[error("structure '{tag}' has no version {version}")]
    Version { tag: Text<4>, version: i32 },
    #[error("a length or count is {0}")]
    Negative(i32),
    #[error("a string is not valid in CCSID {ccsid}")]
    Text { ccsid: i32 },
    #[error("expected the Format '{expected}', found '{found}'")]
    Format { expected: Format, found: Format },
    #[error("Encoding {0} gives integers no byte order")]
    Encoding(i32),
}

#[derive(Debug, Clone)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
    pub order: ByteOrder,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], order: ByteOrder) -> Self {
        Reader { bytes, position: 0, order }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Malformed> {
        let rest = self.rest();
        let taken = rest.get(..length).ok_or_else(|| Malformed::Short { missing: length - rest.len() })?;
        self.position += length;
        Ok(taken)
    }

    /// A reader of the same bytes, `position` bytes from their start.
    pub fn at(&self, position: usize) -> Result<Reader<'a>, Malformed> {
        let mut reader = Reader::new(self.bytes, self.order);
        reader.take(position)?;
        Ok(reader)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        Ok(self.take(N)?.try_into().expect("it took N bytes"))
    }

    #[inline]
    fn integer<T, const N: usize>(
        &mut self,
        big: impl Fn([u8; N]) -> T,
        little: impl Fn([u8; N]) -> T,
    ) -> Result<T, Malformed> {
        let bytes = self.array()?;
        Ok(if self.order == ByteOrder::Big { big(bytes) } else { little(bytes) })
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8, Malformed> {
        Ok(self.take(1)?[0])
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16, Malformed> {
        self.integer(u16::from_be_bytes, u16::from_le_bytes)
    }

    #[inline]
    pub fn i32(&mut self) -> Result<i32, Malformed> {
        self.integer(i32::from_be_bytes, i32::from_le_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32, Malformed> {
        self.integer(u32::from_be_bytes, u32::from_le_bytes)
    }

    #[inline]
    pub fn u64(&mut self) -> Result<u64, Malformed> {
        self.integer(u64::from_be_bytes, u64::from_le_bytes)
    }

    /// A length, count or offset.
    #[inline]
    pub fn size(&mut self) -> Result<usize, Malformed> {
        let value = self.i32()?;
        usize::try_from(value).map_err(|_| Malformed::Negative(value))
    }

    #[inline]
    pub fn text<const N: usize>(&mut self) -> Result<Text<N>, Malformed> {
        self.take(N).map(Text::from_bytes)
    }

    #[inline]
    pub fn id(&mut self) -> Result<Id, Malformed> {
        self.array().map(Id)
    }

    pub fn tag(&mut self, expected: &str) -> Result<(), Malformed> {
        let (expected, found) = (Text::new(expected), self.text()?);
        if found == expected { Ok(()) } else { Err(Malformed::Tag { expected, found }) }
    }

    /// Reads a structure's tag, then its version, which must be from 1 to `highest`.
    pub fn versioned(&mut self, tag: &str, highest: i32) -> Result<i32, Malformed> {
        self.tag(tag)?;
        let version = self.i32()?;
        if (1..=highest).contains(&version) {
            Ok(version)
        } else {
            Err(Malformed::Version { tag: Text::new(tag), version })
        }
    }
}

#[derive(Debug)]
pub struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    pub order: ByteOrder,
}

impl<'a> Writer<'a> {
    /// Appends to `bytes`.
    pub fn new(bytes: &'a mut Vec<u8>, order: ByteOrder) -> Self {
        Writer { bytes, order }
    }

    pub fn position(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    pub fn fill(&mut self, byte: u8, count: usize) -> &mut Self {
        self.bytes.resize(self.bytes.len() + count, byte);
        self
    }

    #[inline]
    fn ordered<const N: usize>(&mut self, big: [u8; N], little: [u8; N]) -> &mut Self {
        self.bytes(&if self.order == ByteOrder::Big { big } else { little })
    }

    #[inline]
    pub fn u8(&mut self, value: u8) -> &mut Self {
        self.bytes(&[value])
    }

    #[inline]
    pub fn u16(&mut self, value: u16) -> &mut Self {
        self.ordered(value.to_be_bytes(), value.to_le_bytes())
    }

    #[inline]
    pub fn i32(&mut self, value: i32) -> &mut Self {
        self.ordered(value.to_be_bytes(), value.to_le_bytes())
    }

    #[inline]
    pub fn u32(&mut self, value: u32) -> &mut Self {
        self.ordered(value.to_be_bytes(), value.to_le_bytes())
    }

    #[inline]
    pub fn u64(&mut self, value: u64) -> &mut Self {
        self.ordered(value.to_be_bytes(), value.to_le_bytes())
    }

    /// A length, count or offset. All are far below 2 GiB.
    #[inline]
    pub fn size(&mut self, value: usize) -> &mut Self {
        self.u32(value as u32)
    }

    #[inline]
    pub fn text<const N: usize>(&mut self, text: &Text<N>) -> &mut Self {
        self.bytes(text.padded())
    }

    #[inline]
    pub fn id(&mut self, id: &Id) -> &mut Self {
        self.bytes(&id.0)
    }

    /// Replaces bytes that are already written.
    pub fn patch(&mut self, position: usize, bytes: &[u8]) -> &mut Self {
        self.bytes[position..position + bytes.len()].copy_from_slice(bytes);
        self
    }

    pub fn patch_i32(&mut self, position: usize, value: i32) -> &mut Self {
        self.patch(position, &self.order.i32_bytes(value))
    }
}
