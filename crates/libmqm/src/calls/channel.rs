//! A channel and its TLS, as MQCD and MQSCO describe them.

use std::env;
use std::ffi::c_void;

use client::{ChannelDefinition, ExitDefinition, Reconnect, TlsOptions};
use mqi::connection_name::TCP;
use mqi::{Reason, Refusal};

use crate::memory::{Given, trimmed};
use crate::outcome::{refusal_of, require};
use crate::structures::{Mqcd, Mqsco};

const MAX_EXITS: i32 = 64;
/// `MQ_SUITE_B_NONE`
const NO_SUITE_B: i32 = 1;
/// `MQ_CERT_VAL_POLICY_NONE`
const NO_VALIDATION: i32 = 2;

/// Text that a structure holds by a pointer or an offset, and a length.
pub fn text_in<T>(
    given: &Given<T>,
    pointer: *mut c_void,
    offset: i32,
    length: i32,
    invalid: Reason,
) -> Result<String, Refusal> {
    let bytes = given.follow(pointer, offset).read_string(length, invalid, invalid)?;
    let text = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
    String::from_utf8(text.to_vec()).map_err(|_| invalid.because("a name, a password or a URL is not in UTF-8"))
}

fn exit(name: &[u8], user_data: &[u8]) -> Option<ExitDefinition> {
    let mut exit = ExitDefinition::default();
    (exit.name, exit.user_data) = (trimmed(name), trimmed(user_data));
    (!exit.name.is_empty()).then_some(exit)
}

/// A list of exits takes the place of the single one.
fn exits(
    given: &Given<Mqcd>,
    single: Option<ExitDefinition>,
    (count, names, data): (i32, *mut c_void, *mut c_void),
) -> Result<Vec<ExitDefinition>, Refusal> {
    if count == 0 {
        return Ok(single.into_iter().collect());
    }
    let (name_bytes, data_bytes) = (given.exit_name_length, given.exit_data_length);
    let is_valid = (0..=MAX_EXITS).contains(&count) && !names.is_null() && name_bytes > 0 && data_bytes >= 0;
    require(is_valid, Reason::CD_ERROR, "a list has up to 64 exits, with a pointer to their names")?;
    let item = |list, width: i32, index: i32| {
        given.follow(list, 0).at(index as usize * width as usize).read_field(width as usize)
    };
    Ok((0..count).filter_map(|index| exit(&item(names, name_bytes, index), &item(data, data_bytes, index))).collect())
}

pub fn definition(given: &Given<Mqcd>) -> Result<ChannelDefinition, Refusal> {
    require(given.transport_type == TCP, Reason::CD_ERROR, "the only TransportType is MQXPT_TCP")?;
    require(given.quantum_safe_required <= 0, Reason::CD_ERROR, "quantum-safe key exchange cannot be required")?;
    let names = if given.version == 1 { &given.short_connection_name[..] } else { &given.connection_name };
    let mut channel = ChannelDefinition::new(&trimmed(&given.channel_name), &trimmed(names)).map_err(refusal_of)?;
    channel.cipher_spec = trimmed(&given.ssl_cipher_spec);
    channel.peer_name =
        text_in(given, given.ssl_peer_name_ptr, 0, given.ssl_peer_name_length, Reason::CD_ERROR)?.trim().into();
    channel.certificate_label = trimmed(&given.certificate_label);
    channel.reconnect = Reconnect::of_number(given.def_reconnect);
    channel.security_exit = exit(&given.security_exit, &given.security_user_data);
    let list = (given.send_exits_defined, given.send_exit_ptr, given.send_user_data_ptr);
    channel.send_exits = exits(given, exit(&given.send_exit, &given.send_user_data), list)?;
    let list = (given.receive_exits_defined, given.receive_exit_ptr, given.receive_user_data_ptr);
    channel.receive_exits = exits(given, exit(&given.receive_exit, &given.receive_user_data), list)?;
    Ok(channel)
}

/// What an application asks of TLS must never be passed over.
fn check_enforceable(given: &Mqsco) -> Result<(), Refusal> {
    let wants_suite_b = given.encryption_policy_suite_b.iter().any(|policy| *policy > NO_SUITE_B);
    let wishes = [
        (!trimmed(&given.crypto_hardware).is_empty(), Reason::CRYPTO_HARDWARE_ERROR, "CryptoHardware"),
        (given.auth_info_rec_count != 0, Reason::AUTH_INFO_REC_ERROR, "checking for revocation"),
        (given.fips_required != 0, Reason::SSL_INITIALIZATION_ERROR, "FipsRequired"),
        (wants_suite_b, Reason::SUITE_B_ERROR, "Suite B"),
        (given.certificate_val_policy == NO_VALIDATION, Reason::CERT_VAL_POLICY_ERROR, "trusting any certificate"),
    ];
    match wishes.into_iter().find(|(is_asked, ..)| *is_asked) {
        Some((_, reason, wish)) => Err(reason.because(format!("{wish} is not supported; leave it out of the MQSCO"))),
        None => Ok(()),
    }
}

pub fn tls(given: Option<Given<Mqsco>>) -> Result<TlsOptions, Refusal> {
    let (mut repository, mut password, mut label) = Default::default();
    if let Some(given) = given {
        check_enforceable(&given)?;
        (repository, label) = (trimmed(&given.key_repository), trimmed(&given.certificate_label));
        let (pointer, offset) = (given.key_repo_password_ptr, given.key_repo_password_offset);
        password = text_in(&given, pointer, offset, given.key_repo_password_length, Reason::SCO_ERROR)?;
    }
    let or_variable = |text: String, name| if text.is_empty() { env::var(name).unwrap_or_default() } else { text };
    let tls = TlsOptions::new().key_password(or_variable(password, "MQKEYRPWD"));
    let tls = tls.certificate_label(or_variable(label, "MQCERTLABL"));
    let repository = or_variable(repository, "MQSSLKEYR");
    Ok(if repository.is_empty() { tls } else { tls.key_repository(repository) })
}
