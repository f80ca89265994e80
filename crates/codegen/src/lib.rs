//! Turns the attribute tables in `crates/model/spec` into Rust and into the manual's attribute page, and the tables
//! of the native interface into headers and copybooks.
//!
//! A test runs it, so the workspace keeps a single binary for `cargo install`.

mod manual;
mod native;
mod rust;
mod spec;

use std::path::{Path, PathBuf};

/// Each table's file, and the manual's heading for it.
const FAMILIES: [(&str, &str); 24] = [
    ("queue_manager", "Queue manager"),
    ("queue", "Queue"),
    ("channel", "Channel"),
    ("process", "Process"),
    ("namelist", "Namelist"),
    ("topic", "Topic"),
    ("subscription", "Subscription"),
    ("listener", "Listener"),
    ("service", "Service"),
    ("auth_info", "Authentication information"),
    ("comm_info", "Communication information"),
    ("bus", "Bus"),
    ("bus_destination", "Bus destination"),
    ("channel_rule", "Channel authentication record"),
    ("authority_record", "Authority record"),
    ("queue_manager_status", "QMSTATUS"),
    ("queue_status", "QSTATUS"),
    ("connection_status", "CONN"),
    ("channel_status", "CHSTATUS"),
    ("listener_status", "LSSTATUS"),
    ("service_status", "SVSTATUS"),
    ("topic_status", "TPSTATUS"),
    ("subscription_status", "SBSTATUS"),
    ("entity_authority", "ENTAUTH"),
];

/// Each generated file's path and contents. Panics on a faulty table, naming the row.
pub fn generate(repository: &Path) -> Vec<(PathBuf, String)> {
    let model = repository.join("crates/model");
    let tables =
        FAMILIES.map(|(module, title)| spec::Table::read(&model.join(format!("spec/{module}.toml")), module, title));
    let mut files: Vec<_> = tables
        .iter()
        .map(|table| (model.join(format!("src/generated/{}.rs", table.module)), rust::family(table)))
        .collect();
    files.push((model.join("src/generated/mod.rs"), rust::index(&tables)));
    files.push((repository.join("docs/attributes.md"), manual::page(&tables)));
    files.extend(native::generate(&repository.join("crates/libmqm")));
    files
}
