//! Turns the tables in `crates/libmqm/spec` into C headers, COBOL copybooks and the C library's structures.

mod c;
mod cobol;
mod constants;
mod rust;
mod structures;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use constants::Constant;
use structures::Structure;

/// Each header's name, and the copybook of its constants.
const HEADERS: [(&str, &str); 3] = [("cmqc", "CMQV"), ("cmqxc", "CMQXV"), ("cmqcfc", "CMQCFV")];
const NOTICE: &str = "Generated from Quaymaster's tables. Do not edit.";

struct Header {
    name: &'static str,
    constants: Vec<(String, Constant)>,
    structures: Vec<Structure>,
}

fn read<T: DeserializeOwned>(path: &Path) -> T {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    toml::from_str(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn generate(library: &Path) -> Vec<(PathBuf, String)> {
    let table = |name: &str| library.join(format!("spec/{name}.toml"));
    let mut headers = HEADERS.map(|(name, _)| Header {
        name,
        constants: constants::read(&table(name), name),
        structures: Vec::new(),
    });
    structures::read_into(&table("structures"), &mut headers);

    let mut files = vec![(library.join("src/structures.rs"), rust::module(&headers))];
    let calls = read(&table("calls"));
    for (header, (_, constants_book)) in headers.iter().zip(HEADERS) {
        files.push((library.join(format!("include/{}.h", header.name)), c::header(header, &calls)));
        let books = cobol::copybooks(header, constants_book);
        files.extend(books.into_iter().map(|(name, text)| (library.join(format!("cobol/{name}.cpy")), text)));
    }
    files
}
