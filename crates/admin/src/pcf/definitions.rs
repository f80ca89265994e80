//! Change, Copy, Create and Delete.

use model::{Command, Family, ObjectType};
use mqi::pcf::Fault;

use super::arguments::Arguments;
use super::families::{Selectors, Verb};

const FORCE: i32 = 1005;
const REPLACE: i32 = 1006;
const PURGE: i32 = 1007;
const REMOVE_AUTHORITY_RECORDS: i32 = 1398;
const CHANNEL_TABLE: i32 = 1526;
const QUEUE_MANAGER_TABLE: i32 = 1;
const CLIENT_TABLE: i32 = 2;

pub(super) fn change(selectors: &Selectors, arguments: &mut Arguments) -> Result<Command, Fault> {
    let (target, object_type) = (arguments.target(selectors)?, selectors.required_type(arguments)?);
    let force = arguments.switch(FORCE, "FORCE_VALUE_ERROR")?;
    Ok(Command::Alter { object_type, target, force, patch: arguments.patch(selectors.family)? })
}

pub(super) fn create(selectors: &Selectors, verb: Verb, arguments: &mut Arguments) -> Result<Command, Fault> {
    let (family, (from, to)) = (selectors.family, selectors.copy);
    let like = (verb == Verb::Copy).then(|| arguments.name(family, from)).transpose()?;
    let name = arguments.name(family, if like.is_some() { to } else { selectors.name })?;
    let object_type = selectors.required_type(arguments)?;
    let replace = arguments.switch(REPLACE, "REPLACE_VALUE_ERROR")?;
    let force = arguments.switch(FORCE, "FORCE_VALUE_ERROR")?;
    Ok(Command::Define { object_type, name, like, replace, force, patch: arguments.patch(family)? })
}

pub(super) fn delete(selectors: &Selectors, arguments: &mut Arguments) -> Result<Command, Fault> {
    let (family, target) = (selectors.family, arguments.target(selectors)?);
    let mut object_type = selectors.take_type(arguments)?;
    let tables = [QUEUE_MANAGER_TABLE, CLIENT_TABLE];
    if family == Family::Channel
        && arguments.choice(CHANNEL_TABLE, &tables, "CHANNEL_TABLE_ERROR")? == Some(CLIENT_TABLE)
    {
        object_type = Some(ObjectType::ClientConnectionChannel);
    }
    let purge = (family == Family::Queue || family.is_of_bus()) && arguments.switch(PURGE, "PURGE_VALUE_ERROR")?;
    let keeps_authority = arguments.option(REMOVE_AUTHORITY_RECORDS, &[0, 1])? == Some(0);
    let ignores_state = arguments.ignores_state()?;
    Ok(Command::Delete { family, object_type, target, purge, keeps_authority, ignores_state })
}
