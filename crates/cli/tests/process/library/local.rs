//! Connections by name, through shared memory.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use client::{ConnectOptions, GetOptions, Message, OpenOptions, PutOptions};
use nix::unistd::{Uid, User};
use rustix::process::{Pid, Signal, kill_process};

use super::child;
use crate::harness::{QUEUE, Running, Server, finish, quaymaster, wait_until};

/// What a child made of connecting to `name`, and of opening a queue.
fn report(name: &str) {
    let outcome = ConnectOptions::by_name(name).connect().and_then(|mut connection| {
        let queue = connection.open(QUEUE, &OpenOptions::new().put().get())?;
        connection.put(&queue, &Message::text(""), &PutOptions::new())?;
        Ok((connection.get(&queue, &GetOptions::new())?.unwrap().user(), connection))
    });
    match outcome {
        Ok((user, connection)) => println!("served by {} as {user}.", connection.queue_manager()),
        Err(error) => println!("{error}"),
    }
}

#[track_caller]
fn expect(home: &std::path::Path, part: &str, words: &str) {
    let printed = finish(child::command(home, part).env("USER", "mqm"), "").ok();
    assert!(printed.contains(words), "{printed}");
}

#[test]
fn a_name_alone_finds_the_queue_manager() {
    if let Some(name) = child::part() {
        return report(&name);
    }
    let scratch = tempfile::tempdir().unwrap();
    let home = scratch.path().join("deep".repeat(30));
    let server = Server::start_in(&home.join("A!B&C"), &["--name", "A.B/C"]);
    let user = User::from_uid(Uid::effective()).unwrap().map_or(Uid::effective().to_string(), |user| user.name);
    expect(&home, "A.B/C", &format!("served by A.B/C as {user:.12}."));
    expect(&home, "a.b/c", "2058 MQRC_Q_MGR_NAME_ERROR: there is none in");
    expect(&home, "no blanks", "2058");
    expect(&home, "", "the default queue manager: 2058");
    fs::write(home.join(".default"), "A.B/C\r\n").unwrap();
    expect(&home, "", "served by A.B/C");
    drop(server);
    expect(&home, "A.B/C", "2059 MQRC_Q_MGR_NOT_AVAILABLE");
}

#[test]
fn another_user_has_the_authority_of_its_own_name_and_groups() {
    if let Some(id) = child::part() {
        nix::unistd::setuid(Uid::from_raw(id.parse().unwrap())).unwrap();
        return report("QM1");
    }
    if !Uid::effective().is_root() {
        return eprintln!("skipped: only root can act as other users");
    }
    let home = tempfile::tempdir().unwrap();
    let (home, data) = (home.path(), home.path().join("QM1"));
    let server = Server::start_with(&data, quaymaster(&["run", "--listen", "127.0.0.1:0", "--data"]).arg(&data));
    let set_mode =
        |mode| [home, &data].map(|folder| fs::set_permissions(folder, Permissions::from_mode(mode)).unwrap());
    // User 1 is `daemon`, of group `daemon`, and 54321 has no account.
    set_mode(0o700);
    expect(home, "1", "is closed to this user");
    set_mode(0o711);
    expect(home, "1", "connect to queue manager QM1: 2035");
    wait_until(|| server.log().contains("of user 'daemon' at local"));

    server.mqsc("DEFINE QLOCAL(DEV.QUEUE.1)\nSET AUTHREC OBJTYPE(QMGR) GROUP('nobody') AUTHADD(CONNECT)").ok();
    expect(home, "1", "open DEV.QUEUE.1: 2035");
    server.mqsc("SET AUTHREC OBJTYPE(QUEUE) PROFILE('DEV.**') GROUP('daemon') AUTHADD(PUT,GET)").ok();
    expect(home, "1", "served by QM1 as daemon.");
    expect(home, "54321", "open DEV.QUEUE.1: 2035");
    server.mqsc("SET AUTHREC OBJTYPE(QUEUE) PROFILE('DEV.**') PRINCIPAL('54321') AUTHADD(PUT,GET)").ok();
    expect(home, "54321", "served by QM1 as 54321.");
    server
        .mqsc("ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) CHCKLOCL(REQUIRED)\nREFRESH SECURITY")
        .ok();
    expect(home, "1", "connect to queue manager QM1: 2035");
}

fn processor_ticks(process: &Running) -> Vec<String> {
    let status = fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap();
    status.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2).map(str::to_owned).collect()
}

#[test]
fn a_waiting_application_costs_no_processor_and_its_death_backs_it_out() {
    if child::part().is_some() {
        let mut connection = ConnectOptions::by_name("QM1").connect().unwrap();
        let queue = connection.open(QUEUE, &OpenOptions::new().put().get()).unwrap();
        let mut transaction = connection.transaction();
        transaction.get(&queue, &GetOptions::new()).unwrap().unwrap();
        transaction.put(&queue, &Message::text("never"), &PutOptions::new()).unwrap();
        println!("holding");
        let outcome = transaction.get(&queue, &GetOptions::new().correlation_id([1; 24]).wait(Duration::MAX));
        panic!("it was to be killed, but got {outcome:?}");
    }
    let (server, home) = child::server_in_home();
    server.put(QUEUE, "held").ok();
    let mut application = Running(child::command(home.path(), "hold").stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(application.0.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("holding")));
    wait_until(|| {
        let before = [&server.process, &application].map(processor_ticks);
        std::thread::sleep(Duration::from_millis(300));
        before == [&server.process, &application].map(processor_ticks)
    });

    drop(application);
    let mut connection = server.connect();
    let queue = connection.open(QUEUE, &OpenOptions::new().get().inquire()).unwrap();
    let held = connection.get(&queue, &GetOptions::new().wait(Duration::from_secs(60))).unwrap().unwrap();
    assert_eq!((held.data(), held.backout_count(), connection.depth(&queue).unwrap()), (&b"held"[..], 1, 0));
}

#[test]
fn messages_of_any_length_pass_and_the_queue_managers_end_is_heard() {
    for signal in [Signal::KILL, Signal::TERM] {
        let server = Server::start();
        let mut connection = ConnectOptions::in_folder(&server.data).application_name("lengths").connect().unwrap();
        assert!(server.mqsc("DISPLAY CONN(*) APPLTAG").ok().contains("APPLTAG(lengths)"));
        let queue = connection.open(QUEUE, &OpenOptions::new().put().get()).unwrap();
        let mut random = fastrand::Rng::with_seed(11);
        for length in [0, 1, 8191, 8192, 65_535, 65_536, 65_537, 4 << 20] {
            let mut data = vec![0; length];
            random.fill(&mut data);
            connection.put(&queue, &Message::bytes(&data[..]), &PutOptions::new()).unwrap();
            assert!(connection.get(&queue, &GetOptions::new()).unwrap().unwrap().data() == data, "{length}");
        }
        kill_process(Pid::from_child(&server.process.0), signal).unwrap();
        let error = connection.get(&queue, &GetOptions::new().wait(Duration::MAX)).unwrap_err();
        assert!(error.is_unavailable(), "{error}");
    }
}
