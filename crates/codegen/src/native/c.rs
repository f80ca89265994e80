//! Writes the C headers. They stay within C89, since MQ programs are often that old.

use std::fmt::Write;

use super::structures::{Field, Structure, Value};
use super::{Constant, Header, NOTICE};

/// Each plain type, and the MQI's names for it.
const SCALARS: [(&str, &[&str]); 11] = [
    ("char", &["MQCHAR"]),
    ("unsigned char", &["MQBYTE", "MQUINT8"]),
    ("signed char", &["MQINT8"]),
    ("short", &["MQINT16"]),
    ("unsigned short", &["MQUINT16"]),
    ("int", &["MQLONG", "MQINT32", "MQBOOL", "MQHCONN", "MQHOBJ", "MQPID", "MQTID"]),
    ("unsigned int", &["MQULONG", "MQUINT32"]),
    ("long", &["MQINT64", "MQHMSG"]),
    ("unsigned long", &["MQUINT64"]),
    ("float", &["MQFLOAT32"]),
    ("double", &["MQFLOAT64"]),
];
const ARRAYS: [(&str, &[usize]); 2] =
    [("MQBYTE", &[4, 8, 16, 24, 32, 40, 48, 128]), ("MQCHAR", &[4, 8, 12, 16, 20, 28, 32, 48, 64, 128, 256, 264])];

const BASICS: &str = r#"#include <stddef.h>

#define MQ_64_BIT
#define MQENTRY
#define MQPOINTER *
#define MQPROP_INQUIRE_ALL (MQPTR)(char *)"%", 0, 0, 1, MQCCSI_APPL
#define MQPROP_INQUIRE_ALL_USR (MQPTR)(char *)"usr.%", 0, 0, 5, MQCCSI_APPL

typedef void *MQPTR, **PMQPTR, *PMQVOID, **PPMQVOID;
typedef void (*PMQFUNC)(void);
"#;
const CALLBACK: &str = "typedef void MQCB_FUNCTION(MQHCONN Hconn, PMQVOID MsgDesc, PMQVOID GetMsgOpts, PMQVOID Buffer, \
    PMQCBC Context);\ntypedef MQCB_FUNCTION *PMQCB_FUNCTION;\n";
const CHANNEL_EXIT: &str = "typedef void MQ_CHANNEL_EXIT(PMQVOID ChannelExitParms, PMQVOID ChannelDefinition, \
    PMQLONG DataLength,\n    PMQLONG AgentBufferLength, PMQVOID AgentBuffer, PMQLONG ExitBufferLength, \
    PMQPTR ExitBufferAddr);\ntypedef MQ_CHANNEL_EXIT *PMQ_CHANNEL_EXIT;\n";

pub fn header(header: &Header, calls: &toml::Table) -> String {
    let guard = header.name[1..].to_uppercase() + "_INCLUDED";
    let mut out = format!("/* {NOTICE} */\n#ifndef {guard}\n#define {guard}\n\n");
    out += &if header.name == "cmqc" { basic_types() } else { "#include \"cmqc.h\"\n".to_owned() };
    out += "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";
    for (name, constant) in &header.constants {
        out += &match constant {
            Constant::Number(i32::MIN) => format!("#define {name} ({} - 1)\n", i32::MIN + 1),
            Constant::Number(number @ ..0) => format!("#define {name} ({number})\n"),
            Constant::Number(number) => format!("#define {name} {number}\n"),
            Constant::Character(byte) => format!("#define {name} {}\n", character(*byte)),
            Constant::Bytes(bytes) => {
                let text: String = bytes.iter().map(|byte| escaped(*byte)).collect();
                format!("#define {name} \"{text}\"\n#define {name}_ARRAY {}\n", characters(bytes))
            }
        };
    }
    out.extend(header.structures.iter().map(structure));
    match header.name {
        "cmqc" => {
            write!(out, "\n{CALLBACK}\n").unwrap();
            out.extend(calls.iter().map(|(name, parameters)| {
                format!("void {name}({}, PMQLONG CompCode, PMQLONG Reason);\n", parameters.as_str().expect("a list"))
            }));
        }
        "cmqxc" => write!(out, "\n{CHANNEL_EXIT}").unwrap(),
        _ => {}
    }
    out + "\n#ifdef __cplusplus\n}\n#endif\n#endif\n"
}

fn basic_types() -> String {
    let mut out = BASICS.to_owned();
    for (plain, names) in SCALARS {
        out.extend(names.iter().map(|name| format!("typedef {plain} {name}, *P{name}, **PP{name};\n")));
    }
    for (element, lengths) in ARRAYS {
        out.extend(lengths.iter().map(|n| format!("typedef {element} {element}{n}[{n}], (*P{element}{n})[{n}];\n")));
    }
    out
}

fn structure(Structure { name, help, fields, initializers, .. }: &Structure) -> String {
    let mut out = format!("\n/* {help} */\ntypedef struct tag{name} {{\n");
    for Field { name, c_type, count, .. } in fields {
        let brackets = count.map_or(String::new(), |count| format!("[{count}]"));
        writeln!(out, "    {c_type} {name}{brackets};").unwrap();
    }
    writeln!(out, "}} {name}, *P{name}, **PP{name};\n#define {name}_DEFAULT {}", initializer(fields)).unwrap();
    for (variant, fields) in initializers {
        writeln!(out, "#define {name}_{variant}_DEFAULT {}", initializer(fields)).unwrap();
    }
    out
}

fn initializer(fields: &[Field]) -> String {
    let initial = |field: &Field| match &field.value {
        Value::Pointer => "NULL".to_owned(),
        Value::Structure(inner) => format!("{{{}_DEFAULT}}", inner.name),
        Value::Integers { numbers, .. } if field.count.is_none() => numbers[0].to_string(),
        Value::Integers { numbers, .. } => format!("{{{}}}", format!("{numbers:?}").trim_matches(['[', ']'])),
        Value::Bytes { bytes, .. } if bytes.len() == 1 && field.count.is_none() => character(bytes[0]),
        Value::Bytes { bytes, .. } => {
            let used = bytes.iter().rposition(|byte| *byte != 0).unwrap_or(0);
            format!("{{{}}}", characters(&bytes[..=used]))
        }
    };
    fields.iter().map(initial).collect::<Vec<_>>().join(", ")
}

fn escaped(byte: u8) -> String {
    if byte == b' ' || byte.is_ascii_graphic() { char::from(byte).to_string() } else { format!("\\{byte:o}") }
}

fn character(byte: u8) -> String {
    format!("'{}'", escaped(byte))
}

fn characters(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| character(*byte)).collect::<Vec<_>>().join(",")
}
