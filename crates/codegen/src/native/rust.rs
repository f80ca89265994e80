//! Writes the structures that the C library reads and writes.

use std::fmt::Write;

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::structures::{Field, Structure, Value};
use super::{Header, NOTICE};

pub fn module(headers: &[Header]) -> String {
    let mut out = format!("//! The MQI's structures as C lays them out.\n//!\n//! {NOTICE}\n\nuse std::ffi::c_void;\n");
    let structures = headers.iter().flat_map(|header| &header.structures);
    for Structure { name, help, fields, lengths, .. } in structures.filter(|structure| structure.is_for_library) {
        let name = name.to_upper_camel_case();
        writeln!(out, "\n/// {help}\n#[repr(C)]\n#[derive(Debug, Clone, Copy)]\npub struct {name} {{").unwrap();
        out.extend(fields.iter().map(|field| format!("    pub {}: {},\n", field.name.to_snake_case(), typed(field).0)));
        writeln!(out, "}}\n\n#[rustfmt::skip]\nimpl {name} {{").unwrap();
        writeln!(out, "    pub const LENGTHS: &[usize] = &{lengths:?};\n    pub const DEFAULT: Self = Self {{")
            .unwrap();
        out.extend(fields.iter().map(|field| format!("        {}: {},\n", field.name.to_snake_case(), typed(field).1)));
        out += "    };\n}\n";
    }
    out
}

/// A field's type and initial value.
fn typed(field: &Field) -> (String, String) {
    match &field.value {
        Value::Pointer => ("*mut c_void".to_owned(), "std::ptr::null_mut()".to_owned()),
        Value::Structure(inner) => {
            let name = inner.name.to_upper_camel_case();
            (name.clone(), name + "::DEFAULT")
        }
        Value::Integers { width, numbers } => match numbers[..] {
            [number] => (format!("i{}", width * 8), number.to_string()),
            _ => (format!("[i{}; {}]", width * 8, numbers.len()), format!("{numbers:?}")),
        },
        Value::Bytes { bytes, .. } => match (&bytes[..], bytes.len()) {
            ([byte], _) => ("u8".to_owned(), byte.to_string()),
            ([first, rest @ ..], length) if rest.iter().all(|byte| byte == first) => {
                (format!("[u8; {length}]"), format!("[{first}; {length}]"))
            }
            (_, length) => (format!("[u8; {length}]"), format!("*b\"{}\"", bytes.escape_ascii())),
        },
    }
}
