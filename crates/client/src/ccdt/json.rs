//! The JSON form of a table. As in IBM's clients, members that are not known are passed over.

use serde::Deserialize;
use serde_json::Value;

use super::{ChannelDefinition, DEFAULT_PORT, ExitDefinition, Reconnect, address};

#[derive(Deserialize)]
struct Channel {
    name: String,
    #[serde(default)]
    clientconnection: ClientConnection,
    #[serde(default)]
    connectionmanagement: Management,
    #[serde(default)]
    transmissionsecurity: Security,
    #[serde(default)]
    exits: Exits,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ClientConnection {
    connection: Vec<Endpoint>,
    queuemanager: String,
}

#[derive(Deserialize)]
struct Endpoint {
    host: String,
    port: Option<std::num::NonZeroU16>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Management {
    clientweight: u8,
    affinity: String,
    defaultreconnect: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Security {
    cipherspecification: String,
    certificatepeername: String,
    certificatelabel: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Exits {
    security: Exit,
    send: Vec<Exit>,
    receive: Vec<Exit>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Exit {
    name: String,
    userdata: String,
}

impl Exit {
    fn defined(self) -> Option<ExitDefinition> {
        let name = self.name.trim().to_owned();
        (!name.is_empty()).then_some(ExitDefinition { name, user_data: self.userdata })
    }
}

/// Otherwise a member in the wrong letter case would be passed over, and a channel could lose its TLS.
fn with_lower_case_names(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_lower_case_names).collect(),
        Value::Object(members) => {
            let present = members.into_iter().filter(|(_, value)| !value.is_null());
            present.map(|(name, value)| (name.to_ascii_lowercase(), with_lower_case_names(value))).collect()
        }
        other => other,
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<ChannelDefinition>, String> {
    let table = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
        .map_err(|error| format!("it is neither a binary table nor JSON: {error}"))?;
    let table = with_lower_case_names(table);
    let channels = table["channel"].as_array().ok_or(r#"it has no list of channels; write {"channel": [...]}"#)?;
    let is_for_clients = |channel: &Value| {
        channel["type"].as_str().is_none_or(|kind| kind.trim().eq_ignore_ascii_case("clientConnection"))
    };
    (channels.iter().zip(1..).filter(|(channel, _)| is_for_clients(channel)))
        .map(|(channel, number)| define(channel).map_err(|why| format!("channel {number}: {why}")))
        .collect()
}

fn define(channel: &Value) -> Result<ChannelDefinition, String> {
    let Channel { name, clientconnection, connectionmanagement, transmissionsecurity, exits } =
        serde_path_to_error::deserialize(channel).map_err(|error| error.to_string())?;
    let endpoints = clientconnection.connection.iter().filter(|endpoint| !endpoint.host.trim().is_empty());
    Ok(ChannelDefinition {
        name: name.trim().to_owned(),
        queue_manager: clientconnection.queuemanager.trim().to_owned(),
        addresses: endpoints
            .map(|Endpoint { host, port }| address(host, port.map_or(DEFAULT_PORT, u16::from)))
            .collect::<Result<_, _>>()?,
        weight: connectionmanagement.clientweight,
        has_affinity: !connectionmanagement.affinity.trim().eq_ignore_ascii_case("none"),
        reconnect: match connectionmanagement.defaultreconnect.trim().to_ascii_lowercase().as_str() {
            "yes" => Reconnect::Yes,
            "qmgr" | "queuemanager" => Reconnect::QueueManager,
            "disabled" => Reconnect::Disabled,
            _ => Reconnect::No,
        },
        cipher_spec: transmissionsecurity.cipherspecification.trim().to_owned(),
        peer_name: transmissionsecurity.certificatepeername.trim().to_owned(),
        certificate_label: transmissionsecurity.certificatelabel.trim().to_owned(),
        security_exit: exits.security.defined(),
        send_exits: exits.send.into_iter().filter_map(Exit::defined).collect(),
        receive_exits: exits.receive.into_iter().filter_map(Exit::defined).collect(),
    })
}
