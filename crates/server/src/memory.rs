//! The operator's bounds on memory, as the core's settings.

use qmgr::Config;

/// With no disk to spill to, the budget is a limit on the messages themselves, so it starts higher.
const IN_MEMORY_BYTES: usize = 4 << 30;

/// What is absent keeps its default.
#[derive(Debug, Clone, Copy, Default)]
pub struct Memory {
    pub body_bytes: Option<usize>,
    pub index_bytes: Option<usize>,
}

impl Memory {
    pub(crate) fn bound(self, config: Config, has_log: bool) -> Config {
        let cache_bytes = self.body_bytes.unwrap_or(if has_log { config.cache_bytes } else { IN_MEMORY_BYTES });
        // The last quarter is for bodies on their way to and from the disk.
        let volatile_bytes = if has_log { cache_bytes / 4 * 3 } else { cache_bytes };
        Config { cache_bytes, volatile_bytes, index_bytes: self.index_bytes.unwrap_or(config.index_bytes), ..config }
    }
}
