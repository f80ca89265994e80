//! MQINQ and MQSET.
#![allow(clippy::too_many_arguments, reason = "the MQI has them")]

use mqi::call::{AttributeValues, Call, Inquire};
use mqi::{Handle, Reason, Refusal};
use wire::client::MqiAnswer;

use crate::connections::enter;
use crate::memory::Area;
use crate::outcome::{Outcome, require};

const MAX_SELECTORS: usize = 256;
/// More than the most selectors can have.
const MAX_CHARACTERS: usize = 1 << 19;

fn read_integers(area: Area, count: usize) -> Vec<i32> {
    area.read(4 * count).as_chunks().0.iter().copied().map(i32::from_ne_bytes).collect()
}

fn read_selectors(selectors: Area, count: i32) -> Result<Vec<i32>, Refusal> {
    let count = selectors.length(count, Reason::SELECTOR_COUNT_ERROR, Reason::SELECTOR_ERROR)?;
    require(count <= MAX_SELECTORS, Reason::SELECTOR_LIMIT_EXCEEDED, "a call has at most 256 selectors")?;
    Ok(read_integers(selectors, count))
}

fn rooms(integers: (Area, i32), characters: (Area, i32)) -> Result<(usize, usize), Refusal> {
    let integer_room = integers.0.length(integers.1, Reason::INT_ATTR_COUNT_ERROR, Reason::INT_ATTRS_ARRAY_ERROR)?;
    let character_room = characters.0.length(characters.1, Reason::CHAR_ATTR_LENGTH_ERROR, Reason::CHAR_ATTRS_ERROR)?;
    Ok((integer_room.min(MAX_SELECTORS), character_room.min(MAX_CHARACTERS)))
}

pub fn inquire(
    connection: i32,
    object: i32,
    count: i32,
    selectors: Area,
    integer_count: i32,
    integers: Area,
    character_count: i32,
    characters: Area,
) -> Outcome {
    let (connection, selectors) = (enter(connection)?, read_selectors(selectors, count)?);
    let (integer_room, character_room) = rooms((integers, integer_count), (characters, character_count))?;
    let reply =
        connection.call(Call::Inquire(Inquire { handle: Handle(object), selectors, integer_room, character_room }));
    if let MqiAnswer::Attributes(values) = reply.answer {
        integers.write(4 * integer_room, &values.integers.into_iter().flat_map(i32::to_ne_bytes).collect::<Vec<_>>());
        characters.write(character_room, &values.characters);
    }
    reply.outcome
}

pub fn set(
    connection: i32,
    object: i32,
    count: i32,
    selectors: Area,
    integer_count: i32,
    integers: Area,
    character_count: i32,
    characters: Area,
) -> Outcome {
    let (connection, selectors) = (enter(connection)?, read_selectors(selectors, count)?);
    let (integer_room, character_room) = rooms((integers, integer_count), (characters, character_count))?;
    let values = AttributeValues {
        integers: read_integers(integers, integer_room),
        characters: characters.read(character_room),
    };
    connection.call(Call::Set { handle: Handle(object), selectors, values }).outcome
}
