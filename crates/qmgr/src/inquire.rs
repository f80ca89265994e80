//! MQINQ and MQSET, and the values of attributes that are computed on request.

use model::{Access, Attribute, Attributes, Kind, Source, Status, Value};
use mqi::call::{Answer, AttributeValues, Inquire, Reply};
use mqi::{ConnectionId, Handle, ObjectName, OpenOptions, Reason, Refusal};

use crate::journal::Settlement;
use crate::{Decision, ObjectId, QueueManager};

const MAX_SELECTORS: usize = 256;
const NOT_APPLICABLE: i32 = -1;
const NAME_WIDTH: usize = 48;

fn width(kind: Kind) -> Option<usize> {
    match kind {
        Kind::Integer { .. } | Kind::Choice(_) | Kind::Keyword(_) | Kind::Choices { .. } => None,
        Kind::Text { width } | Kind::Bytes { width } | Kind::Texts { width, .. } => Some(width),
        Kind::Name | Kind::Names { .. } => Some(NAME_WIDTH),
    }
}

/// The reason that MQSET gives for a bad value of an attribute.
fn value_error(attribute: &Attribute) -> Reason {
    match attribute.mqsc {
        "PUT" | "GET" => Reason::INHIBIT_VALUE_ERROR,
        "TRIGGER" => Reason::TRIGGER_CONTROL_ERROR,
        "TRIGTYPE" => Reason::TRIGGER_TYPE_ERROR,
        "TRIGDPTH" => Reason::TRIGGER_DEPTH_ERROR,
        "TRIGMPRI" => Reason::TRIGGER_MSG_PRIORITY_ERR,
        _ => Reason::SELECTOR_ERROR,
    }
}

impl QueueManager {
    pub(crate) fn identifier(&self) -> String {
        let created = self.catalog[self.catalog.queue_manager_id()].definition.created;
        format!("{:.28}_{}_{}", self.config.name.to_text(), created.date(), created.time())
    }

    /// The value of an attribute that applies to the object.
    pub(crate) fn attribute_value(&self, id: ObjectId, attribute: &Attribute) -> Value {
        let definition = &self.catalog[id].definition;
        let status = match attribute.source {
            Source::Stored => return definition.attributes.get(attribute.id).expect("a stored attribute has a value"),
            Source::FixedInteger(number) => return Value::Integer(number),
            Source::FixedText(text) => return Value::Text(text.to_owned()),
            Source::Status(status) => status,
        };
        match status {
            Status::Name => Value::Text(definition.name.to_text()),
            Status::Type => Value::Integer(definition.object_type.subtype()),
            Status::SubscriptionId => Value::Bytes(self.subscription_id(id).0.to_vec()),
            Status::Identifier => Value::Text(self.identifier()),
            Status::CreatedDate => Value::Text(definition.created.date()),
            Status::CreatedTime => Value::Text(definition.created.time()),
            Status::AlteredDate => Value::Text(definition.altered.date()),
            Status::AlteredTime => Value::Text(definition.altered.time()),
            Status::Depth => Value::Integer(self.queues[&id].depth.total() as i32),
            Status::InputHandles => Value::Integer(self.queues[&id].input_handles as i32),
            Status::OutputHandles => Value::Integer(self.queues[&id].output_handles as i32),
            Status::NameCount => match &definition.attributes {
                Attributes::Namelist(namelist) => Value::Integer(namelist.names.len() as i32),
                _ => unreachable!("only namelists count names"),
            },
        }
    }

    /// The object behind a handle, and the attributes that `selectors` name.
    fn select(
        &self,
        id: ConnectionId,
        handle: Handle,
        selectors: &[i32],
        access: Access,
    ) -> Result<(ObjectId, Vec<&'static Attribute>), Refusal> {
        let object = self.connections[&id].object(handle)?;
        let verb = if access == Access::Set {
            object.require(OpenOptions::SET, Reason::NOT_OPEN_FOR_SET, "MQOO_SET").map(|()| "set")
        } else {
            object.require(OpenOptions::INQUIRE, Reason::NOT_OPEN_FOR_INQUIRE, "MQOO_INQUIRE").map(|()| "inquired")
        }?;
        object.check_current(&self.catalog)?;
        if selectors.len() > MAX_SELECTORS {
            return Err(
                Reason::SELECTOR_LIMIT_EXCEEDED.because(format!("one call takes at most {MAX_SELECTORS} selectors"))
            );
        }
        let named = object.path[0].0;
        let definition = &self.catalog[named].definition;
        let attributes = selectors.iter().map(|selector| {
            let attribute = definition.family().attribute(*selector).filter(|attribute| attribute.allows(access));
            let attribute =
                attribute.filter(|attribute| access != Access::Set || attribute.applies_to(definition.object_type));
            attribute.ok_or_else(|| {
                let (kind, name) = (definition.object_type.keyword(), definition.name);
                Reason::SELECTOR_ERROR.because(format!("selector {selector} cannot be {verb} on {kind}('{name}')"))
            })
        });
        Ok((named, attributes.collect::<Result<_, _>>()?))
    }

    pub(crate) fn inquire(&self, id: ConnectionId, inquire: &Inquire) -> Decision {
        let (object, attributes) = self.select(id, inquire.handle, &inquire.selectors, Access::Inquire)?;
        let AttributeValues { mut integers, mut characters } = AttributeValues::default();
        let mut warning = Reason::NONE;
        for attribute in attributes {
            let applies = attribute.applies_to(self.catalog[object].definition.object_type);
            let end = characters.len() + width(attribute.kind).unwrap_or(0);
            match applies.then(|| self.attribute_value(object, attribute)) {
                Some(Value::Integer(number)) => integers.push(number),
                Some(Value::Text(text)) => {
                    characters.extend(text.as_bytes());
                    characters.resize(end, b' ');
                }
                Some(Value::Bytes(bytes)) => characters.extend(bytes),
                Some(Value::Names(names)) => characters.extend(names.iter().flat_map(ObjectName::padded)),
                Some(Value::Texts(_) | Value::Integers(_)) => unreachable!("no such list allows MQINQ"),
                None if width(attribute.kind).is_some() => characters.resize(end, b'*'),
                None => integers.push(NOT_APPLICABLE),
            }
            if !applies {
                warning = Reason::SELECTOR_NOT_FOR_TYPE;
            }
        }
        if warning == Reason::NONE && integers.len() > inquire.integer_room {
            warning = Reason::INT_ATTR_COUNT_TOO_SMALL;
        }
        if warning == Reason::NONE && characters.len() > inquire.character_room {
            warning = Reason::CHAR_ATTRS_TOO_SHORT;
        }
        integers.truncate(inquire.integer_room);
        characters.truncate(inquire.character_room);
        Ok(Some(Reply::with_warning(warning, Answer::Attributes(AttributeValues { integers, characters }))))
    }

    pub(crate) fn set(
        &mut self,
        id: ConnectionId,
        handle: Handle,
        selectors: &[i32],
        values: &AttributeValues,
    ) -> Decision {
        let (object, attributes) = self.select(id, handle, selectors, Access::Set)?;
        let mut definition = self.catalog[object].definition.clone();
        let (mut integers, mut characters) = (values.integers.iter(), &values.characters[..]);
        for attribute in attributes {
            let missing = |reason: Reason| reason.because(format!("there is no value for {}", attribute.pcf_name));
            let value = match width(attribute.kind) {
                None => Value::Integer(*integers.next().ok_or_else(|| missing(Reason::INT_ATTR_COUNT_ERROR))?),
                Some(width) => {
                    let field = characters.split_off(..width).ok_or_else(|| missing(Reason::CHAR_ATTR_LENGTH_ERROR))?;
                    // A null ends the text, and C programs leave anything behind it.
                    let text = field.split(|byte| *byte == 0).next().unwrap_or_default();
                    Value::Text(String::from_utf8_lossy(text).trim_end_matches(' ').to_owned())
                }
            };
            attribute.check(&value).map_err(|error| value_error(attribute).because(error.to_string()))?;
            assert!(definition.attributes.set(attribute.id, value), "a checked value fits its attribute");
        }
        let watched = self.watch_object(object);
        self.update_object(object, definition);
        self.report_change(watched, Some(id));
        self.end_group();
        self.settle_after(self.journal.appended_index(), Settlement::Reply(id, Reply::DONE));
        Ok(None)
    }
}
