//! A bus on HOST, linked to QM1, with QM2 beyond that. Neither knows the bus by any name but ORDBUS.

use mqi::properties::{self, Value};
use mqi::{Message, Reason, Report, Text};
use quaymaster_sim::{Crash, Network};

use crate::{Pair, has, text};

const EXCEPTIONS: &str = "_SYSTEM.Exception.Destination.HOST";

fn join(net: &mut Pair, from: &str, to: &str, queue: &str) {
    net.run(to, &format!("DEFINE CHANNEL({from}.{to}) CHLTYPE(RCVR) MRRTY(0)"));
    net.run(from, &format!("DEFINE QLOCAL({queue}) USAGE(XMITQ)"));
    net.run(from, &format!("DEFINE CHANNEL({from}.{to}) CHLTYPE(SDR) XMITQ({queue}) CONNAME({to})"));
    net.run(from, &format!("START CHANNEL({from}.{to})"));
}

fn linked() -> Pair {
    let mut net = Pair(Network::new(&["HOST", "QM1", "QM2"], 1).unwrap());
    net.run(
        "HOST",
        "DEFINE BUS('Orders Bus') TYPE(LOCAL)
         DEFINE BUS(QM1) TYPE(DIRECT) VQMNAME(ORDBUS) RCVRCHL(QM1.HOST)
         DEFINE BUSDEST(IN) TYPE(QUEUE)",
    );
    net.run("QM1", "DEFINE QLOCAL(Q1)");
    net.run("QM2", "DEFINE QLOCAL(Q2)\nDEFINE QREMOTE(ORDBUS) RQMNAME(ORDBUS) XMITQ(QM1)");
    for (from, to, queue) in
        [("HOST", "QM1", "QM1"), ("QM1", "HOST", "ORDBUS"), ("QM1", "QM2", "QM2"), ("QM2", "QM1", "QM1")]
    {
        join(&mut net, from, to, queue);
    }
    net
}

fn request(data: &str, reply_to: &str, report: Report) -> Message {
    let mut message = text(data, true);
    (message.descriptor.reply_to_queue, message.descriptor.report) = (Text::new(reply_to), report);
    message
}

fn reply_names(message: &Message) -> String {
    format!("{}@{}", message.descriptor.reply_to_queue, message.descriptor.reply_to_queue_manager)
}

fn body(message: &Message) -> String {
    message.data[mqi::headers::find_payload(message).start..].escape_ascii().to_string()
}

impl Pair {
    fn send_from(&mut self, name: &str, address: &str, message: Message) {
        self.0.put(name, address, [message]).unwrap();
        self.wait(0);
    }

    fn bodies(&mut self, name: &str, queue: &str) -> Vec<String> {
        self.drain(name, queue).iter().map(body).collect()
    }

    /// Each one's reason, destination and text.
    fn exceptions(&mut self, queue: &str) -> Vec<String> {
        let describe = |message: &Message| {
            let mark = |name| properties::find(message, "usr", name);
            match (mark("exceptionReason"), mark("exceptionProblemDestination"), mark("exceptionTimestamp")) {
                (Value::Integer(reason), Value::Text(address), Value::Integer(_)) => {
                    format!("{reason} {address} {}", body(message))
                }
                marks => panic!("{marks:?}"),
            }
        };
        self.drain("HOST", queue).iter().map(describe).collect()
    }
}

#[test]
fn both_channels_speak_as_the_virtual_queue_manager() {
    let mut net = linked();
    for channel in ["HOST.QM1", "QM1.HOST"] {
        has(&net.mqsc("QM1", &format!("DISPLAY CHSTATUS({channel})")), &["RQMNAME(ORDBUS)", "STATUS(RUNNING)"]);
    }
}

#[test]
fn a_request_reaches_the_far_queue_manager_by_either_notation_and_is_answered() {
    let mut net = linked();
    net.send_from("HOST", "bus://QM1/Q2@QM2", request("by name", "IN", Report::empty()));
    net.run("HOST", "DEFINE BUS(QM2) TYPE(INDIRECT) NEXTHOP(QM1)");
    net.send_from("HOST", "bus://QM2/Q2", request("by bus", "IN", Report::empty()));
    for arrived in net.drain("QM2", "Q2") {
        assert_eq!(reply_names(&arrived), "IN@ORDBUS");
        net.send_from("QM2", "IN@ORDBUS", text(&body(&arrived), true));
    }
    net.0.kill("HOST", Crash::DropUnsynced).unwrap();
    assert_eq!(net.bodies("HOST", "IN"), ["by name", "by bus"]);
}

#[test]
fn replies_and_reports_go_back_over_the_link_to_a_queue_manager_that_is_not_defined() {
    let mut net = linked();
    net.run("HOST", "DEFINE BUSDEST(SHORT) TYPE(ALIAS) TARGET('big orders')\nDEFINE BUSDEST('big orders') TYPE(QUEUE)");
    net.send_from("QM2", "SHORT@ORDBUS", request("question", "Q2", Report::COA));
    let [arrived] = &net.drain("HOST", "BUS.big_orders.A3DB60F669DA2ABACBD2774E")[..] else { panic!("not one") };
    assert_eq!(reply_names(arrived), "Q2@QM2.VIA.QM1");
    net.send_from("HOST", &reply_names(arrived), text("answer", true));
    let back: Vec<_> = net.drain("QM2", "Q2").iter().map(|it| (it.descriptor.feedback, reply_names(it))).collect();
    assert_eq!(back, [(mqi::descriptor::feedback::COA, "@ORDBUS".to_owned()), (0, "@ORDBUS".to_owned())]);
}

#[test]
fn a_message_for_another_foreign_bus_is_forwarded_with_its_reply_address() {
    let mut net = linked();
    net.run("HOST", "DEFINE QLOCAL(OTHER) USAGE(XMITQ)\nDEFINE BUS(OTHER) TYPE(DIRECT)");
    net.run("QM1", "DEFINE QREMOTE(OTHER) RQMNAME(OTHER) XMITQ(ORDBUS)");
    net.run("QM2", "ALTER QMGR DEFXMITQ(QM1)");
    net.send_from("QM2", "Q@OTHER", request("onward", "Q2", Report::empty()));
    let waiting = mqi::headers::Transmission::unwrap(&net.drain("HOST", "OTHER")[0]).unwrap();
    assert_eq!(reply_names(&waiting.message), "Q2@QM2.VIA.QM1");
}

#[test]
fn what_cannot_be_sent_is_an_exception_and_the_link_goes_on() {
    let mut net = linked();
    net.run("QM1", "ALTER CHANNEL(HOST.QM1) CHLTYPE(RCVR) MAXMSGL(4)");
    net.0.cut();
    net.wait(120_000);
    let long = format!("bus://QM1/{}", "Q".repeat(49));
    for (address, data) in [(long.as_str(), "name"), ("bus://QM1/Q1", "too big"), ("bus://QM1/Q1", "next")] {
        net.send_from("HOST", address, text(data, true));
    }
    assert_eq!(net.exceptions(EXCEPTIONS), [format!("2184 {long} name"), "2218 bus://QM1/Q1@QM1 too big".to_owned()]);
    assert_eq!(net.bodies("QM1", "Q1"), ["next"]);
}

#[test]
fn what_cannot_be_delivered_goes_to_the_links_exception_destination() {
    let mut net = linked();
    net.run("HOST", "ALTER BUSDEST(IN) TYPE(QUEUE) MAXREL(RELIABLE)");
    net.send_from("QM1", "NONE@ORDBUS", text("missing", true));
    net.send_from("QM1", "IN@ORDBUS", text("too reliable", true));
    net.send_from("QM1", "IN@ORDBUS", text("fits", false));
    assert_eq!(net.exceptions(EXCEPTIONS), ["2085 NONE missing", "2048 IN too reliable"]);
    assert_eq!(net.bodies("HOST", "IN"), ["fits"]);

    net.run("HOST", "DEFINE QLOCAL(MINE) MAXDEPTH(1)\nALTER BUS(QM1) TYPE(DIRECT) EXCDEST(MINE) NPMREL(BESTEFF)");
    for (data, persistent) in [("cheap", false), ("named", true), ("overflow", true)] {
        net.send_from("QM1", "NONE@ORDBUS", text(data, persistent));
    }
    assert_eq!([net.exceptions("MINE"), net.exceptions(EXCEPTIONS)], [["2085 NONE named"], ["2085 NONE overflow"]]);
}

#[test]
fn the_discard_option_leaves_one_report_and_no_copy() {
    let mut net = linked();
    net.send_from("QM2", "NONE@ORDBUS", request("gone", "Q2", Report::EXCEPTION | Report::DISCARD_MSG));
    let reports: Vec<_> = net.drain("QM2", "Q2").iter().map(|report| Reason(report.descriptor.feedback)).collect();
    assert_eq!(reports, [Reason::UNKNOWN_OBJECT_NAME]);
    assert!(net.exceptions(EXCEPTIONS).is_empty());
}

#[test]
fn without_an_exception_destination_the_link_blocks_and_loses_nothing() {
    let mut net = linked();
    net.run("HOST", "ALTER BUS(QM1) TYPE(DIRECT) USEEXC(NO)");
    net.send_from("QM1", "LATER@ORDBUS", text("1", true));
    net.send_from("QM1", "IN@ORDBUS", text("2", true));
    has(net.0.log("HOST"), &["bus 'QM1' has USEEXC(NO)"]);
    assert!(net.bodies("HOST", "IN").is_empty() && net.exceptions(EXCEPTIONS).is_empty());
    net.run("HOST", "DEFINE BUSDEST(LATER) TYPE(ALIAS) TARGET(IN)");
    net.wait(60_000);
    assert_eq!(net.bodies("HOST", "IN"), ["1", "2"]);
}
