//! MQCRTMH, MQDLTMH, MQBUFMH and MQMHBUF.

use mqi::headers::Payload;
use mqi::{Message, Reason, Refusal};

use crate::connections::find;
use crate::memory::{Area, Given, Ref};
use crate::outcome::{DONE, Outcome, known_options, require};
use crate::properties::name::{DESCRIPTOR_PREFIX, Pattern};
use crate::properties::{self, MessageHandle, UNASSOCIATED};
use crate::structures::{Mqbmho, Mqcmho, Mqdmho, Mqmd, Mqmhbo};

/// `MQCMHO_*`
const NO_VALIDATION: i32 = 0x1;
const VALIDATE: i32 = 0x2;
/// `MQBMHO_DELETE_PROPERTIES`
const DELETE_FROM_BUFFER: i32 = 0x1;
/// `MQMHBO_*`
const IN_HEADER: i32 = 0x1;
const DELETE_FROM_HANDLE: i32 = 0x2;
/// `MQHM_UNUSABLE_HMSG`
const UNUSABLE: i64 = -1;

fn check_connection(connection: i32) -> Result<(), Refusal> {
    if connection == UNASSOCIATED { Ok(()) } else { find(connection).map(drop) }
}

pub(super) fn with(connection: i32, id: i64, work: impl FnOnce(&mut MessageHandle) -> Outcome) -> Outcome {
    check_connection(connection)?;
    properties::with(connection, id, work)
}

pub fn create(connection: i32, options: Area, handle: Ref<i64>) -> Outcome {
    check_connection(connection)?;
    let options = options.structure::<Mqcmho>()?.options;
    require([0, NO_VALIDATION, VALIDATE].contains(&options), Reason::OPTIONS_ERROR, "choose one MQCMHO_* option")?;
    handle.get(Reason::HMSG_ERROR)?;
    handle.set(properties::create(connection, options != NO_VALIDATION));
    DONE
}

pub fn delete(connection: i32, handle: Ref<i64>, options: Area) -> Outcome {
    let id = handle.get(Reason::HMSG_ERROR)?;
    with(connection, id, |_| DONE)?;
    known_options(options.structure::<Mqdmho>()?.options, 0, Reason::OPTIONS_ERROR)?;
    properties::delete(id);
    handle.set(UNUSABLE);
    DONE
}

fn describe(given: &mut Given<Mqmd>, message: &Message) {
    let Payload { encoding, ccsid, format, .. } = Payload::of(&message.descriptor);
    (given.encoding, given.coded_char_set_id, given.format) = (encoding, ccsid, *format.padded());
    given.store();
}

pub fn from_buffer(
    connection: i32,
    id: i64,
    options: Area,
    descriptor: Area,
    room: i32,
    buffer: Area,
    length: Ref<i32>,
) -> Outcome {
    let (options, mut given) = (options.structure::<Mqbmho>()?.options, descriptor.structure::<Mqmd>()?);
    known_options(options, DELETE_FROM_BUFFER, Reason::OPTIONS_ERROR)?;
    let room = buffer.length(room, Reason::BUFFER_LENGTH_ERROR, Reason::BUFFER_ERROR)?;
    let message = Message { descriptor: given.descriptor(), data: buffer.read(room).into() };
    mqi::properties::check(&message)?;
    let (bare, found) = properties::detach(message);
    let found = found.ok_or_else(|| Reason::PROPERTIES_TOO_BIG.because("the properties come to more than 200 MB"))?;
    with(connection, id, |handle| {
        handle.merge(found);
        DONE
    })?;
    if options & DELETE_FROM_BUFFER == 0 {
        length.set(room as i32);
        return DONE;
    }
    buffer.write(room, &bare.data);
    length.set(bare.data.len() as i32);
    describe(&mut given, &bare);
    DONE
}

#[allow(clippy::too_many_arguments, reason = "the MQI has them")]
pub fn to_buffer(
    connection: i32,
    id: i64,
    options: Area,
    name: Area,
    descriptor: Area,
    room: i32,
    buffer: Area,
    length: Ref<i32>,
) -> Outcome {
    let (options, mut given) = (options.structure::<Mqmhbo>()?.options, descriptor.structure::<Mqmd>()?);
    let is_valid = options & !DELETE_FROM_HANDLE == IN_HEADER;
    require(is_valid, Reason::OPTIONS_ERROR, "the options must have MQMHBO_PROPERTIES_IN_MQRFH2")?;
    let room = buffer.length(room, Reason::BUFFER_LENGTH_ERROR, Reason::BUFFER_ERROR)?;
    let pattern = Pattern::parse(&name.string(Reason::PROPERTY_NAME_ERROR)?)?;
    with(connection, id, |handle| {
        let mut message = Message { descriptor: given.descriptor(), ..Message::default() };
        let is_wanted = |name: &str| pattern.matches(name) && !name.starts_with(DESCRIPTOR_PREFIX);
        properties::attach(&mut message, handle.properties.iter().filter(|property| is_wanted(&property.name)));
        length.set(message.data.len() as i32);
        require(!message.data.is_empty(), Reason::PROPERTY_NOT_AVAILABLE, "")?;
        require(message.data.len() <= room, Reason::PROPERTY_VALUE_TOO_BIG, "the buffer needs DataLength bytes")?;
        buffer.write(room, &message.data);
        describe(&mut given, &message);
        if options & DELETE_FROM_HANDLE != 0 {
            handle.remove_matching(&pattern);
        }
        DONE
    })
}
