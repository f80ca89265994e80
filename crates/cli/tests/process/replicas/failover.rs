//! What outlives a leader, and who follows the next.

use std::time::Duration;

use client::{Destination, GetOptions, Message, OpenOptions, PutOptions, SubscribeOptions};
use rustix::process::Signal;

use super::*;
use crate::harness::Server;

#[test]
fn whatever_was_committed_outlives_the_leader_and_the_rest_is_undone() {
    let mut group = Group::started();
    group.mqsc(
        "DEFINE QLOCAL(KEPT) DESCR('defined before')
         DELETE QLOCAL(DEV.QUEUE.3)
         SET AUTHREC PROFILE(KEPT) OBJTYPE(QUEUE) GROUP('payments') AUTHADD(BROWSE)",
    );
    let (mut connection, durable) = (group.connect(), SubscribeOptions::new("dev/prices").durable("PRICES"));
    connection.subscribe(&durable).unwrap();
    let (topic, persistent) = (Destination::topic("dev/prices"), |text| Message::text(text).with_persistence(true));
    connection.put_to(&topic, &persistent("3.20"), &PutOptions::new()).unwrap();
    group.put("consumed\nheld\nwaiting");
    let queue = connection.open(QUEUE, &OpenOptions::new().put().get()).unwrap();
    connection.get(&queue, &GetOptions::new()).unwrap().unwrap();
    connection.get(&queue, &GetOptions::new().syncpoint()).unwrap().unwrap();
    connection.put(&queue, &persistent("uncommitted"), &PutOptions::new().syncpoint()).unwrap();
    xa::prepare_put((&group.0[group.leader()].host, CLIENT_PORT), QUEUE, "prepared");

    let old = group.kill_leader();
    assert_eq!(connection.commit().unwrap_err().reason(), 2009);
    assert_eq!(group.browse(), "held\nwaiting\n");
    let shown = group.mqsc("DISPLAY QLOCAL(KEPT) DESCR\nDISPLAY AUTHREC PROFILE(KEPT) GROUP('payments')");
    assert!(shown.contains("DESCR(defined before)") && shown.contains("AUTHLIST(BROWSE)"), "{shown}");
    let mut connection = group.connect();
    let subscription = connection.subscribe(&durable).unwrap();
    assert_eq!(connection.get(subscription.queue(), &GetOptions::new()).unwrap().unwrap().data(), b"3.20");

    let leader = &group.0[group.leader()];
    let listed = leader.run("dspmqtrn -m QM1").ok();
    assert!(listed.contains("gtrid [54]"), "{listed}");
    leader.run(&format!("rsvmqtrn -m QM1 -c {}", listed.split(' ').nth(3).unwrap())).ok();
    group.start(old, "");
    group.switch_over_to(old);
    assert_eq!(group.browse(), "held\nwaiting\nprepared\n");
}

/// QMB's requests cross a channel to the group, where a replier echoes them, and its replies cross another back.
struct Network {
    group: Group,
    partner: Server,
    _replier: Running,
    _folder: tempfile::TempDir,
}

impl Network {
    fn start() -> Network {
        let (group, folder) = (Group::started(), tempfile::tempdir().unwrap());
        let partner = Server::start_in(folder.path(), &["--name", "QMB"]);
        let link = |own: &str, other: &str, address: &str| {
            format!(
                "DEFINE QLOCAL({other}) USAGE(XMITQ)
                 DEFINE CHANNEL(TO.{own}) CHLTYPE(RCVR) HBINT(1)
                 DEFINE CHANNEL(TO.{other}) CHLTYPE(SDR) XMITQ({other}) CONNAME('{address}') HBINT(1) SHORTTMR(1) +
                     SHORTRTY(999)
                 START CHANNEL(TO.{other})\n"
            )
        };
        group
            .mqsc(&(link("QM1", "QMB", &partner.address) + "ALTER CHANNEL(DEV.APP.SVRCONN) CHLTYPE(SVRCONN) HBINT(1)"));
        let remote = format!("DEFINE QREMOTE(FAR) RNAME({QUEUE}) RQMNAME(QM1)");
        partner.mqsc(&(link("QMB", "QM1", &group.connection_names()) + &remote)).ok();
        group.mqsc("START CHANNEL(TO.QMB)");

        let config = format!(
            "connection.host = '{}'\nqueues.request = '{QUEUE}'\nservice.echo = true",
            group.connection_names()
        );
        fs::write(partner.scratch("replier.toml"), config).unwrap();
        let log = File::create(partner.scratch("replier.log")).unwrap();
        let replier =
            quaymaster(&["replier", "run"]).arg(partner.scratch("replier.toml")).env_clear().stderr(log).spawn();
        Network { group, partner, _replier: Running(replier.unwrap()), _folder: folder }
    }

    fn send(&self, text: &str) {
        let request = Message::text(text).with_persistence(true).with_reply_to("DEV.QUEUE.2").unwrap();
        self.partner.connect().put_to(&Destination::new("FAR").unwrap(), &request, &PutOptions::new()).unwrap();
    }

    #[track_caller]
    fn expect(&self, text: &str) {
        let mut connection = self.partner.connect();
        let replies = connection.open("DEV.QUEUE.2", &OpenOptions::new().get()).unwrap();
        let reply = connection.get(&replies, &GetOptions::new().wait(Duration::from_secs(60))).unwrap();
        assert_eq!(reply.map(|reply| reply.to_text().unwrap().to_string()), Some(text.to_owned()));
    }

    fn await_status(&self, channel: &str, phrase: &str) {
        wait_until(|| self.partner.mqsc(&format!("DISPLAY CHSTATUS({channel}) ALL")).out.contains(phrase));
    }
}

#[test]
fn channels_and_the_replier_follow_a_switchover_and_then_get_past_a_stopped_leader() {
    let mut network = Network::start();
    network.send("first");
    network.expect("first");
    // It stays first in the list of addresses, and still accepts connections while it is stopped.
    let stopped = 0;
    network.group.switch_over_to(1);
    network.group.switch_over_to(stopped);
    network.send("after a switchover");
    network.expect("after a switchover");
    network.await_status("TO.QM1", "LSTSEQNO(2)");

    let frozen = network.group.0[stopped].process.take().unwrap();
    frozen.signal(Signal::STOP);
    network.send("in doubt");
    network.await_status("TO.QM1", "INDOUBT(YES)");
    network.expect("in doubt");

    frozen.signal(Signal::CONT);
    network.group.0[stopped].process = Some(frozen);
    network.group.await_sync();
    network.send("last");
    network.expect("last");
    ["TO.QM1", "TO.QMB"].into_iter().for_each(|channel| network.await_status(channel, "LSTSEQNO(4)"));
    assert_eq!(network.group.browse(), "");
}
