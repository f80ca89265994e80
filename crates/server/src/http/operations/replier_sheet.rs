//! Tries out a replier's configuration. It runs no service and reads no file: copybooks come with the request.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use mapping::{FieldType, Mapping, SignPosition};
use mqi::{Message, MessageDescriptor};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::reader::browse_one;
use super::{Caller, bad_parameter, off_thread};
use crate::http::error::Error;
use crate::http::request::Request;

const MAX_REQUEST_BYTES: usize = 8 << 20;
/// Of a document, and of a reply's data.
const MAX_SHOWN_BYTES: usize = 256 * 1024;
/// One preview can take as much memory as a replier does for its longest message.
static TURN: Semaphore = Semaphore::const_new(1);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sheet {
    config: Option<toml::Table>,
    toml: Option<String>,
    #[serde(default)]
    copybooks: BTreeMap<PathBuf, String>,
    message: Option<Sample>,
    answer: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    queue: String,
    key: String,
}

pub(super) fn vocabulary() -> Value {
    json!({
        "headers": mapping::descriptor_headers(&MessageDescriptor::default()).map(|(name, _)| name).collect::<Value>(),
        "fieldTypes": FieldType::ALL,
        "signs": SignPosition::ALL,
    })
}

pub(super) async fn preview(caller: Caller<'_>, request: &mut Request) -> Result<Value, Error> {
    drop(caller.user.connect(&caller.site.hub, request, "REST operations").await?);
    let mut sheet: Sheet = request.json(MAX_REQUEST_BYTES).await?;
    let toml = match (sheet.config.take(), sheet.toml.take()) {
        (Some(tables), None) => toml::to_string(&tables).map_err(|error| bad_parameter("config", error.to_string()))?,
        (None, Some(text)) => text,
        _ => return Err(bad_parameter("config", "Give either config or toml.")),
    };
    let turn = TURN.acquire().await;
    let message = match &sheet.message {
        Some(Sample { queue, key }) => Some(browse_one(caller, request, queue, key).await?),
        None => None,
    };
    off_thread(move || {
        let _turn = turn;
        let mut shown = json!({"toml": toml});
        if let Err(problem) = sheet.try_out(&toml, message.as_ref(), &mut shown) {
            shown["problem"] = problem.to_string().into();
        }
        shown
    })
    .await
}

fn table<T: DeserializeOwned + Default>(tables: &toml::Table, name: &str) -> Result<T, toml::de::Error> {
    tables.get(name).map_or_else(|| Ok(T::default()), |table| table.clone().try_into())
}

impl Sheet {
    fn try_out(&self, toml: &str, message: Option<&Message>, shown: &mut Value) -> anyhow::Result<()> {
        replier::Config::parse(toml, "")?;
        let tables: toml::Table = toml.parse()?;
        shown["config"] = serde_json::to_value(&tables)?;
        let read = |path: &Path| {
            let text = self.copybooks.get(path).ok_or_else(|| io::Error::other("its text was not given"))?;
            Ok(text.clone().into_bytes())
        };
        let mapping = Mapping::new(&table(&tables, "request")?, &table(&tables, "reply")?, read)?;
        shown["schemas"] = json!({"request": mapping.request_schema(), "reply": mapping.reply_schema()});
        shown["request"] = message.map(|message| decode(&mapping, message)).into();
        shown["reply"] = self.answer.as_ref().map(|answer| encode(&mapping, answer, message)).into();
        Ok(())
    }
}

fn pairs(pairs: impl Iterator<Item = (impl Into<String>, String)>) -> Value {
    pairs.map(|(name, value)| json!({"name": name.into(), "value": value})).collect()
}

fn decode(mapping: &Mapping, message: &Message) -> Value {
    match mapping.decode(message) {
        Ok(document) => json!({
            "mediaType": document.syntax.media_type(),
            "length": document.text.len(),
            "text": String::from_utf8_lossy(start_of(document.text.as_bytes())),
            "headers": pairs(document.properties.into_iter()),
        }),
        Err(problem) => json!({"problem": problem.to_string()}),
    }
}

fn encode(mapping: &Mapping, answer: &str, request: Option<&Message>) -> Value {
    match mapping.encode(answer.as_bytes(), request, MessageDescriptor::default()) {
        Ok(reply) => json!({
            "length": reply.message.data.len(),
            "hex": hex::encode_upper(start_of(&reply.message.data)),
            "headers": pairs(reply.telling_headers()),
        }),
        Err(problem) => json!({"problem": problem.to_string()}),
    }
}

fn start_of(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(MAX_SHOWN_BYTES)]
}
