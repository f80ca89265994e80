//! Writes the manual's table of attributes.

use crate::spec::{Kind, Row, Table};

const INTRODUCTION: &str = "# Attributes

Generated from `crates/model/spec`. An **enforced** attribute does what it does in IBM MQ. A **stored** one is kept
and shown but changes nothing. A **rejected** one accepts only its default, because ignoring it would be unsafe.
A **closed** one is stored, and a channel that has it refuses every connection. An **unmeasured** status is always
blank.
";

pub fn page(tables: &[Table]) -> String {
    let sections = tables.iter().map(|table| {
        let rows: String = table.rows.iter().filter(|row| !row.access.is_empty()).map(|row| line(row, table)).collect();
        let columns =
            "| MQSC | Selector | Applies to | Values | Default | Support | Meaning |\n|---|---|---|---|---|---|---|";
        format!("\n## {}\n\n{columns}\n{rows}", table.title)
    });
    INTRODUCTION.to_owned() + &sections.collect::<String>()
}

fn line(row: &Row, table: &Table) -> String {
    let mut values: Vec<String> =
        row.words().iter().filter(|(word, _)| !word.is_empty()).map(|(word, _)| (*word).to_owned()).collect();
    match row.kind {
        Kind::Integer { min, max, .. } => values.insert(0, format!("{min} to {max}")),
        Kind::Text(width) => values.push(format!("{width} bytes")),
        Kind::Bytes(width) => values.push(format!("{width} bytes, in hexadecimal")),
        Kind::Name => values.push("a name".to_owned()),
        Kind::Names(limit) => values.push(format!("up to {limit} names")),
        Kind::Texts { width, limit } => values.push(format!("up to {limit} of {width} bytes")),
        Kind::Choices { limit, .. } => values.push(format!("in a list of up to {limit}")),
        Kind::Choice(_) | Kind::Word(_) | Kind::Switch(_) | Kind::Keyword(_) => {}
    }
    let default =
        row.default.as_ref().or(row.fixed.as_ref()).map(|value| value.to_string().replace(['"', '[', ']'], ""));
    let default = default.filter(|_| !table.module.ends_with("status"));
    let applies = match row.applies == table.rows[0].applies {
        true => vec!["all".to_owned()],
        false => row.applies.iter().map(|name| type_name(name)).collect(),
    };
    let is_read_only = row.support != "unmeasured" && !row.access.iter().any(|access| access == "define");
    let support = if is_read_only { "read-only" } else { &row.support };
    let cells = [
        &row.mqsc,
        &row.pcf.name,
        &applies.join(", "),
        &values.join(", "),
        &default.unwrap_or_default(),
        support,
        &row.help,
    ];
    format!("| {} |\n", cells.join(" | "))
}

/// `ClusterSenderChannel` becomes `cluster sender`.
fn type_name(name: &str) -> String {
    let name = ["Queue", "Channel", "AuthInfo", "Rule", "Status", "Bus", "Destination"]
        .iter()
        .find_map(|family| name.strip_suffix(family));
    let letters = name.unwrap_or_default().chars();
    let spaced: String =
        letters.flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain([letter])).collect();
    spaced.trim().to_lowercase()
}
