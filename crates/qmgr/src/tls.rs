//! What channels ask of TLS. The host shakes hands and holds the keys; the core judges what was agreed.

use model::{Channel, Done, Family, ObjectType, Patch, Value};
use mqi::call::ChannelStart;
use mqi::pcf::Parameter;
use mqi::tls::{CipherSpec, Session};
use mqi::{ChannelName, ObjectName, Reason, Refusal};

use crate::admin::host_of;
use crate::events::Category;
use crate::{AdminTicket, Order, QueueManager};

/// Of the status attributes SSLPEER and SSLCERTI.
const SHOWN_NAME_BYTES: usize = 256;

/// SSLKEYR and KEYRPWD.
#[derive(Clone, PartialEq, Eq)]
pub struct KeyRepository {
    pub path: String,
    pub password: String,
}

/// What a handshake needs from the definitions.
pub struct TlsTerms {
    pub repository: KeyRepository,
    /// CERTLABL. If it is blank, the key with `usual_label` is meant, or else the only key.
    pub label: String,
    pub usual_label: String,
    /// Absent unless a channel with a valid SSLCIPH was named.
    pub cipher_spec: Option<CipherSpec>,
}

/// What the host tells the core.
#[derive(Debug)]
pub enum TlsReport {
    /// The answer to [`Order::ReadKeys`]: whether every certificate that was trusted still is, or why nothing changed.
    KeysRead(AdminTicket, Result<bool, String>),
    /// A channel could not start. Its name is blank if the peer had not given it.
    Failed { channel: ChannelName, address: String, reason: Reason },
}

fn judge(ChannelStart { name, tls, .. }: &ChannelStart, kind: ObjectType, channel: &Channel) -> Result<(), Refusal> {
    let required = channel.cipher_spec.escape_debug();
    let alter = format!("to allow it: ALTER CHANNEL('{name}') CHLTYPE({})", kind.keyword());
    let mismatch = |why: String| Err(Reason::SSL_INITIALIZATION_ERROR.because(why));
    let session = match (tls, channel.cipher_spec.is_empty()) {
        (None, true) => return Ok(()),
        (None, false) => {
            return mismatch(format!(
                "it offered no TLS, and the channel requires SSLCIPH({required}); give it that CipherSpec; \
                 {alter} SSLCIPH(' ')"
            ));
        }
        (Some(session), _) => session,
    };
    let (cipher, protocol) = (session.cipher.name, session.cipher.protocol);
    let offer = format!("it agreed {cipher} of {protocol}, and the channel");
    let remedy = format!("{alter} SSLCIPH({})", CipherSpec::Any);
    match channel.cipher_spec.parse::<CipherSpec>() {
        Ok(spec) if spec.allows(session.cipher) => {}
        Ok(_) => {
            return mismatch(format!("{offer} requires SSLCIPH({required}); give it that CipherSpec; {remedy}"));
        }
        Err(_) if channel.cipher_spec.is_empty() => return mismatch(format!("{offer} has no SSLCIPH; {remedy}")),
        Err(_) => return mismatch(format!("{offer} has SSLCIPH({required}), which is not supported; {remedy}")),
    }
    let label = &channel.certificate_label;
    if !label.is_empty() && !label.eq_ignore_ascii_case(&session.label) {
        return mismatch(format!(
            "its handshake did not name the channel by SNI, so it got certificate '{}' and the channel requires '{}'; \
             set its OutboundSNI to CHANNEL; {alter} CERTLABL(' ')",
            session.label.escape_debug(),
            label.escape_debug()
        ));
    }
    // MQSCA_REQUIRED
    if session.peer.is_none() && (channel.client_certificate == 0 || !channel.peer_name.is_empty()) {
        let (rule, change) = match channel.peer_name.is_empty() {
            true => ("SSLCAUTH(REQUIRED)", ""),
            false => ("SSLPEER", " SSLPEER(' ')"),
        };
        return Err(Reason::SSL_PEER_NAME_ERROR.because(format!(
            "it offered no certificate, and the channel's {rule} requires one; give it one whose authority is in \
             SSLKEYR; {alter} SSLCAUTH(OPTIONAL){change}"
        )));
    }
    session.check_peer(&channel.peer_name).map_err(|Refusal { reason, why }| {
        let subject = session.peer.as_ref().map_or("", |peer| &peer.subject);
        reason.because(format!("{why}; {alter} SSLPEER({})", model::quoted(subject)))
    })
}

/// Why a change to a channel cannot be made, if it cannot. AMQP's and clients' channels may name other CipherSpecs.
pub(crate) fn check_patch(kind: ObjectType, patch: &Patch) -> Result<(), (Reason, String)> {
    // MQRCCF_SSL_CIPHER_SPEC_ERROR and _PEER_NAME_ERROR
    let (bad_cipher_spec, bad_peer_name) = (Reason(4092), Reason(4093));
    if kind.family() != Family::Channel || matches!(kind, ObjectType::AmqpChannel | ObjectType::ClientConnectionChannel)
    {
        return Ok(());
    }
    patch.iter().try_for_each(|(attribute, value)| match (attribute.mqsc, value) {
        (_, Value::Text(text)) if text.trim().is_empty() => Ok(()),
        ("SSLCIPH", Value::Text(text)) => {
            text.parse::<CipherSpec>().map(drop).map_err(|error| (bad_cipher_spec, format!("SSLCIPH: {error}")))
        }
        ("SSLPEER", Value::Text(text)) => {
            mqi::peer_name::Pattern::parse(text).map(drop).map_err(|error| (bad_peer_name, format!("SSLPEER: {error}")))
        }
        _ => Ok(()),
    })
}

pub(crate) fn show(status: &mut model::ChannelStatus, session: Option<&Session>) {
    let Some(session) = session else { return };
    let shorten = |name: &str| {
        let fits = |(at, character): &(usize, char)| at + character.len_utf8() <= SHOWN_NAME_BYTES;
        name.char_indices().take_while(fits).map(|(_, character)| character).collect::<String>()
    };
    (status.security_protocol, status.cipher_spec) = (session.cipher.protocol as i32, session.cipher.name.to_owned());
    if let Some(peer) = &session.peer {
        (status.peer_name, status.issuer_name) = (shorten(&peer.full_name()), shorten(&peer.issuer));
    }
}

impl QueueManager {
    fn any_channel(&self, name: ChannelName) -> Option<(ObjectType, &Channel)> {
        let (_, object) = self.catalog.find(Family::Channel, ObjectName::from_bytes(name.padded()))?;
        Some((object.definition.object_type, object.definition.as_channel()?))
    }

    /// Whether what a peer agreed suits the channel that it names. One that is not defined asks for nothing.
    pub(crate) fn judge_tls(&self, start: &ChannelStart) -> Result<(), Refusal> {
        self.any_channel(start.name).map_or(Ok(()), |(kind, channel)| judge(start, kind, channel))
    }

    /// The same, with an event for a refusal.
    pub(crate) fn check_tls(&mut self, start: &ChannelStart) -> Result<(), Refusal> {
        self.judge_tls(start).map_err(|Refusal { reason, why }| {
            self.raise_tls_error(start.name, &start.address, reason);
            reason.because(format!("{} on channel {}: {why}", host_of(&start.address), start.name))
        })
    }

    /// For a handshake on this channel, or on one that is not yet known. An error is the cause and the remedy.
    pub fn tls_terms(&self, channel: Option<ChannelName>) -> Result<TlsTerms, String> {
        let (settings, defaults) = (self.catalog.settings(), model::QueueManager::default());
        // These are refused now, but an older data folder may hold them.
        let unenforced = [
            ("SSLCRLNL(' ')", settings.revocation_namelist == defaults.revocation_namelist),
            ("SSLCRYP(' ')", settings.cryptographic_hardware == defaults.cryptographic_hardware),
            ("SSLFIPS(NO)", settings.fips_required == defaults.fips_required),
            ("SSLRKEYC(0)", settings.key_reset_bytes == defaults.key_reset_bytes),
            ("SUITEB(NONE)", settings.suite_b == defaults.suite_b),
            ("CERTVPOL(ANY)", settings.certificate_policy == defaults.certificate_policy),
        ];
        if let Some((default, _)) = unenforced.iter().find(|(_, is_default)| !is_default) {
            return Err(format!("TLS is set to do what is not implemented; ALTER QMGR {default} does without it"));
        }
        let channel = channel.and_then(|name| self.any_channel(name)).map(|(_, channel)| channel);
        let usual_label = format!("ibmwebspheremq{}", self.config.name).to_ascii_lowercase();
        let own_label = channel.map(|channel| &channel.certificate_label).filter(|label| !label.is_empty());
        // Every dump of IBM MQ has the usual label, whether or not anyone chose it.
        let label = own_label.or(Some(&settings.certificate_label).filter(|label| **label != usual_label));
        let (path, password) = (settings.key_repository.clone(), settings.key_repository_password.clone());
        Ok(TlsTerms {
            repository: KeyRepository { path, password },
            label: label.cloned().unwrap_or_default(),
            usual_label,
            cipher_spec: channel.and_then(|channel| channel.cipher_spec.parse().ok()),
        })
    }

    /// Returns nothing if the response comes later.
    pub(crate) fn refresh_tls(&mut self, ticket: AdminTicket) -> Option<Done> {
        if self.catalog.settings().key_repository.is_empty() {
            return Some(Done::RefreshedSecurity);
        }
        self.effects.orders.push(Order::ReadKeys(ticket));
        None
    }

    pub(crate) fn tls_reported(&mut self, report: TlsReport) {
        match report {
            TlsReport::Failed { channel, address, reason } => self.raise_tls_error(channel, &address, reason),
            TlsReport::KeysRead(ticket, Ok(trusts_as_much)) => {
                if !trusts_as_much {
                    self.end_certified_connections();
                }
                self.respond(ticket, Ok(Done::RefreshedSecurity));
            }
            TlsReport::KeysRead(ticket, Err(why)) => {
                let failure = model::Failure::new(model::FailureKind::InvalidValue, Family::QueueManager, "", why);
                self.respond(ticket, Err(model::Failure { reason: Reason::KEY_REPOSITORY_ERROR, ..failure }));
            }
        }
    }

    /// Those that are still trusted can connect again.
    fn end_certified_connections(&mut self) {
        let is_certified = |session: &Option<std::sync::Arc<Session>>| session.iter().any(|tls| tls.peer.is_some());
        let certified = self.connections.iter().filter(|(_, connection)| is_certified(&connection.application.tls));
        let doors: std::collections::BTreeSet<_> = certified.map(|(id, _)| id.door).collect();
        if !doors.is_empty() {
            self.warn(format!(
                "a certificate is no longer trusted, so {} sockets whose peers showed one end",
                doors.len()
            ));
        }
        self.effects.orders.extend(doors.into_iter().map(Order::CloseDoor));
    }

    fn raise_tls_error(&mut self, channel: ChannelName, address: &str, reason: Reason) {
        const REASON_QUALIFIER: i32 = 1020;
        const CHANNEL_NAME: i32 = 3501;
        const CONNECTION_NAME: i32 = 3506;
        if !self.catalog.settings().tls_events {
            return;
        }
        // MQRQ_SSL_CIPHER_SPEC_ERROR, _CLIENT_AUTH_ERROR, _PEER_NAME_ERROR and _HANDSHAKE_ERROR
        let qualifier = match reason {
            Reason::SSL_INITIALIZATION_ERROR => 14,
            Reason::SSL_PEER_NAME_ERROR => 15,
            Reason::SSL_PEER_NAME_MISMATCH => 16,
            _ => 13,
        };
        let mut details = vec![Parameter::integer(REASON_QUALIFIER, qualifier)];
        details.extend((!channel.is_blank()).then(|| Parameter::field(CHANNEL_NAME, &channel)));
        details.push(Parameter::text(CONNECTION_NAME, host_of(address)));
        self.raise(Category::Channel, Reason::CHANNEL_SSL_ERROR, details);
    }
}
