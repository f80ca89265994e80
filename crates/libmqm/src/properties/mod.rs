//! Message handles: lists of properties that live in the application's process.

mod descriptor;
mod folders;
pub mod name;
pub mod value;

use std::collections::{BTreeMap, HashSet};

use mqi::{Message, MessageDescriptor, Reason, Refusal};
use parking_lot::Mutex;

pub use self::descriptor::{Action, compose};
pub use self::folders::attach;
use self::name::Pattern;
use self::value::Value;
use crate::outcome::require;

/// `MQHC_UNASSOCIATED_HCONN`
pub const UNASSOCIATED: i32 = -3;
/// Setting a property looks at all the others.
const MAX_SET_PROPERTIES: usize = 10_000;
/// `MQCOPY_DEFAULT`
const COPY_DEFAULT: i32 = 0x16;
/// `MQPD_SUPPORT_OPTIONAL`
const SUPPORT_OPTIONAL: i32 = 1;

/// The fields of an MQPD.
#[derive(Debug, Clone, Copy)]
pub struct Traits {
    pub support: i32,
    pub context: i32,
    pub copy_options: i32,
}

#[derive(Debug, Clone)]
pub struct Property {
    /// From its folder on, as in `usr.colour`.
    pub name: String,
    pub value: Value,
    pub traits: Traits,
}

impl Property {
    fn new(name: String, value: Value) -> Property {
        Property { name, value, traits: Traits { support: SUPPORT_OPTIONAL, context: 0, copy_options: COPY_DEFAULT } }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    First,
    UnderCursor,
    AfterCursor,
    BeforeCursor,
    Next,
    End,
}

#[derive(Debug, Default)]
pub struct MessageHandle {
    connection: i32,
    pub validates: bool,
    pub properties: Vec<Property>,
    /// The property that was last inquired about, and whether it is still there.
    cursor: Option<(usize, bool)>,
    /// The name that was inquired about. Another name has its own first property.
    pattern: Option<Pattern>,
}

/// The last id that was given out, and the handles.
static HANDLES: Mutex<(i64, BTreeMap<i64, MessageHandle>)> = Mutex::new((0, BTreeMap::new()));

pub fn create(connection: i32, validates: bool) -> i64 {
    let (last, handles) = &mut *HANDLES.lock();
    *last += 1;
    handles.insert(*last, MessageHandle { connection, validates, ..MessageHandle::default() });
    *last
}

pub fn delete(id: i64) {
    HANDLES.lock().1.remove(&id);
}

pub fn delete_all_of(connection: i32) {
    HANDLES.lock().1.retain(|_, handle| handle.connection != connection);
}

pub fn with<T>(
    connection: i32,
    id: i64,
    work: impl FnOnce(&mut MessageHandle) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    match HANDLES.lock().1.get_mut(&id) {
        Some(handle) if [connection, UNASSOCIATED].contains(&handle.connection) => work(handle),
        _ => Err(Reason::HMSG_ERROR.because("the message handle was deleted, or belongs to another connection")),
    }
}

fn absent() -> Refusal {
    Reason::PROPERTY_NOT_AVAILABLE.because("")
}

impl MessageHandle {
    fn under_cursor(&self) -> Result<usize, Refusal> {
        self.cursor.and_then(|(at, is_there)| is_there.then_some(at)).ok_or_else(absent)
    }

    /// Moves the cursor to a property.
    pub fn find(&mut self, pattern: &Pattern, place: Place) -> Result<&Property, Refusal> {
        let start = match (place, self.cursor) {
            (Place::UnderCursor, _) => return Ok(&self.properties[self.under_cursor()?]),
            (Place::Next, Some((at, is_there))) if self.pattern.as_ref() == Some(pattern) => at + usize::from(is_there),
            _ => 0,
        };
        let found = (start..self.properties.len()).find(|at| pattern.matches(&self.properties[*at].name));
        let at = found.ok_or_else(absent)?;
        (self.cursor, self.pattern) = (Some((at, true)), Some(pattern.clone()));
        Ok(&self.properties[at])
    }

    pub fn set(&mut self, property: Property, place: Place) -> Result<(), Refusal> {
        descriptor::check(&property)?;
        let nests =
            |other: &Property| name::is_in(&other.name, &property.name) || name::is_in(&property.name, &other.name);
        let why = "a name cannot be both a property and a group of them";
        require(!self.properties.iter().any(nests), Reason::MIXED_CONTENT_NOT_ALLOWED, why)?;
        let replaced = match place {
            Place::First => self.properties.iter().position(|other| other.name == property.name),
            Place::UnderCursor => Some(self.under_cursor()?),
            _ => None,
        };
        if let Some(at) = replaced {
            self.properties[at] = property;
            return Ok(());
        }
        let has_room = self.properties.len() < MAX_SET_PROPERTIES;
        require(has_room, Reason::PROPERTIES_TOO_BIG, "a handle can be given at most 10,000 properties")?;
        let at = match place {
            Place::AfterCursor => self.under_cursor()? + 1,
            Place::BeforeCursor => self.under_cursor()?,
            _ => self.properties.len(),
        };
        self.properties.insert(at, property);
        self.cursor = self.cursor.map(|(cursor, is_there)| (cursor + usize::from(at <= cursor), is_there));
        Ok(())
    }

    pub fn remove(&mut self, name: &str, place: Place) -> Result<(), Refusal> {
        let at = match place {
            Place::UnderCursor => self.under_cursor()?,
            _ => self.properties.iter().position(|property| property.name == name).ok_or_else(absent)?,
        };
        self.properties.remove(at);
        self.cursor =
            self.cursor.map(|(cursor, is_there)| (cursor - usize::from(at < cursor), is_there && at != cursor));
        Ok(())
    }

    pub fn remove_matching(&mut self, pattern: &Pattern) {
        self.properties.retain(|property| !pattern.matches(&property.name));
        self.cursor = None;
    }

    /// They replace the properties that have their names.
    pub fn merge(&mut self, properties: Vec<Property>) {
        let names: HashSet<_> = properties.iter().map(|property| &property.name).collect();
        self.properties.retain(|property| !names.contains(&property.name));
        self.properties.extend(properties);
        self.cursor = None;
    }

    /// Takes the place of all that the handle held.
    pub fn fill(&mut self, properties: Vec<Property>, descriptor: &MessageDescriptor) {
        (self.properties, self.cursor) = (properties, None);
        self.properties.extend(descriptor::fields(descriptor));
    }
}

/// The message without its properties, and those properties unless they are too many to hold.
pub fn detach(message: Message) -> (Message, Option<Vec<Property>>) {
    // Names grow with the depth of their groups, so they can come to more than the message.
    let (bare, properties) = mqi::properties::take_for_handle(message, 2 * mqi::MAX_MESSAGE_BYTES);
    let typed = |raw: mqi::properties::Property| Property::new(raw.name, Value::of_element(&raw.data_type, raw.text));
    (bare, properties.map(|properties| properties.into_iter().map(typed).collect()))
}
