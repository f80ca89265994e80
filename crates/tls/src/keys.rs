//! A key repository in memory: labelled keys, each with its certificate, and the certificates that are trusted.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use openssl::asn1::Asn1Time;
use openssl::bn::{BigNum, MsbOption};
use openssl::ec::{EcGroup, EcKey};
use openssl::hash::MessageDigest;
use openssl::nid::Nid;
use openssl::pkey::{Id, PKey, Private};
use openssl::ssl::{SslContext, SslMethod, SslMode, SslOptions, SslSessionCacheMode};
use openssl::x509::extension::SubjectAlternativeName;
use openssl::x509::{X509, X509Name};

use crate::Error;
use crate::certificate::distinguished_name;
use crate::files::{self, Contents};

/// A longer list of authorities would pass the 32 KiB that Java allows a handshake message.
const MAX_NAMED_AUTHORITIES: usize = 100;

const ALLOW_CLIENT_RENEGOTIATION: SslOptions = SslOptions::from_bits_retain(1 << 8);

pub(crate) struct Identity {
    pub label: String,
    pub key: PKey<Private>,
    pub certificate: X509,
}

impl Identity {
    pub fn has_expired(&self) -> bool {
        Asn1Time::days_from_now(0).is_ok_and(|now| self.certificate.not_after() <= now)
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.key.id() {
            Id::RSA => "RSA",
            Id::EC => "ECDSA",
            _ => "neither RSA nor ECDSA",
        };
        let (subject, end) = (distinguished_name(self.certificate.subject_name()), self.certificate.not_after());
        let validity = if self.has_expired() { "EXPIRED on" } else { "valid until" };
        write!(f, "'{}' ({subject}; {kind}; {validity} {end})", self.label.escape_debug())
    }
}

pub struct Keys {
    identities: Vec<Identity>,
    /// Every certificate that was read, by its encoding.
    trusted: BTreeMap<Vec<u8>, X509>,
    pub(crate) context: SslContext,
}

/// A key may have been certified more than once, so the certificate nearest to it is taken.
fn find_certificate<'a>(key: &PKey<Private>, home: &Contents, files: &'a [Contents]) -> Option<&'a X509> {
    let distance = |file: &&Contents| {
        let (here, there) = (&home.path, &file.path);
        (here != there, here.parent() != there.parent(), here.file_stem() != there.file_stem())
    };
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(distance);
    let fits = |certificate: &&X509| certificate.public_key().is_ok_and(|public| public.public_eq(key));
    files.into_iter().flat_map(|file| &file.certificates).find(fits)
}

impl Keys {
    /// Every certificate in the `repositories` is trusted, as in IBM MQ.
    pub fn read(repositories: &[&Path], password: &str, trusts_system: bool) -> Result<Keys, Error> {
        let mut files = Vec::new();
        for repository in repositories {
            let found = files::read(repository, password)?;
            if found.iter().all(|file| file.certificates.is_empty()) {
                return Err(Error(format!("{repository:?} holds no certificate in PEM, PKCS#12 or DER")));
            }
            files.extend(found);
        }
        let mut identities = Vec::new();
        for (file, (label, key)) in files.iter().flat_map(|file| file.keys.iter().map(move |key| (file, key))) {
            let alone = || Error(format!("no certificate matches the key in {:?}; put one beside it", file.path));
            let certificate = find_certificate(key, file, &files).ok_or_else(alone)?.clone();
            identities.push(Identity { label: label.clone(), key: key.clone(), certificate });
        }
        Keys::new(identities, files.into_iter().flat_map(|file| file.certificates).collect(), trusts_system)
    }

    /// A new key for `localhost`, which nobody has reason to trust.
    pub fn self_signed() -> Result<Keys, Error> {
        let key = PKey::from_ec_key(EcKey::generate(&*EcGroup::from_curve_name(Nid::X9_62_PRIME256V1)?)?)?;
        let (mut name, mut serial, mut builder) = (X509Name::builder()?, BigNum::new()?, X509::builder()?);
        name.append_entry_by_nid(Nid::COMMONNAME, "localhost")?;
        serial.rand(127, MsbOption::ONE, false)?;
        let name = name.build();
        builder.set_version(2)?;
        builder.set_serial_number(&*serial.to_asn1_integer()?)?;
        builder.set_subject_name(&name)?;
        builder.set_issuer_name(&name)?;
        builder.set_not_before(&*Asn1Time::days_from_now(0)?)?;
        builder.set_not_after(&*Asn1Time::days_from_now(3650)?)?;
        builder.set_pubkey(&key)?;
        let hosts = SubjectAlternativeName::new().dns("localhost").build(&builder.x509v3_context(None, None))?;
        builder.append_extension(hosts)?;
        builder.sign(&key, MessageDigest::sha256())?;
        let identity = Identity { label: "self-signed".to_owned(), key, certificate: builder.build() };
        Keys::new(vec![identity], Vec::new(), false)
    }

    fn new(identities: Vec<Identity>, certificates: Vec<X509>, trusts_system: bool) -> Result<Keys, Error> {
        let trusted = certificates.into_iter().map(|certificate| Ok((certificate.to_der()?, certificate)));
        let trusted = trusted.collect::<Result<BTreeMap<_, _>, Error>>()?;
        let mut builder = SslContext::builder(SslMethod::tls())?;
        // No session is resumed, so every connection is judged by the certificates that are trusted now.
        builder.set_session_cache_mode(SslSessionCacheMode::OFF);
        builder.set_num_tickets(0)?;
        builder.set_options(SslOptions::NO_TICKET | SslOptions::NO_COMPRESSION | SslOptions::CIPHER_SERVER_PREFERENCE);
        // A client with a key reset count renegotiates under TLS 1.2. Its first certificate stays its identity.
        builder.set_options(ALLOW_CLIENT_RENEGOTIATION);
        builder.set_mode(SslMode::RELEASE_BUFFERS | SslMode::ACCEPT_MOVING_WRITE_BUFFER);
        if trusts_system {
            builder.set_default_verify_paths()?;
        }
        for certificate in trusted.values() {
            // OpenSSL also completes our own chain from this store.
            builder.cert_store_mut().add_cert(certificate.clone())?;
            if trusted.len() <= MAX_NAMED_AUTHORITIES {
                builder.add_client_ca(certificate)?;
            }
        }
        Ok(Keys { identities, trusted, context: builder.build() })
    }

    /// In the order of their files' paths.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.identities.iter().map(|identity| identity.label.as_str())
    }

    /// The subject of the certificate that goes with a key.
    pub fn subject(&self, label: &str) -> Result<Option<String>, Error> {
        Ok(self.identity(label)?.map(|identity| crate::certificate::describe(&identity.certificate).subject))
    }

    /// In DER, for a library that makes its own connections.
    pub fn trusted(&self) -> impl Iterator<Item = &Vec<u8>> {
        self.trusted.keys()
    }

    /// A certificate and its key in PEM, for such a library.
    pub fn export(&self, label: &str) -> Result<Option<[Vec<u8>; 2]>, Error> {
        let export = |found: &Identity| Ok([found.certificate.to_pem()?, found.key.private_key_to_pem_pkcs8()?]);
        self.identity(label)?.map(export).transpose()
    }

    /// Whether nothing that `earlier` trusted has been removed.
    pub fn trusts_all_of(&self, earlier: &Keys) -> bool {
        earlier.trusted.keys().all(|certificate| self.trusted.contains_key(certificate))
    }

    /// A blank label means the only key, or none if there is none. Java's tools change labels' letter case.
    pub(crate) fn identity(&self, label: &str) -> Result<Option<&Identity>, Error> {
        let is_wanted = |identity: &&Identity| label.is_empty() || identity.label.eq_ignore_ascii_case(label);
        let (labels, shown) = (self.labels().collect::<Vec<_>>(), label.escape_debug());
        let is_only_certificate =
            || self.trusted.values().filter_map(|other| other.alias()).any(|alias| alias == label.as_bytes());
        let why = match self.identities.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            [identity] => return Ok(Some(identity)),
            [] if label.is_empty() => return Ok(None),
            [] if is_only_certificate() => format!(
                "'{shown}' has a certificate but no key that could be read, since a PKCS#12 file gives only its \
                 first; `openssl pkcs12 -in FILE.p12 -out FILE.pem` makes a file that gives them all"
            ),
            [] => format!("no key has the label '{shown}'; the labels are {labels:?}"),
            _ if label.is_empty() => format!("there are several keys; choose a certificate label from {labels:?}"),
            _ => format!("several keys have the label '{shown}'; remove or rename all but one"),
        };
        Err(Error(why))
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} trusted certificates", self.trusted.len())?;
        self.identities.iter().try_for_each(|identity| write!(f, ", key {identity}"))
    }
}
