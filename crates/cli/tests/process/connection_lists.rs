//! Finding a queue manager among several addresses, of which some are closed or silent.

use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use client::{ChannelDefinition, Locator, TlsOptions};
use rustix::process::Signal;

use crate::harness::{QUEUE, Server, finish, own_host, quaymaster, run_command, wait_until};

/// Connections to it complete, and are never read, like those to a stopped process.
fn mute() -> TcpListener {
    TcpListener::bind("127.0.0.1:0").unwrap()
}

/// Its backlog is full, so the system drops what is sent to it, like a machine that is off.
fn black_hole() -> (TcpListener, TcpStream) {
    let listener = mute();
    rustix::net::listen(&listener, 0).unwrap();
    let filler = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    (listener, filler)
}

fn locator(list: &str) -> Locator {
    Locator::channel(ChannelDefinition::new("DEV.APP.SVRCONN", list).unwrap())
}

#[test]
fn a_silent_address_does_not_hold_up_the_next() {
    let (plain, (secure, keys)) = (&Server::start(), crate::tls::start("SSLCAUTH(OPTIONAL)", &[]));
    let tls = TlsOptions::new().trust(keys.path().join("ca.crt")).host_name("localhost");
    let (mute, (black_hole, _filler), started) = (mute(), black_hole(), Instant::now());
    plain.mqsc("DEFINE QLOCAL(OUT) USAGE(XMITQ)").ok();
    secure.mqsc("DEFINE CHANNEL(OUT) CHLTYPE(RCVR)").ok();
    thread::scope(|scope| {
        for silent in [&mute, &black_hole].map(|listener| listener.local_addr().unwrap()) {
            let before = move |server: &Server| format!("{silent},{}", server.address);
            let secured = locator(&before(&secure)).tls(tls.clone()).require_tls();
            scope.spawn(move || secured.connect(|options| options).unwrap());
            scope.spawn(move || finish(&mut quaymaster(&["put", QUEUE, "--connect", &before(plain)]), "found").ok());
            scope.spawn(move || {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
                runtime.block_on(locator(&before(plain)).connect_async(|options| options)).unwrap();
            });
        }
        let list = format!("{},{}", black_hole.local_addr().unwrap(), secure.address);
        plain.mqsc(&format!("DEFINE CHANNEL(OUT) CHLTYPE(SDR) XMITQ(OUT) CONNAME('{list}')\nPING CHANNEL(OUT)")).ok();
    });
    assert_eq!(plain.read(&["get", QUEUE]), "found\nfound\n");
    assert!(started.elapsed() < Duration::from_secs(20), "an address was given the time that a lone one gets");
}

#[test]
fn a_wrong_password_is_not_hidden_by_the_closed_ports_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_with(folder.path(), run_command(folder.path(), &[]).env("MQ_APP_PASSWORD", "right"));
    let locator = locator(&format!("{}(1),{},{}(1)", own_host(), server.address, own_host()));
    assert_eq!(locator.connect(|options| options.credentials("app", "wrong")).unwrap_err().reason(), 2035);
    locator.connect(|options| options.credentials("app", "right")).unwrap();
}

#[test]
fn a_batch_in_doubt_is_settled_at_another_address_without_waiting_for_a_retry() {
    let folder = tempfile::tempdir().unwrap();
    let addresses = [own_host(), own_host()].map(|host| format!("{host}:21414"));
    let start_at = |address: &str, name| {
        let data = folder.path().join(name);
        let mut command = quaymaster(&["run", "--dev", "--name", "QMB", "--listen", address, "--data"]);
        Server::start_with(&data, command.arg(&data))
    };
    let (sender, first) = (Server::start(), start_at(&addresses[0], "first"));
    first.mqsc("DEFINE CHANNEL(OUT) CHLTYPE(RCVR)").ok();
    let script = format!(
        "DEFINE QLOCAL(QMB) USAGE(XMITQ)
         DEFINE QREMOTE(FAR) RNAME({QUEUE}) RQMNAME(QMB) DEFPSIST(YES)
         DEFINE CHANNEL(OUT) CHLTYPE(SDR) XMITQ(QMB) CONNAME('{}') SHORTTMR(3600)
         START CHANNEL(OUT)",
        addresses.join(",")
    );
    sender.mqsc(&script).ok();
    let shows = |phrase| wait_until(|| sender.mqsc("DISPLAY CHSTATUS(OUT) ALL").out.contains(phrase));
    sender.put("FAR", "before").ok();
    shows("LSTSEQNO(1)");
    first.process.signal(Signal::STOP);
    sender.put("FAR", "in doubt").ok();
    shows("INDOUBT(YES)");
    finish(Command::new("cp").args(["-r", "first", "second"]).current_dir(&folder), "").ok();
    let second = start_at(&addresses[1], "second");
    drop(first);
    shows("LSTSEQNO(2)");
    assert_eq!(second.read(&["get", QUEUE]), "before\nin doubt\n");
}

#[test]
fn a_channel_keeps_trying_closed_ports_for_as_long_as_an_election_takes() {
    let (sender, [first, second]) = (Server::start(), [own_host(), own_host()]);
    let script = format!(
        "DEFINE QLOCAL(QMB) USAGE(XMITQ)
         DEFINE CHANNEL(OUT) CHLTYPE(SDR) XMITQ(QMB) CONNAME('{first}(21414),{second}(21414)') SHORTTMR(3600)
         START CHANNEL(OUT)"
    );
    sender.mqsc(&script).ok();
    thread::sleep(Duration::from_millis(100));
    let elected = TcpListener::bind((second, 21414)).unwrap();
    elected.set_nonblocking(true).unwrap();
    wait_until(|| elected.accept().is_ok());
}
