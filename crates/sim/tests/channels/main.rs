//! Channels between queue managers, on the simulated network.

mod administration;
mod batches;
mod bus;
mod faults;
mod hostile;
mod security;
mod undeliverable;
mod wireshark;

use mqi::descriptor::format;
use mqi::{Message, MessageDescriptor};
use quaymaster_sim::Network;

/// Queue managers A and B, and channel `AB` from A to B's queue `Q`.
struct Pair(Network);

fn text(data: &str, persistent: bool) -> Message {
    let descriptor = MessageDescriptor { format: format::STRING, persistence: persistent.into(), ..Default::default() };
    Message { descriptor, data: data.to_owned().into() }
}

#[track_caller]
fn has(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in\n{text}"));
}

impl Pair {
    /// Without a channel.
    fn bare() -> Pair {
        let mut pair = Pair(Network::new(&["A", "B"], 1).unwrap());
        pair.run("A", "DEFINE QLOCAL(B) USAGE(XMITQ)");
        pair.run("B", "DEFINE QLOCAL(Q)");
        pair
    }

    /// With more attributes for the sender and the receiver.
    fn defined(sender: &str, receiver: &str) -> Pair {
        let mut pair = Pair::bare();
        pair.run("A", &format!("DEFINE CHANNEL(AB) CHLTYPE(SDR) XMITQ(B) CONNAME(B) {sender}"));
        pair.run("B", &format!("DEFINE CHANNEL(AB) CHLTYPE(RCVR) {receiver}"));
        pair
    }

    fn started(sender: &str, receiver: &str) -> Pair {
        let mut pair = Pair::defined(sender, receiver);
        pair.run("A", "START CHANNEL(AB)");
        pair
    }

    /// Runs commands that must succeed, and then whatever they set going.
    #[track_caller]
    fn run(&mut self, name: &str, script: &str) {
        let printed = self.mqsc(name, script);
        assert!(printed.lines().all(|line| line.get(7..9) == Some("I:")), "{printed}");
        self.wait(0);
    }

    fn mqsc(&mut self, name: &str, script: &str) -> String {
        self.0.mqsc(name, script).unwrap()
    }

    fn wait(&mut self, ms: u64) {
        self.0.run_for(ms).unwrap();
    }

    /// Puts persistent messages with these numbers on A for B, without letting the channel run.
    fn queue(&mut self, numbers: std::ops::RangeInclusive<u32>) {
        self.0.put("A", "Q@B", numbers.map(|number| text(&number.to_string(), true))).unwrap();
    }

    fn send(&mut self, numbers: std::ops::RangeInclusive<u32>) {
        self.queue(numbers);
        self.wait(0);
    }

    fn send_message(&mut self, address: &str, message: Message) {
        self.0.put("A", address, [message]).unwrap();
        self.wait(0);
    }

    fn drain(&mut self, name: &str, queue: &str) -> Vec<Message> {
        self.0.drain(name, queue).unwrap()
    }

    /// The texts on B's queue, with blanks between.
    fn arrived(&mut self) -> String {
        let texts: Vec<_> =
            self.drain("B", "Q").iter().map(|message| message.data.escape_ascii().to_string()).collect();
        texts.join(" ")
    }

    #[track_caller]
    fn shows(&mut self, name: &str, phrases: &[&str]) {
        let status = self.mqsc(name, "DISPLAY CHSTATUS(AB) ALL");
        has(&format!("{status}{}", self.0.log(name)), phrases);
    }

    #[track_caller]
    fn is_inactive(&mut self, name: &str) {
        self.shows(name, &["AMQ8420I"]);
    }

    #[track_caller]
    fn waiting(&mut self, depth: u32) {
        has(&self.mqsc("A", "DISPLAY QSTATUS(B) CURDEPTH UNCOM"), &[&format!("CURDEPTH({depth})"), "UNCOM(NO)"]);
    }
}
