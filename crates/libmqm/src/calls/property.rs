//! MQSETMP, MQINQMP and MQDLTMP.
#![allow(clippy::too_many_arguments, reason = "the MQI has them")]

use mqi::{MAX_MESSAGE_BYTES, Reason, Refusal};

use super::handles::with;
use crate::memory::{Area, Given, NATIVE_ENCODING, NULL_TERMINATED, Ref, UTF_8, own_ccsid};
use crate::outcome::{DONE, Outcome, known_options, require};
use crate::properties::name::{self, Pattern};
use crate::properties::value::{Value, kind};
use crate::properties::{Place, Property, Traits};
use crate::structures::{Mqdmpo, Mqimpo, Mqpd, Mqsmpo};

/// `MQIMPO_*`
const CONVERT_TYPE: i32 = 0x2;
const QUERY_LENGTH: i32 = 0x4;
const CONVERT_VALUE: i32 = 0x20;
/// `MQTYPE_AS_SET`
const AS_SET: i32 = 0;

/// The cursor options of MQSMPO, MQIMPO and MQDMPO.
const SET_PLACES: &[(i32, Place)] =
    &[(0, Place::First), (1, Place::UnderCursor), (2, Place::AfterCursor), (4, Place::End), (8, Place::BeforeCursor)];
const INQUIRY_PLACES: &[(i32, Place)] = &[(0, Place::First), (0x8, Place::Next), (0x10, Place::UnderCursor)];
const DELETION_PLACES: &[(i32, Place)] = &[(0, Place::First), (1, Place::UnderCursor)];

fn place(options: i32, places: &[(i32, Place)]) -> Result<Place, Refusal> {
    let found = places.iter().find(|(option, _)| *option == options).map(|(_, place)| *place);
    found.ok_or_else(|| Reason::OPTIONS_ERROR.because(format!("options {options:#x} are unknown, or contradict")))
}

fn read_name(name: Area) -> Result<String, Refusal> {
    name.string(Reason::PROPERTY_NAME_ERROR)
}

pub fn set(
    connection: i32,
    id: i64,
    options: Area,
    name: Area,
    traits: Area,
    kind: i32,
    length: i32,
    value: Area,
) -> Outcome {
    with(connection, id, |handle| {
        let (options, traits, name) = (options.structure::<Mqsmpo>()?, traits.structure::<Mqpd>()?, read_name(name)?);
        known_options(traits.options, 0, Reason::PD_ERROR)?;
        if handle.validates {
            name::check_unreserved(&name)?;
        }
        let has_length = length != NULL_TERMINATED || kind == kind::STRING;
        require(has_length, Reason::BUFFER_LENGTH_ERROR, "only a string can be null-terminated")?;
        require(length <= MAX_MESSAGE_BYTES as i32, Reason::PROPERTIES_TOO_BIG, "a value has at most 100 MB")?;
        let bytes = value.read_string(length, Reason::BUFFER_LENGTH_ERROR, Reason::BUFFER_ERROR)?;
        let property = Property {
            name: name::stored(&name)?,
            value: Value::read(kind, &bytes, options.value_ccsid, options.value_encoding)?,
            traits: Traits { support: traits.support, context: traits.context, copy_options: traits.copy_options },
        };
        handle.set(property, place(options.options, SET_PLACES)?)?;
        DONE
    })
}

/// The value's bytes, in the form that was asked for if that is possible. The warning says if it is not.
fn present(value: &Value, options: &mut Mqimpo) -> (Vec<u8>, Reason) {
    let native = (UTF_8, NATIVE_ENCODING);
    let requested = (own_ccsid(options.requested_ccsid), options.requested_encoding);
    let mut form = if options.options & CONVERT_VALUE == 0 { native } else { requested };
    let (bytes, warning) = match value.to_bytes(form.0, form.1) {
        Some(bytes) => (bytes, Reason::NONE),
        None => {
            form = native;
            (value.text().into(), Reason::PROP_VALUE_NOT_CONVERTED)
        }
    };
    (options.returned_ccsid, options.returned_encoding) = form;
    (bytes, warning)
}

fn return_name(options: &mut Given<Mqimpo>, name: &str) -> Result<(), Refusal> {
    options.set_string(|fields| &mut fields.returned_name, name);
    let returned = &options.returned_name;
    let fits = returned.vs_buf_size <= 0 || returned.vs_length <= returned.vs_buf_size;
    require(fits, Reason::PROPERTY_NAME_TOO_BIG, "ReturnedName needs a buffer of its VSLength")
}

pub fn inquire(
    connection: i32,
    id: i64,
    options: Area,
    name: Area,
    traits: Area,
    kind: Ref<i32>,
    room: i32,
    buffer: Area,
    length: Ref<i32>,
) -> Outcome {
    length.set(0);
    with(connection, id, |handle| {
        let (mut options, mut traits) = (options.structure::<Mqimpo>()?, traits.structure::<Mqpd>()?);
        let place = place(options.options & !(CONVERT_TYPE | QUERY_LENGTH | CONVERT_VALUE), INQUIRY_PLACES)?;
        let only_measures = options.options & QUERY_LENGTH != 0;
        let room =
            if only_measures { 0 } else { buffer.length(room, Reason::BUFFER_LENGTH_ERROR, Reason::BUFFER_ERROR)? };
        let property = handle.find(&Pattern::parse(&read_name(name)?)?, place)?;
        let value = match kind.get(Reason::PROPERTY_TYPE_ERROR)? {
            wanted if wanted != AS_SET && options.options & CONVERT_TYPE != 0 => &property.value.convert(wanted)?,
            _ => &property.value,
        };
        let (mut bytes, warning) = present(value, &mut options);
        let name_fits = return_name(&mut options, name::shown(&property.name));
        options.store();
        let fields = &mut *traits;
        Traits { support: fields.support, context: fields.context, copy_options: fields.copy_options } =
            property.traits;
        traits.store();
        kind.set(value.kind());
        length.set(bytes.len() as i32);
        let value_fits = only_measures || bytes.len() <= room;
        // C programs print a string as it is, so it gets a null where there is room for one.
        bytes.extend((value.kind() == kind::STRING).then_some(0));
        buffer.write(room, &bytes);
        name_fits?;
        require(value_fits, Reason::PROPERTY_VALUE_TOO_BIG, "the value needs a buffer of DataLength bytes")?;
        Ok(warning)
    })
}

pub fn delete(connection: i32, id: i64, options: Area, name: Area) -> Outcome {
    with(connection, id, |handle| {
        let place = place(options.structure::<Mqdmpo>()?.options, DELETION_PLACES)?;
        let name = if place == Place::UnderCursor { String::new() } else { name::stored(&read_name(name)?)? };
        // A property that is not there is only a warning for this call.
        handle.remove(&name, place).map_or_else(|absent| Ok(absent.reason), |()| DONE)
    })
}
