//! Reads one header's named values.

use std::collections::BTreeMap;
use std::path::Path;

use mqi::Reason;
use serde::Deserialize;

#[derive(Clone)]
pub enum Constant {
    Number(i32),
    Character(u8),
    Bytes(Vec<u8>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    texts: BTreeMap<String, String>,
    characters: BTreeMap<String, char>,
    zeros: BTreeMap<String, usize>,
    numbers: BTreeMap<String, String>,
}

pub fn read(path: &Path, header: &str) -> Vec<(String, Constant)> {
    let table: Table = super::read(path);
    let mut constants = Vec::new();
    constants.extend(table.texts.into_iter().map(|(name, text)| (name, Constant::Bytes(text.into_bytes()))));
    constants.extend(table.characters.into_iter().map(|(name, letter)| (name, Constant::Character(letter as u8))));
    constants.extend(table.zeros.into_iter().map(|(name, length)| (name, Constant::Bytes(vec![0; length]))));
    for (prefix, members) in &table.numbers {
        for member in members.split_whitespace() {
            let parsed = member.split_once('=').and_then(|(name, number)| Some((name, number.parse().ok()?)));
            let (name, number) = parsed.unwrap_or_else(|| panic!("{prefix}: {member} is not NAME=NUMBER"));
            constants.push((format!("{prefix}_{name}"), Constant::Number(number)));
        }
    }
    let (prefix, reasons) = match header {
        "cmqc" => ("MQRC", Reason::NAMES),
        "cmqcfc" => ("MQRCCF", Reason::COMMAND_NAMES),
        _ => ("", &[][..]),
    };
    constants.extend(reasons.iter().map(|(code, name)| (format!("{prefix}_{name}"), Constant::Number(*code))));
    constants
}
