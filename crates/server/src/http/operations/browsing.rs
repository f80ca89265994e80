//! Lists, finds and shows messages, leaving them on their queue.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hyper::header::{CONTENT_DISPOSITION, HeaderValue};
use mqi::headers::find_payload;
use mqi::{GetOptions, OpenOptions};
use serde_json::{Value, json};

use super::reader::{Key, Reader, browse_one};
use super::{Caller, bad_parameter, count, decoding, off_thread};
use crate::http::error::Error;
use crate::http::request::Request;
use crate::http::{Response, content};

const MAX_LISTED: usize = 1000;
const MAX_SEARCH_BYTES: usize = 1024;
/// A search then answers with what it has, and says where to go on.
const SEARCH_TIME: Duration = Duration::from_secs(1);
/// A longer message is searched on another thread.
const INLINE_BYTES: usize = 16 * 1024;

pub(super) async fn list(caller: Caller<'_>, request: &Request, queue: &str) -> Result<Value, Error> {
    let [search, after, limit] = request.query(["search", "after", "limit"])?;
    let limit = count("limit", limit, 100, MAX_LISTED)?.max(1);
    let after = after.map(|text| Key::parse("after", &text)).transpose()?;
    let search: Arc<str> = search.unwrap_or_default().to_lowercase().into();
    if search.len() > MAX_SEARCH_BYTES {
        return Err(bad_parameter("search", format!("Give at most {MAX_SEARCH_BYTES} bytes.")));
    }
    let mut reader = Reader::open(caller, request, queue, OpenOptions::BROWSE).await?;
    if after.is_some() {
        // This sets the cursor. If that message has gone, the loop passes over those before its place.
        reader.get(GetOptions::BROWSE_FIRST, after).await?;
    }
    let (deadline, mut messages, mut searched, mut last) = (Instant::now() + SEARCH_TIME, Vec::new(), 0, None);
    let next = loop {
        let Some(got) = reader.get(GetOptions::BROWSE_NEXT, None).await? else { break None };
        let key = Key::of(&got);
        if after.is_some_and(|after| !key.is_after(&after)) {
            continue;
        }
        if messages.len() == limit || (last.is_some() && Instant::now() > deadline) {
            break last;
        }
        (searched, last) = (searched + 1, Some(key));
        let (search, is_short) = (Arc::clone(&search), got.message.data.len() <= INLINE_BYTES);
        let examine = move || decoding::holds(&got.message, &search).then(|| decoding::summarize(key, &got.message));
        messages.extend(if is_short { examine() } else { off_thread(examine).await? });
    };
    Ok(json!({"messages": messages, "searched": searched, "next": next.map(|key| key.to_string())}))
}

pub(super) async fn describe(caller: Caller<'_>, request: &Request, queue: &str, key: &str) -> Result<Value, Error> {
    let message = browse_one(caller, request, queue, key).await?;
    off_thread(move || decoding::describe(&message)).await
}

pub(super) async fn body(caller: Caller<'_>, request: &Request, queue: &str, key: &str) -> Result<Response, Error> {
    let [form] = request.query(["as"])?;
    let message = browse_one(caller, request, queue, key).await?;
    let payload = find_payload(&message);
    let data = message.data.slice(payload.start..);
    let text_in = async |ccsid| {
        let unknown = || bad_parameter("as", format!("CCSID {ccsid} is unknown here. Give another, or bytes."));
        let (charset, data) = (decoding::charset(ccsid, payload.encoding).ok_or_else(unknown)?, data.clone());
        Ok::<_, Error>(content("text/plain;charset=utf-8", off_thread(move || decoding::text(charset, &data)).await?))
    };
    let mut response = match form.as_deref().unwrap_or("bytes") {
        "bytes" => content("application/octet-stream", data.clone()),
        "whole" => content("application/octet-stream", message.data.clone()),
        "text" => text_in(payload.ccsid).await?,
        other => {
            text_in(other.parse().map_err(|_| bad_parameter("as", "Give bytes, whole, text or a CCSID."))?).await?
        }
    };
    response.headers_mut().insert(CONTENT_DISPOSITION, HeaderValue::from_static("attachment"));
    Ok(response)
}
