//! Prints responses with the message numbers and layout that people's scripts look for.

use std::fmt::Write;

use model::{Attribute, Displayed, Done, Failure, FailureKind, Family, Kind, Response, Value};

use super::SyntaxError;

const INDENT: &str = "   ";
const COLUMN_WIDTH: usize = 40;

fn heading(family: Family) -> &'static str {
    match family {
        Family::QueueManager => "AMQ8408I: Display Queue Manager details.",
        Family::Queue => "AMQ8409I: Display Queue details.",
        Family::Channel => "AMQ8414I: Display Channel details.",
        Family::Process => "AMQ8407I: Display Process details.",
        Family::Namelist => "AMQ8550I: Display namelist details.",
        Family::Topic => "AMQ8633I: Display topic details.",
        Family::Subscription => "AMQ8096I: IBM MQ subscription inquired.",
        Family::Listener => "AMQ8630I: Display listener information details.",
        Family::Service => "AMQ8629I: Display service information details.",
        Family::AuthInfo => "AMQ8566I: Display authentication information details.",
        Family::CommInfo => "AMQ8861I: Display comminfo details.",
        Family::Bus => "AMQ8409I: Display bus details.",
        Family::BusDestination => "AMQ8409I: Display bus destination details.",
        Family::ChannelRule => "AMQ8878I: Display channel authentication record details.",
        Family::AuthorityRecord => "AMQ8864I: Display authority record details.",
        Family::EntityAuthority => "AMQ8866I: Display entity authority details.",
        Family::QueueManagerStatus => "AMQ8705I: Display Queue Manager Status Details.",
        Family::QueueStatus => "AMQ8450I: Display queue status details.",
        Family::ConnectionStatus => "AMQ8276I: Display Connection details.",
        Family::ChannelStatus => "AMQ8417I: Display Channel Status details.",
        Family::ListenerStatus => "AMQ8631I: Display listener status details.",
        Family::ServiceStatus => "AMQ8632I: Display service status details.",
        Family::TopicStatus => "AMQ8754I: Display topic status details.",
        Family::SubscriptionStatus => "AMQ8099I: IBM MQ subscription status inquired.",
    }
}

/// The numbers of a family's messages for created, changed and deleted.
fn numbers(family: Family) -> [u16; 3] {
    match family {
        Family::Queue | Family::Bus | Family::BusDestination => [8006, 8008, 8007],
        Family::Channel => [8014, 8016, 8015],
        Family::Process => [8010, 8012, 8011],
        Family::Namelist => [8552, 8551, 8553],
        Family::Topic => [8690, 8691, 8692],
        Family::Subscription => [8094, 8098, 8095],
        Family::Listener => [8626, 8623, 8628],
        Family::Service => [8625, 8624, 8627],
        Family::AuthInfo => [8563, 8567, 8564],
        Family::CommInfo => [8858, 8859, 8860],
        _ => [8001, 8005, 8002],
    }
}

pub fn print_response(response: &Response) -> String {
    let numbered = |family: &Family, index: usize, verb| {
        format!("AMQ{}I: IBM MQ {} {verb}.\n", numbers(*family)[index], family.noun())
    };
    let line = match response {
        Ok(Done::Changed(Family::ChannelRule)) => "AMQ8877I: IBM MQ channel authentication record set.",
        Ok(Done::Changed(Family::AuthorityRecord)) => "AMQ8862I: IBM MQ authority record set.",
        Ok(Done::Deleted(Family::AuthorityRecord)) => "AMQ8863I: IBM MQ authority record deleted.",
        Ok(Done::Changed(Family::AuthInfo)) => "AMQ8567I: IBM MQ authentication information changed.",
        Ok(Done::Created(family)) => return numbered(family, 0, "created"),
        Ok(Done::Changed(family)) => return numbered(family, 1, "changed"),
        Ok(Done::Deleted(family)) => return numbered(family, 2, "deleted"),
        Ok(Done::Cleared) => "AMQ8022I: IBM MQ queue cleared.",
        Ok(Done::ClearedRetained) => "AMQ8748I: IBM MQ topic cleared.",
        Ok(Done::Started(Family::Channel)) => "AMQ8018I: Start IBM MQ channel accepted.",
        Ok(Done::Started(Family::Listener)) => "AMQ8021I: Request to start IBM MQ listener accepted.",
        Ok(Done::Started(_)) => "AMQ8733I: Request to start Service accepted.",
        Ok(Done::Stopped(Family::Channel)) => "AMQ8019I: Stop IBM MQ channel accepted.",
        Ok(Done::Stopped(Family::Listener)) => "AMQ8706I: Request to stop IBM MQ Listener accepted.",
        Ok(Done::Stopped(Family::Service)) => "AMQ8732I: Request to stop Service accepted.",
        Ok(Done::Stopped(_)) => "AMQ8457I: IBM MQ connection stopped.",
        Ok(Done::Pinged(Family::Channel)) => "AMQ8020I: Ping IBM MQ channel complete.",
        Ok(Done::Pinged(_)) => "AMQ8415I: Ping IBM MQ Queue Manager command complete.",
        Ok(Done::Resolved) => "AMQ8025I: IBM MQ channel resolved.",
        Ok(Done::Reset(Family::Channel)) => "AMQ8023I: IBM MQ channel reset.",
        Ok(Done::Reset(_) | Done::QueueStatistics(_)) => "AMQ8649I: Reset IBM MQ Queue Manager accepted.",
        Ok(Done::RunsAs(user)) => {
            return format!("AMQ9783I: Channel will run using MCAUSER({}).\n", model::quoted(user));
        }
        Ok(Done::RefreshedSecurity) => "AMQ8560I: IBM MQ security cache refreshed.",
        Ok(Done::RefreshedQueueManager) => "AMQ8724I: Refresh IBM MQ Queue Manager accepted.",
        Ok(Done::Displayed(objects)) => return objects.iter().fold(String::new(), print_object),
        Err(failure) => {
            return format!("{}\n{INDENT}{}\n", failure_line(failure), failure.why.replace(char::is_control, " "));
        }
    };
    format!("{line}\n")
}

fn failure_line(Failure { kind, family, name, .. }: &Failure) -> String {
    use FailureKind as K;
    let line = match (kind, family) {
        (K::NotFound, Family::ChannelStatus) => "AMQ8420I: Channel Status not found.",
        (K::NotFound, Family::QueueStatus) => "AMQ8565E: Queue Status not found.",
        (K::NotFound, Family::ConnectionStatus) => "AMQ8461E: Connection identifier not found.",
        (K::NotFound, Family::TopicStatus) => "AMQ8472E: IBM MQ topic string not found.",
        (K::NotFound, Family::ChannelRule) => "AMQ8884E: Channel authentication record not found.",
        (K::NotFound, Family::AuthorityRecord) => "AMQ8459I: Not found.",
        (K::NotFound, _) => return format!("AMQ8147E: IBM MQ object {name} not found."),
        (K::AlreadyExists, Family::Channel) => "AMQ8242E: Channel definition already exists.",
        (K::AlreadyExists, Family::ChannelRule) => "AMQ8883E: Channel authentication record already exists.",
        (K::AlreadyExists, _) => "AMQ8150E: IBM MQ object already exists.",
        (K::WrongType, _) => "AMQ8151E: IBM MQ object has different type.",
        (K::InUse, _) => "AMQ8148E: IBM MQ object in use.",
        (K::NotAuthorized, _) => "AMQ8135E: Not authorized.",
        (K::NotEmpty, _) => "AMQ8143E: IBM MQ queue not empty.",

        (K::NotSupported, Family::QueueManager | Family::Channel) => "AMQ8101E: IBM MQ error (8FA) has occurred.",
        (K::InvalidValue | K::NotSupported, _) => "AMQ8425E: Attribute value error.",
        (K::Channel(fault), _) => {
            let (number, _, heading) = fault.describe();
            return format!("AMQ{number}E: {heading}.");
        }
        (K::AlreadyStarted, Family::Channel) => return format!("AMQ9514E: Channel '{name}' is in use."),
        (K::AlreadyStarted, Family::Listener) => "AMQ8730W: Listener already active.",
        (K::AlreadyStarted, _) => "AMQ8737W: Service already active.",
        (K::NotStarted, Family::Channel) => return format!("AMQ9533W: Channel '{name}' is not currently active."),
        (K::NotStarted, Family::Listener) => "AMQ8731W: Listener not active.",
        (K::NotStarted, _) => "AMQ8738W: Service not active.",
        (K::CannotStart, _) => "AMQ8734E: Command failed - Program could not be started.",
    };
    line.to_owned()
}

/// A value's members, of which only a list has several, as MQSC spells them.
pub(super) fn spell(attribute: &Attribute, value: &Value) -> Vec<String> {
    let word = |number: &i32| attribute.kind.word(*number).map_or_else(|| number.to_string(), str::to_owned);
    let plain = |text: &String| text.replace(char::is_control, " ");
    match value {
        Value::Integer(number) => vec![word(number)],
        Value::Integers(numbers) => numbers.iter().map(word).collect(),
        Value::Text(text) => vec![plain(text)],
        Value::Texts(texts) => texts.iter().map(plain).collect(),
        Value::Bytes(bytes) => vec![hex::encode_upper(bytes)],
        Value::Names(names) => names.iter().map(ToString::to_string).collect(),
    }
}

/// Writes the usual values in place, since a long display has millions.
fn write_cell(cell: &mut String, attribute: &Attribute, value: &Value) {
    if matches!(attribute.kind, Kind::Keyword(_)) {
        return cell.extend(spell(attribute, value));
    }
    cell.extend([attribute.mqsc, "("]);
    let start = cell.len();
    match value {
        Value::Integer(number) => match attribute.kind.word(*number) {
            Some(word) => cell.push_str(word),
            None => write!(cell, "{number}").expect("a string takes any text"),
        },
        Value::Text(text) if !text.contains(char::is_control) => cell.push_str(text),
        _ => cell.push_str(&spell(attribute, value).join(",")),
    }
    cell.push_str(if cell.len() == start { " )" } else { ")" });
}

/// Two attributes to a line, unless one is too wide for its column.
fn print_object(mut text: String, object: &Displayed) -> String {
    text.push_str(heading(object.object_type.family()));
    // The width of a cell that has room beside it.
    let mut left = None;
    let mut place = |cell: &str| {
        let width = Some(cell.chars().count()).filter(|width| *width < COLUMN_WIDTH - INDENT.len());
        match left.take().filter(|_| width.is_some()) {
            Some(used) => text.extend(std::iter::repeat_n(' ', COLUMN_WIDTH - used)),
            None => {
                text.extend(["\n", INDENT]);
                left = width;
            }
        }
        text.push_str(cell);
    };
    let mut cell = String::new();
    for (attribute, value) in &object.values {
        if let ("CONN", Value::Bytes(id)) = (attribute.mqsc, value)
            && let Some((start, end)) = id.split_at_checked(16)
        {
            place(&format!("CONN({})", hex::encode_upper(end)));
            place(&format!("EXTCONN({})", hex::encode_upper(start)));
            continue;
        }
        cell.clear();
        write_cell(&mut cell, attribute, value);
        place(&cell);
    }
    text + "\n"
}

pub fn print_syntax_error(line: usize, error: &SyntaxError) -> String {
    print_syntax_error_in(None, line, error)
}

pub fn print_syntax_error_in(file: Option<&str>, line: usize, error: &SyntaxError) -> String {
    let file = file.map(|name| format!("{}, ", name.escape_debug())).unwrap_or_default();
    format!(
        "AMQ8405I: Syntax error detected at or near end of command segment below:-\n{INDENT}{file}line {line}, {error}\n"
    )
}

/// The closing lines of a run.
pub fn print_summary(read: usize, syntax_errors: usize, failures: usize) -> String {
    let read = match read {
        0 => "No MQSC commands read.".to_owned(),
        1 => "One MQSC command read.".to_owned(),
        count => format!("{count} MQSC commands read."),
    };
    let syntax = match syntax_errors {
        0 => "No commands have a syntax error.".to_owned(),
        1 => "One command has a syntax error.".to_owned(),
        count => format!("{count} commands have a syntax error."),
    };
    let processed = match failures {
        0 => "All valid MQSC commands were processed.".to_owned(),
        1 => "One valid MQSC command could not be processed.".to_owned(),
        count => format!("{count} valid MQSC commands could not be processed."),
    };
    format!("{read}\n{syntax}\n{processed}\n")
}
