//! PCF bytes through the codec, the translator and a queue manager.

use engine::Engine;
use fastrand::Rng;
use model::{Access, Attribute, Command, Family, Kind, NamePattern, ObjectType, Query, Response, Value};
use mqi::ObjectName;
use mqi::pcf::{Data, Form, Parameter, Pcf, kind};
use qmgr::{AdminTicket, Config, Effects, Input, Now};
use quaymaster_admin::{json, mqsc, pcf};

/// Each family's MQSC noun, its Change and Inquire commands, and the selectors of its name and type.
const FAMILIES: [(Family, &str, i32, i32, i32, i32); 10] = [
    (Family::QueueManager, "QMGR", 1, 2, 0, 0),
    (Family::Queue, "", 8, 13, 2016, 20),
    (Family::Process, "PROCESS", 3, 7, 2012, 0),
    (Family::Namelist, "NAMELIST", 32, 36, 2010, 0),
    (Family::Channel, "CHANNEL", 21, 25, 3501, 1511),
    (Family::AuthInfo, "AUTHINFO", 79, 83, 2045, 66),
    (Family::Listener, "LISTENER", 93, 97, 3554, 0),
    (Family::Service, "SERVICE", 149, 153, 2077, 0),
    (Family::Topic, "TOPIC", 170, 174, 2092, 0),
    (Family::CommInfo, "COMMINFO", 192, 191, 2110, 0),
];

struct Console(Engine, Option<engine::Store<log::Folder>>);

impl Console {
    fn new() -> Console {
        Console(Engine::in_memory(Config::new(ObjectName::new("QM1"), 1), Now::default()), None)
    }

    fn open(folder: &std::path::Path) -> Console {
        let (disk, config) = (log::Folder::create(folder.to_owned()).unwrap(), Config::new(ObjectName::new("QM1"), 1));
        let opened = Engine::open(disk, log::Options::with_seed(1), config, Now::default(), &mut Effects::default());
        opened.map(|(engine, store)| Console(engine, Some(store))).unwrap()
    }

    /// Without depths, since event messages are not persistent.
    fn definitions(&mut self) -> String {
        let show = |(family, ..): &(Family, &str, i32, i32, i32, i32)| {
            let mut query = Query::all(*family, NamePattern::Prefix(String::new()));
            query.attributes.retain(|attribute| attribute.mqsc != "CURDEPTH");
            mqsc::print_response(&self.run(Command::Display(query)).unwrap())
        };
        FAMILIES.iter().map(show).collect()
    }

    /// Returns nothing for a command that waits for the server.
    fn run(&mut self, command: Command) -> Option<Response> {
        let mut effects = Effects::default();
        self.0.handle(Now::default(), Input::Admin(AdminTicket(0), command), &mut effects);
        while effects.responses.is_empty() && self.0.next_deadline_ms() == Some(0) {
            self.0.handle(Now::default(), Input::Timer, &mut effects);
        }
        if let Some(store) = self.1.as_mut().filter(|_| self.0.wants_flush()) {
            let mut batch = Vec::new();
            self.0.take_batch(&mut batch);
            self.0.handle(Now::default(), Input::Durable(store.write(batch.into_iter()).unwrap()), &mut effects);
        }
        effects.responses.pop().map(|(_, response)| response)
    }

    fn send(&mut self, bytes: &[u8], form: Form) -> Vec<Pcf> {
        match Pcf::read(bytes, form).map(pcf::translate) {
            Err(fault) => pcf::refuse(0, fault),
            Ok(pcf::Request::Refused(responses)) => responses,
            Ok(pcf::Request::Run(command, layout)) => {
                self.run(command).into_iter().flat_map(|response| layout.respond(response)).collect()
            }
        }
    }

    fn command(&mut self, number: i32, parameters: Vec<Parameter>) -> Vec<Pcf> {
        self.send(&Pcf::new(kind::COMMAND, number, parameters).write(Form::native()), Form::native())
    }
}

/// A value and its spelling in MQSC. `turn` varies it, so that each interface makes a change.
fn sample(attribute: &Attribute, turn: usize) -> (Value, String) {
    let text = ["A", "B", "C"][turn].to_owned();
    let words: Vec<_> = attribute.kind.words().iter().filter(|(word, _)| !word.is_empty()).collect();
    let word = || words[turn % words.len()];
    match attribute.kind {
        Kind::Integer { min, max, .. } => {
            let number = (max - turn as i32).max(min);
            (Value::Integer(number), number.to_string())
        }
        Kind::Choice(_) | Kind::Keyword(_) => (Value::Integer(word().1), word().0.to_owned()),
        Kind::Choices { .. } => (Value::Integers(vec![word().1]), word().0.to_owned()),
        Kind::Text { .. } | Kind::Name => (Value::Text(text.clone()), text),
        Kind::Names { .. } => (Value::Names(vec![ObjectName::new(&text)]), text),
        Kind::Texts { .. } => (Value::Texts(vec![text.clone()]), text),
        Kind::Bytes { width } => (Value::Bytes(vec![0xaa + 0x11 * turn as u8; width]), text.repeat(2 * width)),
    }
}

#[test]
fn every_attribute_is_set_and_read_alike_through_every_interface_and_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    for turn in 0..3 {
        let mut console = Console::open(folder.path());
        set_every_attribute(&mut console, turn);
        let definitions = console.definitions();
        drop(console);
        assert_eq!(Console::open(folder.path()).definitions(), definitions);
    }
}

/// `turn` picks MQSC, PCF or JSON. All three must spell the same command.
fn set_every_attribute(console: &mut Console, turn: usize) {
    let mut changes = 0;
    for (family, noun, change, inquire, name_id, type_id) in FAMILIES {
        for object_type in family.types() {
            let noun = if noun.is_empty() { object_type.keyword() } else { noun };
            let name = object_type.default_object().map(|name| name.to_text());
            let object = name.as_ref().map_or(noun.to_owned(), |name| format!("{noun}({name})"));
            let type_keyword = family.attribute(type_id).filter(|_| family != Family::Queue).map(|it| it.mqsc);
            let typed = type_keyword.map(|keyword| format!("{keyword}({})", object_type.keyword())).unwrap_or_default();
            let mut key: Vec<_> = name.iter().map(|name| Parameter::text(name_id, name)).collect();
            key.extend((type_id != 0).then(|| Parameter::integer(type_id, object_type.subtype())));
            let is_settable = |it: &&Attribute| it.allows(Access::Define) && it.applies_to(object_type);
            for attribute in family.attributes().iter().filter(is_settable) {
                let ((value, spelling), keyword) = (sample(attribute, turn), attribute.mqsc);
                let is_bare = matches!(attribute.kind, Kind::Keyword(_));
                let setting = if is_bare { spelling.clone() } else { format!("{keyword}({spelling})") };
                let statement = format!("ALTER {object} {typed} {setting}");
                let from_mqsc = mqsc::parse(&statement).unwrap();
                let parameter = attribute.to_parameter(value.clone());
                let message = Pcf::new(kind::COMMAND, change, [key.clone(), vec![parameter.clone()]].concat());
                let read = Pcf::read(&message.write(Form::native()), Form::native()).unwrap();
                let pcf::Request::Run(from_pcf, _) = pcf::translate(read) else { panic!("PCF refuses {statement}") };
                let mut members = serde_json::Map::new();
                members.extend(type_keyword.map(|keyword| (keyword.to_owned(), object_type.keyword().into())));
                let (member, given) = if is_bare { (spelling.as_str(), "yes") } else { (keyword, spelling.as_str()) };
                members.insert(member.to_owned(), given.into());
                let body =
                    serde_json::json!({"command": "alter", "qualifier": noun, "name": name, "parameters": members});
                let from_json = serde_json::from_value::<json::Structured>(body).unwrap().parse().unwrap();
                assert_eq!((&from_pcf, &from_json), (&from_mqsc, &from_mqsc), "{statement}");

                let command = [from_mqsc, from_pcf, from_json].into_iter().nth(turn).unwrap();
                // The core refuses some values whoever asks, and hides secrets.
                if console.run(command).unwrap().is_err() || attribute.is_secret {
                    continue;
                }
                changes += 1;
                let shown = console.run(mqsc::parse(&format!("DISPLAY {object} {typed}")).unwrap());
                let Some(Ok(model::Done::Displayed(rows))) = shown else { panic!("{statement}: {shown:?}") };
                assert_eq!(rows[0].value(keyword), Some(&value), "{statement}");
                let in_json = json::parameters(&rows[0]).into_iter().find(|(name, _)| *name == keyword.to_lowercase());
                assert!(is_bare || in_json.unwrap().1.to_string().contains(&spelling), "{statement}");
                let inquired = console.command(inquire, key.clone());
                assert_eq!(inquired[0].parameters.contains(&parameter), !attribute.is_extension(), "{statement}");
            }
        }
    }
    assert!(changes > 500, "only {changes} changes were accepted");
}

#[test]
fn damaged_commands_are_answered_in_every_form() {
    let (mut random, mut console) = (Rng::with_seed(7), Console::new());
    let families: Vec<_> = ObjectType::ALL.iter().chain(ObjectType::STATUSES).map(|it| it.family()).collect();
    let (mut refused, mut accepted) = (0, 0);
    for _ in 0..20_000 {
        let form = Form::new(random.i32(1..=2), [37, 819, 930, 1200, 1208][random.usize(..5)]).unwrap();
        let attributes = families[random.usize(..families.len())].attributes();
        let parameter = |at: usize| {
            let id = attributes[if random.bool() { at.min(1) } else { random.usize(..attributes.len()) }].id;
            let text = ["", "*", "A", "SYSTEM.*", "DISPLAY QMGR"][random.usize(..5)].to_owned();
            let data = match (random.u8(..12), id) {
                (0, _) => Data::Integers(vec![random.i32(-1..2000); random.usize(..3)]),
                (1, _) => Data::Texts(vec![text; random.usize(..3)]),
                (2, _) => Data::Bytes(vec![0; random.usize(22..26)]),
                (3, _) => Data::IntegerFilter(random.i32(..30), random.i32(..)),
                (4, _) => Data::TextFilter(random.i32(0..30), text),
                (_, ..2001) => Data::Integer(random.i32(-1..8)),
                _ => Data::Text(text),
            };
            Parameter { id, data }
        };
        let mut parameters: Vec<_> = (0..3).map(parameter).collect();
        parameters.truncate(random.usize(..4));
        let message = Pcf::new(kind::COMMAND, random.i32(0..210), parameters);
        let mut bytes = message.write(form);
        assert_eq!(Pcf::read(&bytes, form), Ok(message));
        let at = random.usize(..bytes.len());
        match random.u8(..4) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..),
            _ => {}
        }
        let responses = console.send(&bytes, form);
        for (at, response) in responses.iter().enumerate() {
            assert_eq!(response.is_last, at + 1 == responses.len());
            assert!(Pcf::read(&response.write(form), form).is_ok());
        }
        *if responses.first().is_some_and(|first| first.completion == 0) { &mut accepted } else { &mut refused } += 1;
    }
    assert!(accepted > 50 && refused > 50, "{accepted} accepted, {refused} refused");
}

/// The numbers are the manual's.
#[test]
fn a_bus_is_made_shown_and_deleted() {
    let (mut console, long) = (Console::new(), "orders ".repeat(100) + "x");
    let name = || Parameter::text(3982, &long);
    let commands = [
        (1903, vec![Parameter::text(3981, "Orders Bus"), Parameter::integer(1981, 1)]),
        (1913, vec![name(), Parameter::integer(1982, 1)]),
        (1911, vec![name(), Parameter::integer(1982, 1), Parameter::integer(1984, 2)]),
        (1915, vec![name()]),
        (1914, vec![name()]),
        (1915, vec![name()]),
    ];
    let responses = commands.map(|(number, parameters)| console.command(number, parameters).remove(0));
    assert_eq!(responses.each_ref().map(|response| response.reason.0), [0, 0, 0, 0, 0, 2085]);
    assert!([name(), Parameter::integer(1984, 2)].iter().all(|wanted| responses[3].parameters.contains(wanted)));
}
