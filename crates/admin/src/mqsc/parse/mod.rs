//! Turns one statement into a command, through the attribute table.

mod definitions;
mod display;
mod operations;
mod records;
mod value;

use model::{Access, Attribute, Command, Family, Kind, ObjectType, Patch, Target};
use mqi::Id;

use self::value::{read_bytes, read_value};
use super::token::{Parameter, tokenize};
use super::{MAX_STATEMENT_BYTES, SyntaxError};

type Parsed = Result<Command, SyntaxError>;
type Verb = fn(Parser) -> Parsed;

/// Each verb with its synonyms.
pub(super) const VERBS: &[(&[&str], Verb)] = &[
    (&["DEFINE", "DEF"], Parser::define),
    (&["ALTER", "ALT"], Parser::alter),
    (&["DELETE", "DEL"], Parser::delete),
    (&["DISPLAY", "DIS"], Parser::display),
    (&["CLEAR"], Parser::clear),
    (&["SET"], Parser::set),
    (&["START", "STA"], Parser::start),
    (&["STOP"], Parser::stop),
    (&["PING"], Parser::ping),
    (&["RESET"], Parser::reset),
    (&["RESOLVE"], Parser::resolve),
    (&["REFRESH", "REF"], Parser::refresh),
];

/// Each object keyword with its synonyms, its family and, if the keyword fixes it, its type.
pub(super) const OBJECTS: &[(&[&str], Family, Option<ObjectType>)] = &[
    (&["QMGR"], Family::QueueManager, Some(ObjectType::QueueManager)),
    (&["QUEUE", "Q"], Family::Queue, None),
    (&["QLOCAL", "QL"], Family::Queue, Some(ObjectType::LocalQueue)),
    (&["QMODEL", "QM"], Family::Queue, Some(ObjectType::ModelQueue)),
    (&["QALIAS", "QA"], Family::Queue, Some(ObjectType::AliasQueue)),
    (&["QREMOTE", "QR"], Family::Queue, Some(ObjectType::RemoteQueue)),
    (&["CHANNEL", "CHL"], Family::Channel, None),
    (&["PROCESS", "PRO"], Family::Process, Some(ObjectType::Process)),
    (&["NAMELIST", "NL"], Family::Namelist, Some(ObjectType::Namelist)),
    (&["TOPIC"], Family::Topic, Some(ObjectType::Topic)),
    (&["TOPICSTR"], Family::TopicStatus, None),
    (&["SUB"], Family::Subscription, Some(ObjectType::Subscription)),
    (&["LISTENER", "LSTR"], Family::Listener, Some(ObjectType::Listener)),
    (&["SERVICE"], Family::Service, Some(ObjectType::Service)),
    (&["AUTHINFO"], Family::AuthInfo, None),
    (&["COMMINFO"], Family::CommInfo, Some(ObjectType::CommInfo)),
    (&["BUS"], Family::Bus, None),
    (&["BUSDEST"], Family::BusDestination, None),
    (&["CHLAUTH"], Family::ChannelRule, None),
    (&["AUTHREC"], Family::AuthorityRecord, Some(ObjectType::AuthorityRecord)),
    (&["ENTAUTH"], Family::EntityAuthority, None),
    (&["SECURITY", "SEC"], Family::AuthorityRecord, None),
    (&["QMSTATUS"], Family::QueueManagerStatus, None),
    (&["QSTATUS", "QS"], Family::QueueStatus, None),
    (&["CONN"], Family::ConnectionStatus, None),
    (&["CHSTATUS", "CHS"], Family::ChannelStatus, None),
    (&["LSSTATUS", "LSS"], Family::ListenerStatus, None),
    (&["SVSTATUS", "SVS"], Family::ServiceStatus, None),
    (&["TPSTATUS", "TPS"], Family::TopicStatus, None),
    (&["SBSTATUS", "SBS"], Family::SubscriptionStatus, None),
];

/// IBM MQ has these, so they are no syntax error. Their parameters are not checked.
const UNIMPLEMENTED: &[&str] = &[
    "DISPLAY APSTATUS",
    "DISPLAY AUTHSERV",
    "DISPLAY CLUSQMGR",
    "DISPLAY POLICY",
    "DISPLAY PUBSUB",
    "DISPLAY QCLUSTER",
    "DISPLAY TCLUSTER",
    "DELETE POLICY",
    "PURGE CHANNEL",
    "REFRESH CLUSTER",
    "RESET CLUSTER",
    "RESUME QMGR",
    "SET LOG",
    "SET POLICY",
    "START CHINIT",
    "SUSPEND QMGR",
];

pub fn parse(statement: &str) -> Result<Command, SyntaxError> {
    if statement.len() > MAX_STATEMENT_BYTES {
        let verb = statement.split_whitespace().next().unwrap_or_default();
        return Err(SyntaxError::new(verb, format!("a command has at most {MAX_STATEMENT_BYTES} bytes")));
    }
    let parameters = tokenize(statement)?;
    // Decoding leaves this in place of bad bytes, and storing it would lose the user's text.
    let is_damaged = |text: &String| text.contains(char::REPLACEMENT_CHARACTER);
    if let Some(damaged) =
        parameters.iter().find(|found| is_damaged(&found.keyword) || found.values.iter().flatten().any(is_damaged))
    {
        return Err(damaged.error("the text is not UTF-8; save the script as UTF-8"));
    }
    let mut parameters = parameters.into_iter();
    let verb = parameters.next().ok_or_else(|| SyntaxError::new(statement, "the command is empty"))?;
    if verb.keyword.starts_with('#') {
        return Err(verb.error("a comment starts with *"));
    }
    if verb.values.is_some() {
        return Err(verb.error("a command starts with a verb and an object, such as DEFINE QLOCAL(name)"));
    }
    let (known, object) = (VERBS.iter().find(|(words, _)| words.contains(&verb.keyword.as_str())), parameters.next());
    let full_verb = known.map_or(verb.keyword.as_str(), |(words, _)| words[0]);
    let name = format!("{full_verb} {}", object.as_ref().map_or("", |object| &object.keyword));
    if UNIMPLEMENTED.contains(&name.as_str()) {
        return Ok(Command::Unimplemented(name));
    }
    let Some((words, finish)) = known else {
        let verbs: Vec<_> = VERBS.iter().map(|(words, _)| words[0]).collect();
        return Err(verb.error(format!("the commands are {} and END", verbs.join(", "))));
    };
    let object = object.ok_or_else(|| verb.error("an object must follow, such as QLOCAL(name)"))?;
    let Some(&(nouns, family, object_type)) =
        OBJECTS.iter().find(|(words, ..)| words.contains(&object.keyword.as_str()))
    else {
        let known: Vec<_> = OBJECTS.iter().map(|(words, ..)| words[0]).collect();
        return Err(object.error(format!("the objects are {}", known.join(", "))));
    };
    finish(Parser { verb: words[0], noun: nouns[0], object, family, object_type, rest: parameters.collect() })
}

pub(super) struct Parser {
    /// This and `noun` are never abbreviated.
    verb: &'static str,
    noun: &'static str,
    object: Parameter,
    family: Family,
    object_type: Option<ObjectType>,
    /// The parameters that have not been used yet.
    rest: Vec<Parameter>,
}

fn is_called(attribute: &Attribute, keyword: &str) -> bool {
    match attribute.kind {
        Kind::Keyword(words) => words.iter().any(|(word, _)| *word == keyword),
        _ => attribute.mqsc == keyword || attribute.aliases.contains(&keyword),
    }
}

impl Parser {
    fn wrong_object(&self) -> SyntaxError {
        self.object.error(format!("there is no command {} {}", self.verb, self.noun))
    }

    fn take(&mut self, keyword: &str, has_value: bool) -> Option<Parameter> {
        let index =
            self.rest.iter().position(|found| found.keyword == keyword && found.values.is_some() == has_value)?;
        Some(self.rest.remove(index))
    }

    fn take_text(&mut self, keyword: &str) -> Result<Option<String>, SyntaxError> {
        self.take(keyword, true).map(|parameter| parameter.value().map(str::to_owned)).transpose()
    }

    /// Takes a parameter whose value is one of `words`.
    fn take_word(&mut self, keyword: &str, words: &[&'static str]) -> Result<Option<&'static str>, SyntaxError> {
        let Some(parameter) = self.take(keyword, true) else { return Ok(None) };
        let given = parameter.value()?;
        let word = words.iter().copied().find(|word| word.eq_ignore_ascii_case(given));
        word.map(Some).ok_or_else(|| parameter.error(format!("it takes one of {}", words.join(", "))))
    }

    fn take_number(&mut self, keyword: &str, range: std::ops::RangeInclusive<i32>) -> Result<Option<i32>, SyntaxError> {
        let Some(parameter) = self.take(keyword, true) else { return Ok(None) };
        let number = parameter.value()?.parse().ok().filter(|number| range.contains(number));
        number
            .map(Some)
            .ok_or_else(|| parameter.error(format!("it takes a number from {} to {}", range.start(), range.end())))
    }

    fn ignores_state(&mut self) -> Result<bool, SyntaxError> {
        Ok(self.take_word("IGNSTATE", &["YES", "NO"])? == Some("YES"))
    }

    /// Takes a keyword such as REPLACE, or its opposite such as NOREPLACE.
    fn switch(&mut self, keyword: &str) -> bool {
        self.take(keyword, false).is_some() || self.take(&format!("NO{keyword}"), false).is_some_and(|_| false)
    }

    fn parse_name(&self, parameter: &Parameter, name: &str) -> Result<String, SyntaxError> {
        self.family.check_name(name).map(|()| name.to_owned()).map_err(|error| {
            SyntaxError::new(if name.is_empty() { &parameter.keyword } else { name }, error.to_string())
        })
    }

    fn name(&self) -> Result<String, SyntaxError> {
        let is_nameless = matches!(
            self.family,
            Family::QueueManager | Family::QueueManagerStatus | Family::AuthorityRecord | Family::EntityAuthority
        );
        match &self.object.values {
            None if is_nameless => Ok(String::new()),
            Some(_) if is_nameless => Err(self.object.error("it takes no name")),
            _ => self.parse_name(&self.object, self.object.value()?),
        }
    }

    fn target(&mut self) -> Result<Target, SyntaxError> {
        let bytes = |parameter: &Parameter, width: usize| {
            read_bytes(parameter.value()?, width)
                .ok_or_else(|| parameter.error(format!("it takes {} hexadecimal digits", 2 * width)))
        };
        if self.family == Family::ConnectionStatus {
            let start = self.take("EXTCONN", true).map_or(Ok(vec![0; 16]), |start| bytes(&start, 16))?;
            let is_whole = self.object.value()?.len() == 2 * size_of::<Id>();
            let id = if is_whole {
                bytes(&self.object, size_of::<Id>())?
            } else {
                [start, bytes(&self.object, 8)?].concat()
            };
            return Ok(Target::Connection(Id::from_bytes(&id)));
        }
        let may_have_id =
            matches!(self.family, Family::Subscription | Family::SubscriptionStatus) && self.object.values.is_none();
        match may_have_id.then(|| self.take("SUBID", true)).flatten() {
            Some(id) => Ok(Target::SubscriptionId(Id::from_bytes(&bytes(&id, size_of::<Id>())?))),
            None => self.name().map(Target::Name),
        }
    }

    fn type_keywords(&self) -> &'static [&'static str] {
        match self.family {
            Family::Channel => &["CHLTYPE", "TYPE"],
            Family::AuthInfo => &["AUTHTYPE"],
            Family::Queue => &["TYPE", "QTYPE"],
            _ => &["TYPE"],
        }
    }

    /// Takes the type, if the object keyword left it open. Returns whether one was given, even if that was ALL.
    fn take_type(&mut self) -> Result<bool, SyntaxError> {
        let words: Vec<_> = self.family.types().map(ObjectType::keyword).chain(["ALL", "*"]).collect();
        for keyword in self.type_keywords() {
            if self.object_type.is_none()
                && let Some(word) = self.take_word(keyword, &words)?
            {
                self.object_type = self.family.types().find(|known| known.keyword() == word);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn required_type(&mut self) -> Result<ObjectType, SyntaxError> {
        self.take_type()?;
        self.object_type.ok_or_else(|| {
            let types = self.family.types().map(ObjectType::keyword).collect::<Vec<_>>().join(", ");
            self.object.error(match self.family {
                Family::Queue => "the type is missing; use QLOCAL, QMODEL, QALIAS or QREMOTE".to_owned(),
                _ => format!("the type is missing; add {} with one of {types}", self.type_keywords()[0]),
            })
        })
    }

    fn attribute(&self, keyword: &str, object_type: Option<ObjectType>) -> Result<&'static Attribute, SyntaxError> {
        let kind = object_type.filter(|_| !self.family.is_status()).map_or(self.family.noun(), ObjectType::keyword);
        let found = self
            .family
            .attributes()
            .iter()
            .find(|attribute| is_called(attribute, keyword) && attribute.allows(Access::Display));
        let found = found.filter(|attribute| object_type.is_none_or(|object_type| attribute.applies_to(object_type)));
        let article = if kind.starts_with(['A', 'I', 'O', 'a']) { "an" } else { "a" };
        found.ok_or_else(|| SyntaxError::new(keyword, format!("{article} {kind} has no such attribute")))
    }

    fn patch(&self) -> Result<Patch, SyntaxError> {
        let mut patch = Patch::new();
        for parameter in &self.rest {
            let attribute = self.attribute(&parameter.keyword, self.object_type)?;
            if !attribute.allows(Access::Define) {
                return Err(parameter.error("it cannot be set by a command"));
            }
            if patch.iter().any(|(earlier, _)| earlier.id == attribute.id) {
                return Err(parameter.error("the attribute is given twice"));
            }
            patch.push((attribute, read_value(attribute, parameter)?));
        }
        Ok(patch)
    }

    fn nothing_else(&self, command: Command) -> Parsed {
        self.rest.first().map_or(Ok(command), |extra| Err(extra.error("this command has no such parameter")))
    }
}
