//! Homes: the folders that hold queue managers, each in a folder named after it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use mqi::ObjectName;

/// Holds the name of the queue manager that is meant when none is named.
pub const DEFAULT_FILE: &str = ".default";
/// For queue managers that serve every user of the machine.
const MACHINE_HOME: &str = "/var/lib/quaymaster";

fn chosen() -> Option<PathBuf> {
    std::env::var_os("QUAYMASTER_HOME").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The one that this user's commands work in.
pub fn own() -> Option<PathBuf> {
    chosen().or_else(|| Some(dirs::data_local_dir()?.join("quaymaster")))
}

/// Those where an application looks, in order.
pub fn searched() -> Vec<PathBuf> {
    own().into_iter().chain(chosen().is_none().then(|| MACHINE_HOME.into())).collect()
}

/// A queue manager's data folder.
pub fn folder(home: &Path, name: ObjectName) -> PathBuf {
    // A name may hold '/', or be "..". These are the letters that IBM MQ puts in their place.
    home.join(name.to_text().replace('/', "&").replace('.', "!"))
}

/// The name in [`DEFAULT_FILE`].
pub fn default_name(home: &Path) -> io::Result<Option<ObjectName>> {
    match std::fs::read_to_string(home.join(DEFAULT_FILE)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        text => Ok(text?.trim().parse().ok()),
    }
}
