//! Writes definitions as the MQSC that makes them again.
//!
//! A dump gives every attribute and no time, so it depends on no default object, and equal configurations dump alike.

use model::{Access, Attribute, Displayed, Family, Kind, NamePattern, ObjectType, Query, Value, authority};

use super::print::spell;

/// Objects come after those that they name.
const FAMILIES: [Family; 15] = [
    Family::QueueManager,
    Family::Queue,
    Family::Namelist,
    Family::Process,
    Family::Channel,
    Family::AuthInfo,
    Family::Listener,
    Family::Service,
    Family::CommInfo,
    Family::Topic,
    Family::Bus,
    Family::BusDestination,
    Family::Subscription,
    Family::ChannelRule,
    Family::AuthorityRecord,
];

#[derive(Debug, Clone, Default)]
pub struct DumpOptions {
    /// MQSC's words for what to dump, such as QUEUE and CHLAUTH. With none, everything.
    pub objects: Vec<String>,
    /// A name, or a generic one. Without it, every name.
    pub name: Option<String>,
    /// Each command on one line.
    pub one_line: bool,
}

/// The displays that a dump is made of, in order. An error is a word of `objects` that names nothing.
pub fn dump_queries(options: &DumpOptions) -> Result<Vec<Query>, String> {
    let name = options.name.as_deref().unwrap_or("*");
    let pattern = match name.strip_suffix('*') {
        Some(prefix) => NamePattern::Prefix(prefix.to_owned()),
        None => NamePattern::Exact(model::Target::Name(name.to_owned())),
    };
    let find = |word: &String| {
        let known = super::parse::OBJECTS
            .iter()
            .find(|(words, family, _)| words.contains(&word.to_uppercase().as_str()) && FAMILIES.contains(family));
        known.map(|(_, family, object_type)| (*family, *object_type)).ok_or_else(|| word.clone())
    };
    let mut wanted = options.objects.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    if wanted.is_empty() {
        wanted = FAMILIES.map(|family| (family, None)).into();
    }
    wanted.sort_by_key(|(family, _)| FAMILIES.iter().position(|known| known == family));
    let query = |(family, object_type)| Query { object_type, as_defined: true, ..Query::all(family, pattern.clone()) };
    Ok(wanted.into_iter().map(query).collect())
}

/// The commands for the rows of one of [`dump_queries`]. A display that finds nothing has no rows.
pub fn print_dump(query: &Query, rows: &[Displayed], options: &DumpOptions) -> String {
    let separator = if options.one_line { " " } else { " +\n   " };
    let print = |row| command(row).join(separator) + "\n" + &notes(row);
    let mut kept: Vec<_> = rows.iter().filter(|row| outlives_its_maker(row)).collect();
    // Foreign buses need the local one.
    kept.sort_by_key(|row| row.object_type != ObjectType::LocalBus);
    let mut commands: Vec<_> = kept.into_iter().map(print).collect();
    if query.family == Family::ChannelRule && options.name.is_none() {
        commands.extend(removed_default_rules(rows));
    }
    if matches!(query.family, Family::ChannelRule | Family::AuthorityRecord | Family::Channel) {
        // Those that share a name come in the order in which they were made.
        commands.sort();
    }
    commands.concat()
}

fn shown(row: &Displayed, keyword: &str) -> String {
    let found = row.values.iter().find(|(attribute, _)| attribute.mqsc == keyword);
    found.map(|(attribute, value)| spell(attribute, value).join(",")).unwrap_or_default()
}

fn quote(text: &str) -> String {
    format!("'{}'", if text.is_empty() { " ".to_owned() } else { text.replace('\'', "''") })
}

/// A managed queue is made again by its subscription.
fn outlives_its_maker(row: &Displayed) -> bool {
    match row.object_type {
        ObjectType::LocalQueue => {
            shown(row, "DEFTYPE") != "TEMPDYN" && !shown(row, "QUEUE").starts_with("SYSTEM.MANAGED.")
        }
        ObjectType::Subscription => shown(row, "DURABLE") == "YES",
        _ => true,
    }
}

fn parameter(attribute: &Attribute, value: &Value) -> String {
    let members = spell(attribute, value);
    let text = match (attribute.kind, value) {
        (Kind::Keyword(_), _) => return members.concat(),
        _ if members.concat().is_empty() => quote(""),
        (_, Value::Integer(_) | Value::Integers(_) | Value::Bytes(_)) => members.join(","),
        _ => members.iter().map(|member| quote(member)).collect::<Vec<_>>().join(","),
    };
    format!("{}({text})", attribute.mqsc)
}

/// Its words, each of which may have a line.
fn command(row: &Displayed) -> Vec<String> {
    let (family, kind) = (row.object_type.family(), row.object_type.keyword());
    let name = |keyword| quote(&shown(row, keyword));
    let (start, end) = match family {
        Family::QueueManager => ("ALTER QMGR".to_owned(), "FORCE".to_owned()),
        Family::Queue => (format!("DEFINE {kind}({})", name("QUEUE")), "REPLACE".to_owned()),
        Family::Channel => (format!("DEFINE CHANNEL({}) CHLTYPE({kind})", name("CHANNEL")), "REPLACE".to_owned()),
        Family::AuthInfo => (format!("DEFINE AUTHINFO({}) AUTHTYPE({kind})", name("AUTHINFO")), "REPLACE".to_owned()),
        Family::Bus => (format!("DEFINE BUS({}) TYPE({kind})", name("BUS")), "REPLACE".to_owned()),
        Family::BusDestination => (format!("DEFINE BUSDEST({}) TYPE({kind})", name("BUSDEST")), "REPLACE".to_owned()),
        Family::ChannelRule => (format!("SET CHLAUTH({}) TYPE({kind})", name("CHLAUTH")), "ACTION(REPLACE)".to_owned()),
        Family::AuthorityRecord => (
            format!(
                "SET AUTHREC PROFILE({}) {}({}) OBJTYPE({})",
                name("PROFILE"),
                shown(row, "ENTTYPE"),
                name("ENTITY"),
                shown(row, "OBJTYPE")
            ),
            format!("AUTHADD({})", shown(row, "AUTHLIST")),
        ),
        _ => (format!("DEFINE {kind}({})", name(kind)), "REPLACE".to_owned()),
    };
    let is_managed = family == Family::Subscription && shown(row, "DESTCLAS") == "MANAGED";
    let is_given = |attribute: &Attribute| match attribute.mqsc {
        "DEFTYPE" => row.object_type == ObjectType::ModelQueue,
        "DEST" | "DESTQMGR" => !is_managed,
        _ => attribute.allows(Access::Define) && !attribute.is_secret,
    };
    let given = row.values.iter().filter(|(attribute, _)| is_given(attribute));
    [start].into_iter().chain(given.map(|(attribute, value)| parameter(attribute, value))).chain([end]).collect()
}

/// The same whether or not a secret is set, so that a copy dumps like its original.
fn notes(row: &Displayed) -> String {
    let secrets: Vec<_> =
        row.values.iter().filter(|(attribute, _)| attribute.is_secret).map(|(attribute, _)| attribute.mqsc).collect();
    if secrets.is_empty() { String::new() } else { format!("* Never dumped: {}\n", secrets.join(", ")) }
}

/// A new queue manager has these rules, so loading must take them away.
fn removed_default_rules(rows: &[Displayed]) -> impl Iterator<Item = String> {
    authority::default_channel_rules().into_iter().filter_map(|(profile, object_type, rule)| {
        let is_it = |row: &Displayed| {
            row.object_type == object_type && shown(row, "CHLAUTH") == profile && shown(row, "ADDRESS") == rule.address
        };
        let key = rule
            .users
            .first()
            .map_or_else(|| format!("ADDRESS({})", quote(&rule.address)), |user| format!("USERLIST({})", quote(user)));
        let removal = format!("SET CHLAUTH({}) TYPE({}) {key} ACTION(REMOVE)\n", quote(profile), object_type.keyword());
        (!rows.iter().any(is_it)).then_some(removal)
    })
}
