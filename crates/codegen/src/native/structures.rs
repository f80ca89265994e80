//! Reads the structures, resolves their initial values, and lays them out as C does on 64-bit Linux.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::{Constant, Header};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    help: String,
    versions: Vec<Vec<String>>,
    id: Option<String>,
    first_version: Option<usize>,
    default_version: Option<usize>,
    header: Option<String>,
    #[serde(default)]
    library: bool,
    #[serde(default)]
    aliases: BTreeMap<String, usize>,
    #[serde(default)]
    initializers: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Clone)]
pub struct Structure {
    pub name: String,
    pub help: String,
    pub is_for_library: bool,
    pub fields: Vec<Field>,
    /// The size of each version, with its padding.
    pub lengths: Vec<usize>,
    /// The fields again, with other initial values, under each further initializer's name.
    pub initializers: Vec<(String, Vec<Field>)>,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub c_type: String,
    /// The length of an array that is declared with brackets.
    pub count: Option<usize>,
    pub offset: usize,
    pub value: Value,
}

/// A field's kind, and its initial value.
#[derive(Clone)]
pub enum Value {
    Integers { width: usize, numbers: Vec<i32> },
    Bytes { is_text: bool, bytes: Vec<u8> },
    Pointer,
    Structure(Structure),
}

impl Value {
    pub fn size(&self) -> usize {
        match self {
            Value::Integers { width, numbers } => width * numbers.len(),
            Value::Bytes { bytes, .. } => bytes.len(),
            Value::Pointer => 8,
            Value::Structure(structure) => structure.size(),
        }
    }

    fn alignment(&self) -> usize {
        match self {
            Value::Integers { width, .. } => *width,
            Value::Bytes { .. } => 1,
            Value::Pointer => 8,
            Value::Structure(structure) => alignment(&structure.fields),
        }
    }
}

impl Structure {
    pub fn size(&self) -> usize {
        padded_size(&self.fields)
    }
}

fn alignment(fields: &[Field]) -> usize {
    fields.iter().map(|field| field.value.alignment()).max().unwrap_or(1)
}

fn end(fields: &[Field]) -> usize {
    fields.last().map_or(0, |field| field.offset + field.value.size())
}

fn padded_size(fields: &[Field]) -> usize {
    end(fields).next_multiple_of(alignment(fields))
}

pub fn read_into(path: &Path, headers: &mut [Header]) {
    for (name, row) in super::read::<toml::Table>(path) {
        let row: Row = row.try_into().unwrap_or_else(|error| panic!("[{name}]: {error}"));
        let header = row.header.as_deref().unwrap_or("cmqc");
        let at = headers.iter().position(|other| other.name == header).expect("a known header");
        let first = row.first_version.unwrap_or(1);
        let (all, version) = (row.versions.len(), row.default_version.unwrap_or(first));
        // Some initial values are the structure's own lengths, so the layout comes first, without values.
        let lengths = row.lay_out(headers, all, version, |_, _| "").1;
        headers[at].constants.extend(row.own_constants(&name, first, &lengths));
        let mut structure = row.build(headers, &name, all, version, None);
        for (initializer, overrides) in &row.initializers {
            let fields = row.build(headers, &name, all, version, Some(overrides)).fields;
            structure.initializers.push((initializer.clone(), fields));
        }
        headers[at].structures.push(structure);
        for (alias, &version) in &row.aliases {
            let structure = Structure { is_for_library: false, ..row.build(headers, alias, version, version, None) };
            headers[at].structures.push(structure);
        }
    }
}

impl Row {
    fn build(
        &self,
        headers: &[Header],
        name: &str,
        versions: usize,
        version: usize,
        overrides: Option<&BTreeMap<String, String>>,
    ) -> Structure {
        let (fields, lengths) = self.lay_out(headers, versions, version, |field, given| {
            overrides.and_then(|values| values.get(field)).map_or(given, String::as_str)
        });
        let (name, help) = (name.to_owned(), self.help.clone());
        Structure { name, help, is_for_library: self.library, fields, lengths, initializers: Vec::new() }
    }

    /// The fields of the first `versions`, and each one's length. `initial` may replace a field's written value.
    fn lay_out<'a>(
        &'a self,
        headers: &[Header],
        versions: usize,
        version: usize,
        initial: impl Fn(&str, &'a str) -> &'a str,
    ) -> (Vec<Field>, Vec<usize>) {
        let (mut fields, mut lengths) = (Vec::new(), Vec::new());
        if let Some(id) = &self.id {
            append(&mut fields, headers, "MQCHAR4 StrucId", &format!("'{id}'"));
            append(&mut fields, headers, "MQLONG Version", &version.to_string());
        }
        for added in &self.versions[..versions] {
            for line in added {
                let (declaration, given) = line.split_once(" = ").unwrap_or((line, ""));
                let name = declaration.rsplit(' ').next().unwrap_or_default();
                append(&mut fields, headers, declaration, initial(name, given));
            }
            lengths.push(padded_size(&fields));
        }
        (fields, lengths)
    }

    fn own_constants(&self, name: &str, first: usize, lengths: &[usize]) -> Vec<(String, Constant)> {
        let mut constants: Vec<_> =
            self.id.iter().map(|id| (format!("{name}_STRUC_ID"), Constant::Bytes(id.clone().into_bytes()))).collect();
        if self.id.is_none() && lengths.len() == 1 {
            return constants;
        }
        let mut add = |suffix: String, number: usize| {
            constants.push((format!("{name}_{suffix}"), Constant::Number(number as i32)));
        };
        for (version, &length) in (first..).zip(lengths) {
            add(format!("VERSION_{version}"), version);
            add(format!("LENGTH_{version}"), length);
        }
        add("CURRENT_VERSION".to_owned(), first + lengths.len() - 1);
        add("CURRENT_LENGTH".to_owned(), lengths[lengths.len() - 1]);
        constants
    }
}

fn append(fields: &mut Vec<Field>, headers: &[Header], declaration: &str, initial: &str) {
    let (c_type, name) = declaration.split_once(' ').unwrap_or_else(|| panic!("{declaration} is not TYPE Name"));
    let (c_type, count) = match c_type.strip_suffix(']').and_then(|open| open.split_once('[')) {
        Some((element, count)) => (element, Some(count.parse().expect("a count"))),
        None => (c_type, None),
    };
    let value = value(headers, c_type, count.unwrap_or(1), initial);
    let offset = end(fields).next_multiple_of(value.alignment());
    fields.push(Field { name: name.to_owned(), c_type: c_type.to_owned(), count, offset, value });
}

fn value(headers: &[Header], c_type: &str, count: usize, initial: &str) -> Value {
    let constant = |name: &str| {
        let found = headers.iter().flat_map(|header| &header.constants).find(|(other, _)| other == name);
        found.unwrap_or_else(|| panic!("{name} is not a constant")).1.clone()
    };
    let integers = |width| {
        let words = initial.split(", ").filter(|word| !word.is_empty());
        let number = |word: &str| match word.parse().map_or_else(|_| constant(word), Constant::Number) {
            Constant::Number(number) => number,
            _ => panic!("{word} is not a number"),
        };
        let mut numbers: Vec<i32> = words.map(number).collect();
        numbers.resize(count, numbers.last().copied().unwrap_or(0));
        Value::Integers { width, numbers }
    };
    if let Some(structure) = headers.iter().flat_map(|header| &header.structures).find(|other| other.name == c_type) {
        return Value::Structure(structure.clone());
    }
    match c_type {
        "MQLONG" | "MQBOOL" | "MQHOBJ" | "MQHCONN" => integers(4),
        "MQINT64" | "MQHMSG" => integers(8),
        _ if c_type == "MQPTR" || c_type.starts_with("PMQ") => Value::Pointer,
        _ => {
            let digits = c_type.strip_prefix("MQCHAR").or(c_type.strip_prefix("MQBYTE"));
            let length = digits.unwrap_or_else(|| panic!("{c_type} is not a type")).parse().unwrap_or(count);
            let mut bytes = match initial {
                "" => Vec::new(),
                "' '" => vec![b' '; length],
                _ if initial.starts_with('\'') => initial.trim_matches('\'').into(),
                _ => match constant(initial) {
                    Constant::Bytes(bytes) => bytes,
                    _ => panic!("{initial} is not a text"),
                },
            };
            bytes.resize(length, 0);
            Value::Bytes { is_text: c_type.starts_with("MQCHAR"), bytes }
        }
    }
}
