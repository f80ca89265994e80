//! A link's filters as one of MQ's selectors.

use std::fmt::Write;

use mqi::Id;

use crate::message::{FOLDER, PUBLISHER, ids};
use crate::types::Value;

/// `own_publisher` marks the publications that the link does not want.
pub(crate) fn translate(selector: &str, own_publisher: Option<&str>) -> String {
    let selector = with_mq_ids(selector.trim());
    let Some(publisher) = own_publisher else { return selector };
    let is_foreign = format!("{FOLDER}.{PUBLISHER} IS NULL OR {FOLDER}.{PUBLISHER} <> '{publisher}'");
    if selector.is_empty() { is_foreign } else { format!("({selector}) AND ({is_foreign})") }
}

/// The id, if a translated selector asks only for one JMSCorrelationID. The core's index finds that without reading
/// any properties, as it does for IBM's JMS client.
pub(crate) fn sole_correlation(selector: &str) -> Option<Id> {
    let literal = selector.strip_prefix("JMSCorrelationID")?.trim_start().strip_prefix('=')?.trim_start();
    ids::of_jms_text(literal.strip_prefix('\'')?.strip_suffix('\'')?).filter(|id| !id.is_none())
}

/// The core knows an id by its 24 bytes, so one that the selector compares is spelt as those.
fn with_mq_ids(selector: &str) -> String {
    let mut translated = String::with_capacity(selector.len());
    let mut code = "";
    // Literals are at the odd places. A doubled quote only divides one in two, and no id has a quote.
    for (place, piece) in selector.split('\'').enumerate() {
        let compared =
            code.trim_end().strip_suffix('=').or(code.trim_end().strip_suffix("<>")).unwrap_or("").trim_end();
        let id = match place % 2 {
            1 if compared.ends_with("JMSCorrelationID") => ids::of_jms_text(piece),
            1 if compared.ends_with("JMSMessageID") => ids::pack(Value::String(piece)),
            _ => None,
        };
        translated.extend((place > 0).then_some('\''));
        match id {
            Some(id) => _ = write!(translated, "ID:{}", hex::encode(id.0)),
            None => translated.push_str(piece),
        }
        code = piece;
    }
    translated
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_compared_ids_change() {
        let id = "ID:0a1b2c3d-0000-4000-8000-00000000000f:1:2:3-4";
        let packed = "ID:0a1b2c3d00004000800000000000000f0102030400000000";
        assert_eq!(
            translate(&format!("JMSCorrelationID='{id}' OR a = '{id}' OR b = 'it''s' OR JMSMessageID <> '{id}'"), None),
            format!("JMSCorrelationID='{packed}' OR a = '{id}' OR b = 'it''s' OR JMSMessageID <> '{packed}'")
        );
        assert_eq!(translate("JMSCorrelationID = 'order-1'", None), "JMSCorrelationID = 'order-1'");
        assert_eq!(sole_correlation(&format!("JMSCorrelationID = '{packed}'")), ids::of_jms_text(id));
        assert_eq!(sole_correlation(&format!("JMSCorrelationID = '{packed}' OR a = '{packed}'")), None);
    }
}
