//! Writes the COBOL copybooks, in a layout that is valid in both fixed and free format.

use super::structures::{Structure, Value};
use super::{Constant, Header, NOTICE};

/// Fixed format ignores what lies past this column.
const LAST_COLUMN: usize = 72;
const INTEGER: &str = "PIC S9(9) COMP-5";

/// The constants, and for each structure one book with initial values (`V`) and one for linkage sections (`L`).
pub fn copybooks(header: &Header, constants_book: &str) -> Vec<(String, String)> {
    let notice = format!("      *> {NOTICE}\n");
    let constants = header.constants.iter().map(|(name, constant)| {
        let (picture, value) = match constant {
            Constant::Number(number) => (INTEGER.to_owned(), number.to_string()),
            Constant::Character(byte) => ("PIC X".to_owned(), literal(&[*byte])),
            Constant::Bytes(bytes) => (format!("PIC X({})", bytes.len()), literal(bytes)),
        };
        entry(10, &[&name.replace('_', "-"), &picture, &format!("VALUE {value}")])
    });
    let mut books = vec![(constants_book.to_owned(), notice.clone() + &constants.collect::<String>())];
    for structure in header.structures.iter().filter(|structure| structure.name != "MQCHARV") {
        for (suffix, has_values) in [('V', true), ('L', false)] {
            let name = &structure.name;
            let text = notice.clone() + &entry(10, &[name]) + &fields(structure, name, 15, has_values);
            books.push((format!("C{name}{suffix}"), text));
        }
    }
    books
}

fn fields(structure: &Structure, prefix: &str, level: usize, has_values: bool) -> String {
    let item = |level, name: &str, picture: &str, value: &str| match has_values {
        true => entry(level, &[name, picture, &format!("VALUE {value}")]),
        false => entry(level, &[name, picture]),
    };
    // COBOL aligns nothing by itself.
    let padding = |length| match length {
        0 => String::new(),
        _ => item(level, "FILLER", &format!("PIC X({length})"), "LOW-VALUES"),
    };
    let (mut out, mut end) = (String::new(), 0);
    for field in &structure.fields {
        out += &padding(field.offset - end);
        end = field.offset + field.value.size();
        let name = format!("{prefix}-{}", field.name.to_uppercase());
        match &field.value {
            // The program declares the variable part of a PCF parameter itself.
            _ if field.count == Some(1) => return out,
            Value::Pointer => out += &item(level, &name, "POINTER", "NULL"),
            Value::Structure(inner) => {
                out += &(entry(level, &[&name]) + &fields(inner, &name, level + 5, has_values));
            }
            Value::Bytes { is_text, bytes } => {
                // COBOL pads text with blanks, where C has NULs.
                let used = bytes.iter().position(|byte| *is_text && *byte == 0).unwrap_or(bytes.len());
                out += &item(level, &name, &format!("PIC X({})", bytes.len()), &literal(&bytes[..used]));
            }
            Value::Integers { width, numbers } => {
                let picture = if *width == 8 { "PIC S9(18) COMP-5" } else { INTEGER };
                if let [number] = numbers[..] {
                    out += &item(level, &name, picture, &number.to_string());
                    continue;
                }
                // A table's elements cannot have different values, so the table redefines a group that has them.
                let group = format!("{name}-VALUES");
                out += &entry(level, &[&group]);
                out.extend(numbers.iter().map(|number| item(level + 5, "FILLER", picture, &number.to_string())));
                out += &entry(level, &["FILLER", "REDEFINES", &group]);
                out += &entry(level + 5, &[&name, picture, &format!("OCCURS {} TIMES", numbers.len())]);
            }
        }
    }
    out + &padding(structure.size() - end)
}

fn literal(bytes: &[u8]) -> String {
    match bytes {
        _ if bytes.iter().all(|byte| *byte == b' ') => "SPACES".to_owned(),
        _ if bytes.iter().all(|byte| *byte == 0) => "LOW-VALUES".to_owned(),
        [byte] if byte.is_ascii_control() => format!("X'{byte:02X}'"),
        _ => format!("'{}'", String::from_utf8_lossy(bytes)),
    }
}

fn entry(level: usize, clauses: &[&str]) -> String {
    let indent = 9 + level * 2 / 5;
    let (mut out, mut line) = (String::new(), format!("{level:>indent$}"));
    for clause in clauses {
        if line.len() + clause.len() + 2 > LAST_COLUMN {
            out += &(std::mem::replace(&mut line, " ".repeat(indent)) + "\n");
        }
        line = line + " " + clause;
    }
    out + &line + ".\n"
}
