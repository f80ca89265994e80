//! The container's entry point, run as a process under a root folder of its own.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use client::{ConnectOptions, OpenOptions};
use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Running, finish, wait_until};
use crate::installation::Installation;

const ENTRY_POINT: &str = "runmqserver --root . --listen 127.0.0.1:0 --http 127.0.0.1:0";

fn in_container(mq: &Installation, line: &str) -> Command {
    let mut command = mq.command(line);
    command.env("LICENSE", "accept").env("MQ_QMGR_NAME", "QM1");
    command
}

/// Waits for the line that test set-ups wait for, and returns the process and its address.
fn start(mq: &Installation, command: &mut Command) -> (Running, String) {
    let log = File::create(mq.path("log")).unwrap();
    let mut process = Running(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    wait_until(|| mq.read("log").contains("AMQ5806I") || process.0.try_wait().unwrap().is_some());
    let log = mq.read("log");
    let line = log.lines().find(|line| line.contains("Queue manager") && line.contains(" is listening on "));
    let address = line.and_then(|line| line.split_once(" is listening on ")?.1.split('"').next());
    (process, address.unwrap_or_else(|| panic!("{log}")).to_owned())
}

fn stop(mut process: Running) {
    kill_process(Pid::from_child(&process.0), Signal::TERM).unwrap();
    assert_eq!(process.0.wait().unwrap().code(), Some(0));
}

#[test]
fn scripts_and_secrets_are_in_force_once_the_lines_appear() {
    let mq = Installation::new();
    mq.write("etc/mqm/20-first.mqsc", "ALTER QL(DEV.QUEUE.1) DEFPSIST(YES)\r\nDEFINE QL(DEV.MINE)\r\n");
    mq.write("etc/mqm/30-second.mqsc", "ALTER QL(DEV.MINE) DESCR('second')");
    mq.write("etc/mqm/qm.ini", "");
    mq.write("run/secrets/mqAppPassword", "from-file\r\n");
    let probe = |name| finish(&mut in_container(&mq, name), "").code;
    assert_eq!((probe("chkmqready"), probe("chkmqhealthy")), (Some(1), Some(1)));

    for round in 1..=2 {
        let mut command = in_container(&mq, ENTRY_POINT);
        command.env("MQ_APP_PASSWORD", "from-variable").env("MQ_ADMIN_PASSWORD", "for-admin").env("MQ_CMDLEVEL", "930");
        let (process, address) = start(&mq, &mut command);
        let log_in =
            |user, password| ConnectOptions::new(&address, "DEV.APP.SVRCONN").credentials(user, password).connect();
        let mut connection = log_in("app", "from-file").unwrap();
        let queue = connection.open("DEV.MINE", &OpenOptions::new().inquire()).unwrap();
        assert_eq!(connection.inquire_text(&queue, 2013).unwrap(), "second");
        connection.disconnect().unwrap();
        assert_eq!(log_in("app", "from-variable").unwrap_err().reason(), 2035);
        assert_eq!((probe("chkmqready"), probe("chkmqhealthy"), probe("chkmqstarted")), (Some(0), Some(0), Some(0)));

        let mut put = mq.command(&format!("quaymaster put DEV.QUEUE.1 --connect {address} --user app"));
        finish(put.env("QUAYMASTER_PASSWORD", "from-file"), "m").ok();
        assert_eq!(mq.run("dmpmqmsg -i DEV.QUEUE.1 -f stdout").ok().matches("X 6D").count(), round);
        stop(process);
        let log = mq.read("log");
        for wanted in [
            "AMQ5026I: The listener",
            "Started queue manager",
            "Started web server",
            "MQ_CMDLEVEL has no effect",
            "qm.ini\" has no",
        ] {
            assert!(log.contains(wanted), "no {wanted} in {log}");
        }
        assert!(!log.contains("from-") && !log.contains("for-admin"), "{log}");
        assert_eq!(probe("chkmqready"), Some(1));
    }
}

#[test]
fn mounted_keys_put_tls_on_the_developer_channels() {
    let mq = Installation::new();
    crate::tls::make_certificates(&mq.path(""));
    for (from, to) in [
        ("qm.key", "keys/it's/tls.key"),
        ("qm.crt", "keys/it's/tls.crt"),
        ("qm-ec.key", "keys/later/tls.key"),
        ("qm-ec.crt", "keys/later/tls.crt"),
        ("ca.crt", "trust/0/tls.crt"),
    ] {
        mq.write(&format!("etc/mqm/pki/{to}"), mq.read(from));
    }
    let (_process, address) = start(&mq, in_container(&mq, ENTRY_POINT).env("MQ_APP_PASSWORD", "pass"));
    let plain = ConnectOptions::new(address, "DEV.APP.SVRCONN").credentials("app", "pass");
    assert_eq!(plain.connect().unwrap_err().reason(), 2393);
    let tls = client::TlsOptions::new().trust(mq.path("ca.crt")).peer_name("CN=qm");
    plain.tls(tls.keys(mq.path("app1.p12")).key_password("key-secret")).connect().unwrap();
}

#[test]
fn variables_choose_the_objects_the_name_and_the_log() {
    let mq = Installation::new();
    let mut command = mq.command(ENTRY_POINT);
    command.env("MQ_DEV", "false").env("MQ_ENABLE_EMBEDDED_WEB_SERVER", "0").env("MQ_LOGGING_CONSOLE_FORMAT", "json");
    let (process, address) = start(&mq, command.env("MQ_LOGGING_CONSOLE_EXCLUDE_ID", "AMQ5041I,AMQ5026I"));
    assert_eq!(ConnectOptions::new(address, "DEV.APP.SVRCONN").connect().unwrap_err().reason(), 2540);
    assert!(mq.run("chkmqready").ok().ends_with("STATUS(RUNNING)\n"));
    stop(process);
    for line in mq.read("log").lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let message = entry["message"].as_str().unwrap();
        assert!(!message.contains("AMQ5026I") && !message.contains("web server"), "{message}");
    }
}

#[test]
fn what_cannot_be_honoured_stops_the_start_before_any_line_announces_it() {
    let refused = |file: &str, content: &str, variable: (&str, &str), why: &str| {
        let mq = Installation::new();
        mq.write(file, content);
        let outcome = finish(in_container(&mq, ENTRY_POINT).env(variable.0, variable.1), "");
        outcome.fails(1, &[why]);
        assert!(!outcome.out.contains("AMQ5"), "{outcome:?}");
    };
    let none = ("LANG", "C");
    refused("etc/mqm/a.mqsc", "\nALTER QL(ABSENT) MAXDEPTH(1)", none, "a.mqsc, line 2");
    refused("etc/mqm/pki/keys/mine/tls.key", "", none, "tls.key\": it is not PEM");
    refused("run/secrets/mqAppPassword", "\n", none, "no password");
    refused("unused", "", ("MQ_MULTI_INSTANCE", "true"), "failover");
    refused("unused", "", ("MQ_NATIVE_HA", "true"), "no instance is named");
    refused("unused", "", ("MQ_DEV", "maybe"), "true or false");
}

#[test]
fn it_runs_as_any_user_id_and_then_as_another_in_the_same_group() {
    if !rustix::process::geteuid().is_root() {
        return eprintln!("skipped: only root can change its user id");
    }
    let mq = Installation::new();
    // The build folder may be closed to other users. This process must not write the copy: a child that another test
    // forks would inherit the descriptor, and the copy could not be run.
    let mut copy = Command::new("install");
    finish(copy.arg(env!("CARGO_BIN_EXE_quaymaster")).arg(mq.path("bin/copy")), "").ok();
    fs::create_dir(mq.path("home")).unwrap();
    let set_mode = |path, mode| fs::set_permissions(mq.path(path), Permissions::from_mode(mode)).unwrap();
    ["", "bin", "home"].into_iter().for_each(|path| set_mode(path, 0o755));
    let as_user = |user, line: &str| {
        let mut command = in_container(&mq, &format!("copy {line}"));
        command.uid(user).gid(54_000);
        command
    };
    finish(&mut as_user(54_321, ENTRY_POINT), "").fails(1, &["home as user id 54321"]);
    set_mode("home", 0o777);

    mq.write("etc/mqm/a.mqsc", "DEFINE QL(A) DEFPSIST(YES)");
    let (process, _) = start(&mq, &mut as_user(54_321, ENTRY_POINT));
    finish(&mut as_user(54_321, "put A --local QM1"), "kept").ok();
    finish(&mut as_user(54_322, "get A --local QM1"), "").fails(1, &["2035"]);
    finish(&mut as_user(54_322, "endmqm -i QM1"), "").fails(71, &["user id 54322"]);
    drop(process);
    let (process, _) = start(&mq, &mut as_user(54_322, ENTRY_POINT));
    assert_eq!(finish(&mut as_user(54_322, "get A --local QM1"), "").ok(), "kept\n");
    stop(process);
}
