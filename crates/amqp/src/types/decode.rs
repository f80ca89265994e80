//! Reads values in place.

use super::code;
use crate::Error;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    Null,
    Boolean(bool),
    /// A ubyte, ushort or uint.
    Uint(u32),
    Ulong(u64),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Char(char),
    Timestamp(i64),
    Uuid([u8; 16]),
    Binary(&'a [u8]),
    String(&'a str),
    Symbol(&'a str),
    List(Items<'a>),
    /// Keys and values in turn.
    Map(Items<'a>),
    /// The elements' constructor, and then the elements.
    Array(Items<'a>),
    /// A decimal, or a described value that is described again.
    Other,
}

/// A value as it was encoded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Item<'a> {
    /// All of it, with its descriptor.
    pub encoded: &'a [u8],
    pub descriptor: Option<u64>,
    pub value: Value<'a>,
}

/// The contents of a compound value. It ends after an error.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Items<'a> {
    count: u32,
    bytes: &'a [u8],
}

fn cut_short() -> Error {
    Error::malformed("a value is longer than the frame or the value that holds it")
}

fn take<'a>(input: &mut &'a [u8], count: usize) -> Result<&'a [u8], Error> {
    input.split_off(..count).ok_or_else(cut_short)
}

fn array<const N: usize>(input: &mut &[u8]) -> Result<[u8; N], Error> {
    let (first, rest) = input.split_first_chunk().ok_or_else(cut_short)?;
    *input = rest;
    Ok(*first)
}

/// A size or a count, which has one byte or four as bit 4 of the format code says.
fn number(format: u8, input: &mut &[u8]) -> Result<u32, Error> {
    if format & 0x10 == 0 { array(input).map(|[byte]| byte.into()) } else { array(input).map(u32::from_be_bytes) }
}

fn sized<'a>(format: u8, input: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let size = number(format, input)?;
    take(input, size as usize)
}

fn text(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|_| Error::malformed("a string or a symbol is not UTF-8"))
}

fn compound<'a>(format: u8, input: &mut &'a [u8]) -> Result<Items<'a>, Error> {
    let mut bytes = sized(format, input)?;
    Ok(Items { count: number(format, &mut bytes)?, bytes })
}

fn primitive<'a>(format: u8, input: &mut &'a [u8]) -> Result<Value<'a>, Error> {
    Ok(match format {
        0x40 => Value::Null,
        0x41 | 0x42 => Value::Boolean(format == 0x41),
        0x56 => Value::Boolean(array(input)? != [0]),
        0x43 => Value::Uint(0),
        0x50 | 0x52 => Value::Uint(u8::from_be_bytes(array(input)?).into()),
        0x60 => Value::Uint(u16::from_be_bytes(array(input)?).into()),
        0x70 => Value::Uint(u32::from_be_bytes(array(input)?)),
        0x44 => Value::Ulong(0),
        0x53 => Value::Ulong(u8::from_be_bytes(array(input)?).into()),
        0x80 => Value::Ulong(u64::from_be_bytes(array(input)?)),
        0x51 => Value::Byte(i8::from_be_bytes(array(input)?)),
        0x61 => Value::Short(i16::from_be_bytes(array(input)?)),
        0x54 => Value::Int(i8::from_be_bytes(array(input)?).into()),
        0x71 => Value::Int(i32::from_be_bytes(array(input)?)),
        0x55 => Value::Long(i8::from_be_bytes(array(input)?).into()),
        0x81 => Value::Long(i64::from_be_bytes(array(input)?)),
        0x72 => Value::Float(f32::from_be_bytes(array(input)?)),
        0x82 => Value::Double(f64::from_be_bytes(array(input)?)),
        // Java sends half of a surrogate pair as a char.
        0x73 => char::from_u32(u32::from_be_bytes(array(input)?)).map_or(Value::Other, Value::Char),
        0x83 => Value::Timestamp(i64::from_be_bytes(array(input)?)),
        0x98 => Value::Uuid(array(input)?),
        0x74 | 0x84 | 0x94 => take(input, 4 << ((format >> 4) - 7)).map(|_| Value::Other)?,
        0xa0 | 0xb0 => Value::Binary(sized(format, input)?),
        0xa1 | 0xb1 => Value::String(text(sized(format, input)?)?),
        0xa3 | 0xb3 => Value::Symbol(text(sized(format, input)?)?),
        0x45 => Value::List(Items::default()),
        0xc0 | 0xd0 => Value::List(compound(format, input)?),
        0xc1 | 0xd1 => Value::Map(compound(format, input)?),
        0xe0 | 0xf0 => Value::Array(compound(format, input)?),
        _ => return Err(Error::malformed(format!("{format:#04x} is not the code of a type"))),
    })
}

impl<'a> Item<'a> {
    pub const NULL: Item<'static> = Item { encoded: &[0x40], descriptor: None, value: Value::Null };

    /// Takes one value off the front of `input`.
    pub fn read(input: &mut &'a [u8]) -> Result<Item<'a>, Error> {
        let (start, mut descriptor, mut layers) = (*input, None, 0_usize);
        let [mut format] = array(input)?;
        while format == 0 {
            let [of_descriptor] = array(input)?;
            let code = match primitive(of_descriptor, input)? {
                Value::Ulong(code) => code,
                Value::Symbol(name) => code::named(name),
                _ => code::UNKNOWN,
            };
            (descriptor, layers, [format]) = (descriptor.or(Some(code)), layers + 1, array(input)?);
        }
        let value = primitive(format, input)?;
        let value = if layers > 1 { Value::Other } else { value };
        Ok(Item { encoded: &start[..start.len() - input.len()], descriptor, value })
    }

    /// What its descriptor describes, which may have a descriptor of its own.
    pub fn undescribed(&self) -> Result<Item<'a>, Error> {
        let Some(mut rest) = self.encoded.strip_prefix(&[0]) else { return Ok(*self) };
        Item::read(&mut rest)?;
        Item::read(&mut rest)
    }

    /// The value, unless a descriptor gives it another meaning.
    pub fn plain(&self) -> Value<'a> {
        if self.descriptor.is_some() { Value::Other } else { self.value }
    }

    pub fn is_null(&self) -> bool {
        self.plain() == Value::Null
    }

    fn field<T>(&self, expected: &str, pick: impl FnOnce(Value<'a>) -> Option<T>) -> Result<Option<T>, Error> {
        match self.value {
            Value::Null => Ok(None),
            value => pick(value).map(Some).ok_or_else(|| Error::malformed(format!("a field is not {expected}"))),
        }
    }

    pub fn boolean(&self) -> Result<bool, Error> {
        let flag = self.field("a boolean", |value| if let Value::Boolean(flag) = value { Some(flag) } else { None });
        Ok(flag? == Some(true))
    }

    pub fn uint(&self) -> Result<Option<u32>, Error> {
        self.field("an unsigned number", |value| if let Value::Uint(number) = value { Some(number) } else { None })
    }

    pub fn required_uint(&self) -> Result<u32, Error> {
        self.uint()?.ok_or_else(|| Error::malformed("a mandatory field is missing"))
    }

    pub fn ulong(&self) -> Result<Option<u64>, Error> {
        self.field("a ulong", |value| if let Value::Ulong(number) = value { Some(number) } else { None })
    }

    pub fn timestamp(&self) -> Result<Option<i64>, Error> {
        self.field("a timestamp", |value| if let Value::Timestamp(ms) = value { Some(ms) } else { None })
    }

    pub fn binary(&self) -> Result<Option<&'a [u8]>, Error> {
        self.field("binary", |value| if let Value::Binary(bytes) = value { Some(bytes) } else { None })
    }

    /// A string or a symbol.
    pub fn text(&self) -> Result<Option<&'a str>, Error> {
        self.field("text", |value| match value {
            Value::String(text) | Value::Symbol(text) => Some(text),
            _ => None,
        })
    }

    /// The first fields of a list. Those that it lacks are null.
    pub fn fields<const N: usize>(&self) -> Result<[Item<'a>; N], Error> {
        let items = self.field("a list", |value| if let Value::List(items) = value { Some(items) } else { None })?;
        let mut fields = [Item::NULL; N];
        for (field, item) in fields.iter_mut().zip(items.unwrap_or_default()) {
            *field = item?;
        }
        Ok(fields)
    }

    /// The keys and values of a map.
    pub fn entries(&self) -> Result<impl Iterator<Item = Result<(Item<'a>, Item<'a>), Error>> + use<'a>, Error> {
        let items = self.field("a map", |value| if let Value::Map(items) = value { Some(items) } else { None })?;
        let mut items = items.unwrap_or_default();
        let unpaired = || Err(Error::malformed("a map has a key without a value"));
        Ok(std::iter::from_fn(move || {
            Some(items.next()?.and_then(|key| Ok((key, items.next().unwrap_or_else(unpaired)?))))
        }))
    }

    /// Whether this is the symbol, or an array of symbols that holds it.
    pub fn has_symbol(&self, wanted: &str) -> bool {
        match self.value {
            Value::Array(Items { count, bytes: &[format @ (0xa3 | 0xb3), ref elements @ ..] }) => {
                let mut elements = elements;
                (0..count).map_while(|_| sized(format, &mut elements).ok()).any(|symbol| symbol == wanted.as_bytes())
            }
            value => value == Value::Symbol(wanted),
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Result<Item<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count = self.count.checked_sub(1)?;
        Some(Item::read(&mut self.bytes).inspect_err(|_| self.count = 0))
    }
}
