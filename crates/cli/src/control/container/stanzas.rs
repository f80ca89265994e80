//! Files in the form of `qm.ini`: a name and a colon, and then `Key=Value` lines.

use anyhow::bail;

#[derive(Debug, PartialEq, Eq)]
pub struct Stanza {
    pub name: String,
    pub values: Vec<(String, String)>,
}

impl Stanza {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The last one counts, and a blank one is none.
    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.values.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }
}

pub fn parse(bytes: &[u8]) -> anyhow::Result<Vec<Stanza>> {
    let mut stanzas = Vec::<Stanza>::new();
    let text = encoding_rs::UTF_8.decode(bytes).0;
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..) {
        match (line.split_once('='), line.strip_suffix(':'), stanzas.last_mut()) {
            _ if line.is_empty() || line.starts_with(['#', ';']) => {}
            (Some((key, value)), _, Some(stanza)) => stanza.values.push((key.trim().into(), value.trim().into())),
            (None, Some(name), _) => stanzas.push(Stanza { name: name.trim().to_owned(), values: Vec::new() }),
            // The line is left out, since it may hold a password.
            _ => bail!("line {number} is neither a stanza's name and a colon, nor Key=Value under one"),
        }
    }
    Ok(stanzas)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_a_file_gives_the_same_values() {
        let plain = "NativeHAInstance:\nName=a";
        let utf_16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let untidy = "\u{feff}# ours\r\n\r\nnativehainstance: \r\n\tNAME = old\r\n; note\r\n  name = a \r\n";
        for bytes in [plain.as_bytes(), untidy.as_bytes(), &utf_16, b"NativeHAInstance:\rName=a\r"] {
            let [stanza] = &parse(bytes).unwrap()[..] else { panic!("{bytes:?}") };
            assert!(stanza.is("NativeHAInstance") && stanza.get("Name") == Some("a"), "{stanza:?}");
        }
        assert!(parse(b"\nName=a").unwrap_err().to_string().starts_with("line 2 "));
    }
}
