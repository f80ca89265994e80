//! `--bus FILE`: a bus in TOML, as the commands that define it. The whole file is checked before any of them runs.

use std::path::Path;

use admin::mqsc;
use anyhow::{Context, anyhow, bail, ensure};
use bus::{Address, Listed};
use model::{Access, Command, Definition, Family, Kind, ObjectType, Patch, Value, quoted};
use mqi::{MAX_MESSAGE_BYTES, ObjectName, Reliability, Timestamp};
use toml_edit::{Document, Item, TableLike};

use crate::MqscFile;

/// In the order in which they are checked.
const SECTIONS: [(&str, ObjectType); 5] = [
    ("link", ObjectType::DirectBus),
    ("foreign_bus", ObjectType::IndirectBus),
    ("destination", ObjectType::QueueDestination),
    ("foreign_destination", ObjectType::ForeignDestination),
    ("alias", ObjectType::AliasDestination),
];

/// The keys that set an attribute. Each is allowed where its attribute is.
const ATTRIBUTES: [(&str, &str); 16] = [
    ("description", "DESCR"),
    ("target", "TARGET"),
    ("via", "NEXTHOP"),
    ("virtual_name", "VQMNAME"),
    ("transmission_queue", "XMITQ"),
    ("receiver", "RCVRCHL"),
    ("send_allowed", "PUT"),
    ("priority", "DEFPRTY"),
    ("reliability", "DEFREL"),
    ("max_reliability", "MAXREL"),
    ("override_reliability", "OVERREL"),
    ("rfh2", "RFH2"),
    ("persistent_reliability", "PERSREL"),
    ("non_persistent_reliability", "NPMREL"),
    ("exception_destination", "EXCDEST"),
    ("discard_reliability", "DISCREL"),
];

/// The keys of a destination that set an attribute of its queue.
const OF_QUEUE: [(&str, &str); 3] =
    [("max_depth", "MAXDEPTH"), ("max_message_bytes", "MAXMSGL"), ("max_deliveries", "BOTHRESH")];
const OF_LINK: [&str; 5] = ["sender", "connection", "sender_attributes", "receiver_attributes", "default"];

/// The keys that set no attribute of the object itself.
fn other_keys(object_type: ObjectType) -> Vec<&'static str> {
    match object_type {
        ObjectType::LocalBus => ["name"].into_iter().chain(SECTIONS.map(|(section, _)| section)).collect(),
        ObjectType::DirectBus => OF_LINK.into(),
        ObjectType::QueueDestination => OF_QUEUE.map(|(key, _)| key).into(),
        _ => Vec::new(),
    }
}

fn text<'a>(table: &'a dyn TableLike, key: &str) -> anyhow::Result<Option<&'a str>> {
    table.get(key).map(|item| item.as_str().with_context(|| format!("{key} takes text in quotes"))).transpose()
}

fn setting(object_type: ObjectType, key: &str, item: &Item) -> anyhow::Result<Patch> {
    let attribute = |keyword| {
        let found = object_type.family().attribute_called(keyword);
        found.filter(|attribute| attribute.applies_to(object_type) && attribute.allows(Access::Define))
    };
    let mut known = ATTRIBUTES.iter().filter_map(|(key, keyword)| Some((*key, attribute(keyword)?)));
    let keys: Vec<_> = known.clone().map(|(key, _)| key).chain(other_keys(object_type)).collect();
    let unknown = || format!("there is no key {} here; the keys are {}", quoted(key), keys.join(", "));
    let (_, found) = known.find(|(known, _)| *known == key).with_context(unknown)?;
    let levels = found.kind.words().iter().filter_map(|(_, number)| Reliability::from_number(*number));
    let (value, expected) = match (found.mqsc, found.kind) {
        ("EXCDEST", _) if item.is_bool() => {
            let moves = Value::Integer((item.as_bool() == Some(true)).into());
            return Ok(attribute("USEEXC").map(|switch| (switch, moves)).into_iter().collect());
        }
        ("PUT", _) => (item.as_bool().map(|allowed| Value::Integer((!allowed).into())), "true or false".to_owned()),
        ("OVERREL" | "RFH2", _) => (item.as_bool().map(|on| Value::Integer(on.into())), "true or false".to_owned()),
        ("DISCREL", _) if item.as_bool() == Some(false) => (Some(Value::Integer(0)), String::new()),
        (_, Kind::Choice(_)) => (
            item.as_str().and_then(|name| name.parse().ok()).map(|level: Reliability| Value::Integer(level as i32)),
            format!("one of {}", levels.map(|level| format!("\"{level}\"")).collect::<Vec<_>>().join(", ")),
        ),
        (_, Kind::Integer { min, max, .. }) => (
            item.as_integer().and_then(|number| number.try_into().ok()).map(Value::Integer),
            format!("a number from {min} to {max}"),
        ),
        (_, kind) => (item.as_str().map(|text| Value::Text(text.to_owned())), kind.expectation() + ", in quotes"),
    };
    let value = value.filter(|value| found.check(value).is_ok());
    Ok(vec![(found, value.with_context(|| format!("{key} takes {expected}"))?)])
}

/// Queues and channels are defined once and then altered, so that what the file does not set outlives a restart.
fn link_statements(definition: &Definition, table: &dyn TableLike) -> anyhow::Result<Vec<String>> {
    let link = definition.as_bus().expect("a link is a bus");
    let queue = quoted(&link.transmission_queue.to_text());
    let mut statements = vec![format!(
        "DEFINE QLOCAL({queue}) USAGE(XMITQ) DEFPSIST(YES) MAXDEPTH(50000) MAXMSGL({MAX_MESSAGE_BYTES}) TRIGGER \
         INITQ(SYSTEM.CHANNEL.INITQ)"
    )];
    let mut channel = |name: &str, kind: &str, settings: &str| {
        let verbs = ["DEFINE", "ALTER"];
        statements.extend(verbs.map(|verb| format!("{verb} CHANNEL({}) CHLTYPE({kind}) {settings}", quoted(name))));
    };
    let extra = |key| anyhow::Ok(text(table, key)?.map(|attributes| attributes.replace(['\r', '\n'], " ")));
    match (text(table, "sender")?, text(table, "connection")?, extra("sender_attributes")?) {
        (Some(name), Some(place), extra) => {
            channel(name, "SDR", &format!("XMITQ({queue}) CONNAME({}) {}", quoted(place), extra.unwrap_or_default()))
        }
        (None, None, None) => ensure!(!link.receiver_channel.is_empty(), "a link needs a sender, a receiver or both"),
        _ => bail!("a sender needs both sender = \"CHANNEL\" and connection = \"host(port)\""),
    }
    match (link.receiver_channel.as_str(), extra("receiver_attributes")?) {
        ("", extra) => ensure!(extra.is_none(), "receiver_attributes needs receiver = \"CHANNEL\""),
        (name, extra) => channel(name, "RCVR", &extra.unwrap_or_default()),
    }
    if table.get("default").map_or(Some(false), Item::as_bool).context("default takes true or false")? {
        statements.push(format!("ALTER QMGR DEFXMITQ({queue})"));
    }
    Ok(statements)
}

fn queue_statements(definition: &Definition, table: &dyn TableLike) -> anyhow::Result<Vec<String>> {
    let statement = |(key, keyword): (&str, &str), item: &Item| {
        let number = item.as_integer().with_context(|| format!("{key} takes a number"))?;
        let moves = if keyword == "BOTHRESH" { "BOMOVE(YES)" } else { "" };
        Ok(format!("ALTER QLOCAL('{}') {keyword}({number}) {moves}", definition.name))
    };
    OF_QUEUE.into_iter().filter_map(|row| Some(statement(row, table.get(row.0)?))).collect()
}

/// One object of the file.
struct Entry {
    line: usize,
    /// What leads through it.
    address: Option<Address>,
    commands: Vec<Command>,
}

struct Reader {
    line_ends: Vec<usize>,
    listed: Listed,
    entries: Vec<Entry>,
}

impl Reader {
    fn line_of(&self, table: &dyn TableLike, key: &str) -> usize {
        let start = table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start);
        self.line_ends.partition_point(|end| *end < start) + 1
    }

    fn add(&mut self, line: usize, object_type: ObjectType, name: &str, table: &dyn TableLike) -> anyhow::Result<()> {
        let (mut patch, others) = (Patch::new(), other_keys(object_type));
        for (key, item) in table.iter().filter(|(key, _)| !others.contains(key)) {
            patch
                .extend(setting(object_type, key, item).with_context(|| format!("line {}", self.line_of(table, key)))?);
        }
        let mut definition = bus::compose(object_type, name, None, Timestamp(0));
        for (attribute, value) in &patch {
            assert!(definition.attributes.set(attribute.id, value.clone()), "a checked value fits its attribute");
        }
        let checked = bus::check(&self.listed, &mut definition).map_err(anyhow::Error::msg);
        let statements = checked.and_then(|()| match object_type {
            ObjectType::DirectBus => link_statements(&definition, table),
            ObjectType::QueueDestination => queue_statements(&definition, table),
            _ => Ok(Vec::new()),
        });
        let parse = |statement: &String| mqsc::parse(statement).map_err(|error| anyhow!("{error}"));
        let further = statements.and_then(|statements| statements.iter().map(parse).collect::<Result<Vec<_>, _>>());
        let further = further.with_context(|| format!("line {line}"))?;
        ensure!(self.listed.add(definition), "line {line}: {} is defined twice", quoted(name));
        let address = match object_type.family() {
            _ if object_type == ObjectType::LocalBus => None,
            Family::Bus => Some(Address { bus: Some(name.to_owned()), identifier: "Q".to_owned() }),
            _ => Some(Address::parse(name)?),
        };
        let define = Command::Define { object_type, name: name.into(), like: None, replace: true, force: false, patch };
        self.entries.push(Entry { line, address, commands: [define].into_iter().chain(further).collect() });
        Ok(())
    }

    /// What an entry leads to comes before it, so that turning a route around never makes a loop with the stored one.
    fn into_commands(self) -> anyhow::Result<Vec<(usize, Command)>> {
        let mut ordered = Vec::new();
        for Entry { line, address, commands } in self.entries {
            let mut steps = Vec::new();
            if let Some(address) = address {
                let end = bus::resolve(&self.listed, address, &mut steps);
                end.map_err(|refusal| anyhow!("line {line}: it leads to nothing in this file: {}", refusal.why))?;
            }
            let place = (steps.first().is_some_and(|first| first.family() == Family::BusDestination), steps.len());
            ordered.extend(commands.into_iter().map(|command| (place, line, command)));
        }
        ordered.sort_by_key(|(place, ..)| *place);
        Ok(ordered.into_iter().map(|(_, line, command)| (line, command)).collect())
    }
}

fn commands(source: &str, queue_manager: ObjectName) -> anyhow::Result<Vec<(usize, Command)>> {
    ensure!(!source.contains(char::REPLACEMENT_CHARACTER), "the text is not UTF-8; save the file as UTF-8");
    let document = Document::parse(source)?;
    let (top, line_ends) = (document.as_table(), source.match_indices('\n').map(|(at, _)| at).collect());
    let mut reader = Reader { line_ends, listed: Listed::new(queue_manager), entries: Vec::new() };
    let name = text(top, "name")?.context("the bus has no name; start the file with name = \"...\"")?;
    reader.add(reader.line_of(top, "name"), ObjectType::LocalBus, name, top)?;
    for (section, object_type) in SECTIONS {
        let Some(entries) = top.get(section) else { continue };
        let misshapen = |line| format!("line {line}: write each as a table, such as [{section}.\"NAME\"]");
        let entries = entries.as_table_like().with_context(|| misshapen(reader.line_of(top, section)))?;
        for (name, entry) in entries.iter() {
            let line = reader.line_of(entries, name);
            let table = entry.as_table_like().with_context(|| misshapen(line))?;
            let is_dotted = table.iter().any(|(_, item)| item.is_table());
            ensure!(!is_dotted, "line {line}: a name with dots needs quotes, as in [{section}.\"A.B\"]");
            reader.add(line, object_type, name, table)?;
        }
    }
    reader.into_commands()
}

impl MqscFile {
    pub fn read_bus(path: &Path, queue_manager: ObjectName) -> anyhow::Result<MqscFile> {
        let name = path.display().to_string();
        let bytes = std::fs::read(path).with_context(|| format!("cannot read bus file {name}"))?;
        let commands = commands(&mqsc::decode(&bytes), queue_manager).with_context(|| name.clone())?;
        Ok(MqscFile { name, commands })
    }
}
