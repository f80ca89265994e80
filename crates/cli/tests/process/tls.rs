//! Our client and commands through TLS, and the `openssl` command as a peer.

use std::fs;
use std::path::Path;
use std::process::Command;

use client::{ConnectOptions, GetOptions, Message, OpenOptions, PutOptions, TlsOptions};

use crate::harness::{QUEUE, Server, finish, quaymaster, wait_until};

pub fn make_certificates(folder: &Path) {
    finish(Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/make-certificates")).arg(folder), "").ok();
}

pub fn start(channel_attributes: &str, arguments: &[&str]) -> (Server, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    make_certificates(folder.path());
    let script = format!(
        "ALTER QMGR SSLKEYR('{}/repository') CERTLABL('qm')
        ALTER CHANNEL(DEV.APP.SVRCONN) CHLTYPE(SVRCONN) SSLCIPH(ANY) {channel_attributes}
        REFRESH SECURITY TYPE(SSL)",
        folder.path().display()
    );
    let path = folder.path().join("tls.mqsc");
    fs::write(&path, script).unwrap();
    let arguments = [&["--mqsc", path.to_str().unwrap()], arguments].concat();
    (Server::start_in(&folder.path().join("data"), &arguments), folder)
}

#[test]
fn the_commands_check_the_certificate_and_the_host() {
    let (server, folder) = start("SSLCAUTH(REQUIRED)", &[]);
    let run = |line: &str| {
        let mut command = server.command(&line.split(' ').collect::<Vec<_>>());
        finish(command.current_dir(&folder).env("QUAYMASTER_KEY_PASSWORD", "key-secret"), "hello")
    };
    let put = |flags: &str| run(format!("put {QUEUE} {flags}").trim());
    let mutual = "--tls-trust ca.crt --tls-keys app1.p12";
    put(mutual).ok();
    assert_eq!(run(&format!("browse {QUEUE} {mutual} --tls-host localhost")).ok(), "hello\n");
    assert_eq!(run(&format!("get {QUEUE} {mutual} --tls-peer CN=qm --tls-cipher ANY_TLS12")).ok(), "hello\n");

    put("").fails(1, &["2393", "the same CipherSpec"]);
    put("--tls").fails(1, &["2393", "'CN=ca'", "add its root authority's certificate"]);
    put("--tls-trust ca.crt").fails(1, &["2393", "requires a certificate"]);
    put("--tls-trust ca.crt --tls-keys stranger.p12").fails(1, &["2393", "unknown ca"]);
    put("--tls-trust absent").fails(1, &["2381", "does not exist"]);
    put(&format!("{mutual} --tls-host elsewhere.test")).fails(1, &["2393", "not for 'elsewhere.test'"]);
    put(&format!("{mutual} --tls-peer CN=other")).fails(1, &["2398", "CN=qm,O=Example"]);
    put(&format!("{mutual} --tls-cipher RC4_MD5_US")).fails(1, &["2400", "give ANY_TLS12_OR_HIGHER"]);
    finish(&mut quaymaster(&["put", QUEUE, "--local", "QM1", "--tls"]), "").fails(2, &["cannot be used with"]);

    let why = || finish(quaymaster(&["why", "--data"]).arg(&server.data), "").ok();
    for words in ["it offered no TLS", "it offered no certificate", "'CN=stranger', issued by 'CN=other-ca'"] {
        wait_until(|| why().contains(words));
    }
}

#[test]
fn a_refresh_that_fails_changes_nothing_and_one_that_withdraws_trust_ends_connections() {
    let (server, folder) = start("SSLCAUTH(OPTIONAL)", &[]);
    let path = |name| folder.path().join(name);
    fs::copy(path("other-ca.crt"), path("repository/other-ca.crt")).unwrap();
    let anonymous = TlsOptions::new().trust(path("ca.crt"));
    let stranger = server.options().tls(anonymous.clone().keys(path("stranger.p12")).key_password("key-secret"));
    assert_eq!(stranger.connect().unwrap_err().reason(), 2393);
    server.mqsc("REFRESH SECURITY TYPE(SSL)").ok();
    let (mut certified, mut other) = (stranger.connect().unwrap(), server.options().tls(anonymous).connect().unwrap());

    fs::write(path("repository/other-ca.crt"), "half").unwrap();
    server.mqsc("REFRESH SECURITY TYPE(SSL)").fails(10, &["other-ca.crt", "not PEM"]);
    stranger.connect().unwrap();
    certified.commit().unwrap();

    fs::remove_file(path("repository/other-ca.crt")).unwrap();
    server.mqsc("REFRESH SECURITY TYPE(SSL)").ok();
    wait_until(|| certified.commit().is_err());
    assert_eq!(stranger.connect().unwrap_err().reason(), 2393);
    let queue = other.open(QUEUE, &OpenOptions::new().put().get()).unwrap();
    let text = "0123456789".repeat(400_000);
    other.put(&queue, &Message::text(&text), &PutOptions::new()).unwrap();
    assert!(other.get(&queue, &GetOptions::new()).unwrap().unwrap().data() == text.as_bytes());
    assert!(!format!("{stranger:?}{}", server.log()).contains("key-secret"));
}

#[test]
fn queue_managers_check_each_other() {
    let (receiver, folder) = start("", &[]);
    let (sender, keys) = (Server::start_in(&folder.path().join("a"), &["--name", "QMA"]), folder.path().display());
    let address = receiver.address.replace(':', "(") + ")";
    receiver.mqsc("DEFINE CHANNEL(TO.QM1) CHLTYPE(RCVR) SSLCIPH(ANY_TLS13) SSLPEER('CN=app1') CERTLABL('qm-ec')").ok();
    fs::create_dir(folder.path().join("own")).unwrap();
    for name in ["ca.crt", "app1.p12", "app2.p12"] {
        fs::copy(folder.path().join(name), folder.path().join("own").join(name)).unwrap();
    }
    let script = format!(
        "ALTER QMGR SSLKEYR('{keys}/own') KEYRPWD('key-secret') CERTLABL('app2')
        DEFINE QLOCAL(QM1) USAGE(XMITQ)
        DEFINE QREMOTE(FAR) RNAME({QUEUE}) RQMNAME(QM1)
        DEFINE CHANNEL(TO.QM1) CHLTYPE(SDR) XMITQ(QM1) CONNAME('{address}')"
    );
    sender.mqsc(&script).ok();
    let ping = |change| sender.mqsc(&format!("ALTER CHANNEL(TO.QM1) CHLTYPE(SDR) {change}\nPING CHANNEL(TO.QM1)"));
    for (change, logged) in [
        ("SSLCIPH(' ')", "it offered no TLS"),
        ("SSLCIPH(ANY_TLS12)", "requires SSLCIPH(ANY_TLS13)"),
        ("SSLCIPH(ANY)", "CN=app2,OU=sales"),
    ] {
        ping(change).fails(10, &["TLS"]);
        assert!(receiver.log().contains(logged), "{}", receiver.log());
    }
    ping("CERTLABL('app1') SSLPEER('CN=qm')").fails(10, &["CN=qm-ec,O=Example', and SSLPEER requires 'CN=qm'"]);
    ping("SSLPEER('CN=qm-ec')").ok();

    sender.mqsc("START CHANNEL(TO.QM1)").ok();
    let lines = format!("{}\n", "x".repeat(100_000)).repeat(20);
    finish(&mut sender.command(&["put", "FAR"]), &lines).ok();
    wait_until(|| receiver.mqsc(&format!("DISPLAY QLOCAL({QUEUE}) CURDEPTH")).out.contains("CURDEPTH(20)"));
    for (server, peer) in [(&sender, "CN=qm-ec,"), (&receiver, "CN=app1,")] {
        let status = server.mqsc("DISPLAY CHSTATUS(TO.QM1) ALL").ok();
        assert!(status.contains("SECPROT(TLSV13)") && status.contains(peer), "{status}");
    }
}

#[test]
fn what_is_not_enforced_is_refused() {
    let server = Server::start();
    for attribute in ["SSLFIPS(YES)", "SSLCRLNL(A)", "SUITEB(128_BIT)", "SSLRKEYC(1)", "CERTVPOL(NONE)", "SSLCRYP('x')"]
    {
        server.mqsc(&format!("ALTER QMGR {attribute}")).fails(10, &["ignoring it would be unsafe"]);
    }
    server.mqsc("ALTER QMGR SSLFIPS(NO) SSLCRLNL(' ') SUITEB(NONE) SSLRKEYC(0) CERTVPOL(ANY) SSLCRYP(' ')").ok();
    let define = |attribute| server.mqsc(&format!("DEFINE CHANNEL(A) CHLTYPE(SVRCONN) {attribute}"));
    define("SSLCIPH(SSL_RSA_WITH_AES_128_CBC_SHA256)").fails(10, &["give TLS_RSA_WITH_AES_128_CBC_SHA256"]);
    define("SSLPEER('nonsense')").fails(10, &["SSLPEER"]);
    let local = ConnectOptions::local(server.data.join("mqi.sock")).tls(TlsOptions::new());
    assert_eq!(local.connect().unwrap_err().reason(), 2396);
}

#[test]
fn openssl_gets_what_the_jdk_lacks_and_nothing_older_than_tls_1_2() {
    let (server, folder) = start("SSLCAUTH(OPTIONAL)", &["--https", "127.0.0.1:0"]);
    let call = |address: &str, flags: &str, input: &str| {
        let mut command = Command::new("openssl");
        command.args(["s_client", "-CAfile", "ca.crt", "-verify_return_error", "-connect", address]);
        finish(command.args(flags.split(' ')).current_dir(&folder), input)
    };
    let agreed = call(&server.address, "-ciphersuites TLS_AES_128_CCM_SHA256", "").ok();
    assert!(agreed.contains("Cipher is TLS_AES_128_CCM_SHA256"), "{agreed}");
    call(&server.address, "-tls1_1 -cipher AES128-SHA:@SECLEVEL=0", "").fails(1, &["alert protocol version"]);
    assert!(server.log().contains("it offered TLS 1.1 with unsupported suite 0x002f"), "{}", server.log());

    let log = server.log();
    let address = log.split("Started web server on https://").nth(1).unwrap().lines().next().unwrap();
    let request = "GET /ibm/api/docs HTTP/1.0\r\n\r\n";
    assert!(call(address, "-quiet", request).ok().starts_with("HTTP/1.0 200"));
    let mut plain = std::net::TcpStream::connect(address).unwrap();
    std::io::Write::write_all(&mut plain, request.as_bytes()).unwrap();
    assert!(std::io::read_to_string(plain).unwrap().contains("This port requires TLS."));
}
