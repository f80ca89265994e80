//! The attribute table, from which a client can make forms.

use model::{Access, Attribute, Family, Kind, ObjectType, Source, Status, Support};
use serde_json::{Value, json};

pub(super) fn describe() -> Value {
    json!({"types": ObjectType::ALL.iter().copied().map(describe_type).collect::<Value>()})
}

fn describe_type(object_type: ObjectType) -> Value {
    let all = object_type.family().attributes().iter().filter(|attribute| attribute.applies_to(object_type));
    let with_source = |status| all.clone().find(|it| it.source == Source::Status(status)).map(|it| it.mqsc);
    let shown = all.clone().filter(|attribute| attribute.allows(Access::Define) || attribute.allows(Access::Display));
    let name = match object_type.family() {
        Family::Subscription => Some("SUB"),
        Family::Bus => Some("BUS"),
        Family::BusDestination => Some("BUSDEST"),
        _ => with_source(Status::Name),
    };
    json!({
        "type": object_type.keyword(),
        "family": object_type.family().noun(),
        "nameKeyword": name,
        "typeKeyword": with_source(Status::Type),
        "defaultObject": object_type.default_object().map(|name| name.to_text()),
        "attributes": shown.map(describe_attribute).collect::<Value>(),
    })
}

fn describe_attribute(attribute: &Attribute) -> Value {
    let kind = match attribute.kind {
        Kind::Integer { .. } => "integer",
        Kind::Choice(_) => "choice",
        Kind::Keyword(_) => "keyword",
        Kind::Text { .. } => "text",
        Kind::Bytes { .. } => "bytes",
        Kind::Name => "name",
        Kind::Names { .. } => "names",
        Kind::Texts { .. } => "texts",
        Kind::Choices { .. } => "choices",
    };
    let support = match attribute.support {
        Support::Enforced => "enforced",
        Support::Stored => "stored",
        Support::Rejected => "rejected",
        Support::Closed => "closed",
        Support::Unmeasured => "unmeasured",
    };
    json!({
        "keyword": attribute.mqsc,
        "kind": kind,
        "words": attribute.kind.words().iter().map(|(word, _)| *word).collect::<Value>(),
        "takes": attribute.kind.expectation(),
        "support": support,
        "isSettable": attribute.allows(Access::Define),
        "isShown": attribute.allows(Access::Display),
        "isSecret": attribute.is_secret,
        "help": attribute.help,
    })
}
