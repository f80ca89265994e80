//! The flags that bound a queue manager's memory.

const LEAST_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Memory {
    /// Memory for message bodies; past it, they spill to disk [default: 256MB]
    #[arg(long, value_name = "SIZE", env = "QUAYMASTER_MEMORY", value_parser = size)]
    memory: Option<usize>,
    /// Memory for the queues' index, at 200 bytes a message; past it, puts are refused [default: 8GB]
    #[arg(long, value_name = "SIZE", env = "QUAYMASTER_INDEX_MEMORY", value_parser = size)]
    index_memory: Option<usize>,
}

impl Memory {
    pub fn settings(self) -> server::Memory {
        server::Memory { body_bytes: self.memory, index_bytes: self.index_memory }
    }

    /// The same bounds, for a child process.
    pub fn flags(self) -> impl Iterator<Item = String> {
        let flags = [("memory", self.memory), ("index-memory", self.index_memory)];
        flags.into_iter().filter_map(|(flag, bytes)| Some(format!("--{flag}={}", bytes?)))
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim()).ok();
    bytes
        .filter(|bytes| *bytes >= LEAST_BYTES)
        .and_then(|bytes| usize::try_from(bytes).ok())
        .ok_or("give a size of 1MB or more, such as 256MB or 2GB")
}

#[cfg(test)]
mod tests {
    use super::size;

    #[test]
    fn sizes_are_in_powers_of_1024_however_they_are_spelled() {
        for text in ["256MB", "256mb", "256 MiB", "256Mi", "256m", "0.25GB", "268435456", "256MB\r"] {
            assert_eq!(size(text), Ok(256 << 20), "{text}");
        }
        for text in ["", "256", "-1GB", "MB", "256 apples", "99999999999TB"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
