//! An address as text, and the name that stands for it in MQ's fields.

use std::fmt;

use blake2::{Blake2s256, Digest};
use mqi::call::QueueAddress;
use mqi::{NameError, ObjectName, Reason, Refusal};

const MAX_IDENTIFIER_BYTES: usize = 1024;
const MAX_BUS_BYTES: usize = 256;
const SCHEME: &str = "bus://";
/// With `BUS.`, a dot and the digest in hexadecimal, these fill MQ's 48 characters.
const STEM_CHARACTERS: usize = 19;
const DIGEST_BYTES: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    /// Without one, the local bus.
    pub bus: Option<String>,
    pub identifier: String,
}

/// The name itself, if MQ allows it. Partners' queues and authority records hold these, so the method never changes.
pub fn short_name(name: &str) -> ObjectName {
    ObjectName::parse_name(name).unwrap_or_else(|_| {
        let plain = |next: char| if next.is_ascii_alphanumeric() { next } else { '_' };
        let stem: String = name.strip_prefix(SCHEME).unwrap_or(name).chars().take(STEM_CHARACTERS).map(plain).collect();
        let digest = hex::encode_upper(&Blake2s256::digest(name)[..DIGEST_BYTES]);
        ObjectName::new(&format!("BUS.{stem}.{digest}"))
    })
}

fn check_part(noun: &str, text: &str, limit: usize) -> Result<(), Refusal> {
    let problem = match text.len() {
        0 => "is empty".to_owned(),
        length if length > limit => format!("has {length} bytes, and the limit is {limit}"),
        _ if text.contains(char::is_control) => "holds a control character; take it out".to_owned(),
        // MQSC and PCF pad with blanks, so they could not tell such names apart.
        _ if text.trim_matches(' ') != text => "starts or ends with a blank; take it out".to_owned(),
        _ => return Ok(()),
    };
    Err(Reason::OBJECT_NAME_ERROR.because(format!("{noun} {problem}")))
}

pub(crate) fn check_bus_name(name: &str) -> Result<(), Refusal> {
    if name.contains('/') {
        return Err(Reason::OBJECT_NAME_ERROR.because("a bus's name cannot hold /, which ends it in an address"));
    }
    check_part("the bus's name", name, MAX_BUS_BYTES)
}

impl Address {
    pub fn local(identifier: String) -> Address {
        Address { bus: None, identifier }
    }

    /// `NAME`, or `bus://BUS/NAME`, where an empty BUS is the local one.
    pub fn parse(text: &str) -> Result<Address, Refusal> {
        let incomplete = || Reason::OBJECT_NAME_ERROR.because("the address lacks a name; write bus://BUS/NAME");
        let (bus, identifier) =
            text.strip_prefix(SCHEME).map_or(Some(("", text)), |rest| rest.split_once('/')).ok_or_else(incomplete)?;
        let bus = Some(bus).filter(|bus| !bus.is_empty());
        bus.map(check_bus_name).transpose()?;
        check_part("the destination's name", identifier, MAX_IDENTIFIER_BYTES)?;
        Ok(Address { bus: bus.map(str::to_owned), identifier: identifier.to_owned() })
    }

    pub fn short_name(&self) -> ObjectName {
        short_name(&self.to_string())
    }

    /// The identifier as `QUEUE` or `QUEUE@QMGR`. The inner error is that of a name that MQ's fields cannot hold.
    pub(crate) fn mq_names(&self) -> Result<Result<QueueAddress, NameError>, Refusal> {
        let names = |queue: &str, queue_manager: Option<&str>| {
            let queue_manager = queue_manager.map(str::parse).transpose()?.unwrap_or_default();
            Ok(QueueAddress { queue: queue.parse()?, queue_manager })
        };
        match self.identifier.split_once('@') {
            None => Ok(names(&self.identifier, None)),
            Some((queue, rest)) if queue.is_empty() || rest.is_empty() || rest.contains('@') => {
                let why = format!("'{self}' is not QUEUE@QMGR, which has one @ and a name on each side of it");
                Err(Reason::OBJECT_NAME_ERROR.because(why))
            }
            Some((queue, queue_manager)) => Ok(names(queue, Some(queue_manager))),
        }
    }
}

/// The shortest text that parses to it.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.bus {
            None if !self.identifier.starts_with(SCHEME) => f.write_str(&self.identifier),
            bus => write!(f, "{SCHEME}{}/{}", bus.as_deref().unwrap_or_default(), self.identifier),
        }
    }
}
