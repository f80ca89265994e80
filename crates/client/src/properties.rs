//! A message's properties: named values beside its body, which selectors test and JMS applications see.

use mqi::properties::{self, MAX_NAME_BYTES, Property, Value};
use mqi::{MAX_MESSAGE_BYTES, Reason};

use crate::{Error, Message};

/// Where MQ keeps an application's own properties.
const FOLDER: &str = "usr";

/// The value of a property.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue {
    /// True or false.
    Boolean(bool),
    /// JMS sees an `int` if it fits one, and otherwise a `long`.
    Integer(i64),
    /// JMS sees a `double`.
    Float(f64),
    /// A string.
    Text(String),
    /// A byte string.
    Bytes(Vec<u8>),
}

macro_rules! conversions {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for PropertyValue {
            fn from(value: $from) -> PropertyValue {
                PropertyValue::$variant(value.into())
            }
        }
    )*};
}

conversions!(bool => Boolean, i32 => Integer, u32 => Integer, i64 => Integer, f64 => Float);
conversions!(&str => Text, String => Text, &[u8] => Bytes, Vec<u8> => Bytes);

impl PropertyValue {
    fn data_type_and_text(self) -> (&'static str, String) {
        match self {
            PropertyValue::Boolean(value) => ("boolean", u8::from(value).to_string()),
            PropertyValue::Integer(value) => {
                (if i32::try_from(value).is_ok() { "i4" } else { "i8" }, value.to_string())
            }
            // Java knows infinity only by its full name.
            PropertyValue::Float(value) => ("r8", format!("{value:?}").replace("inf", "Infinity")),
            PropertyValue::Text(value) => ("", value),
            PropertyValue::Bytes(value) => ("bin.hex", hex::encode_upper(value)),
        }
    }
}

impl Message {
    /// Sets a property, in an MQRFH2 header in front of the [body](Message::body). It fails unless `name` is letters,
    /// digits and underscores, and starts with no digit.
    pub fn with_property(self, name: &str, value: impl Into<PropertyValue>) -> Result<Message, Error> {
        let is_word = name.chars().all(|next| next.is_alphanumeric() || next == '_');
        if !is_word || name.chars().next().is_none_or(char::is_numeric) || name.len() > MAX_NAME_BYTES {
            let advice = "use up to 4095 bytes of letters, digits and underscores, and start with no digit";
            return Err(Error::new(
                format_args!("use {name:?} as a property name"),
                Reason::PROPERTY_NAME_ERROR,
                advice,
            ));
        }
        let (data_type, text) = value.into().data_type_and_text();
        let property = Property { name: name.to_owned(), data_type: data_type.to_owned(), text };
        Ok(Message(properties::add_typed(self.0, FOLDER, &[property])))
    }

    /// An application's property. A queue with PROPCTL(NONE) gives them only to a get that
    /// [asks](crate::GetOptions::with_properties).
    pub fn property(&self, name: &str) -> Option<PropertyValue> {
        match properties::find(&self.0, FOLDER, name) {
            Value::Null => None,
            Value::Boolean(value) => Some(value.into()),
            Value::Integer(value) => Some(value.into()),
            Value::Float(value) => Some(value.into()),
            Value::Text(value) => Some(value.into_owned().into()),
            Value::Bytes(value) => Some(value.into_owned().into()),
        }
    }

    /// The names for which [`Message::property`] has a value. It fails if they and their values exceed 100 MiB.
    pub fn property_names(&self) -> Result<Vec<String>, Error> {
        let too_big = || Error::new("list properties", Reason::PROPERTIES_TOO_BIG, "ask for each by its name");
        let found = properties::list(&self.0, FOLDER, MAX_MESSAGE_BYTES).ok_or_else(too_big)?;
        Ok(found.into_iter().map(|property| property.name).collect())
    }

    /// The topic that it was published to. The get must [ask](crate::GetOptions::with_properties) for properties.
    pub fn topic(&self) -> Option<String> {
        if let Value::Text(topic) = properties::find(&self.0, "mqps", "Top") { Some(topic.into_owned()) } else { None }
    }
}
