//! Whole conversations, which seed the fuzzers, and the run that those put an input through.

use quaymaster_amqp::types::{Value, code};

use super::frames::*;
use super::rig::Rig;

fn full_message(body: &[u8]) -> Vec<u8> {
    encode(|out| {
        out.described(code::HEADER).list(|out| out.boolean(true).ubyte(7).uint(60_000));
        out.described(code::MESSAGE_ANNOTATIONS)
            .map(|out| out.symbol("x-opt-delivery-time").timestamp(1).symbol("x").null());
        out.described(code::PROPERTIES).list(|out| {
            out.string("ID:0a1b2c3d-0000-4000-8000-00000000000f:1:2:3-4").null().string("A").string("subject");
            out.string("topic://t")
                .ulong(7)
                .symbol("text/plain")
                .null()
                .timestamp(i64::MAX)
                .timestamp(1)
                .string("g")
                .uint(1)
        });
        out.described(code::APPLICATION_PROPERTIES)
            .map(|out| out.string("n").scalar(Value::Int(2)).string("a b").ubyte(1));
        out.encoded(body).described(code::FOOTER).map(|out| out)
    })
}

pub fn all() -> Vec<Vec<u8>> {
    let bodies = [
        encode(|out| out.described(code::DATA).binary(b"one").described(code::DATA).binary(b"two")),
        encode(|out| out.described(code::VALUE).map(|out| out.string("<k>").scalar(Value::Double(0.5)))),
        list(code::SEQUENCE, |out| out.scalar(Value::Char('&')).binary(b"\0").null()),
        list(code::VALUE, |out| out.symbols(&["nested"])),
    ];
    let source = |address: &str, is_durable: bool, mode: &str| {
        list(code::SOURCE, |out| {
            out.string(address).uint(is_durable.into()).null().null().boolean(address.is_empty()).null().symbol(mode);
            out.map(|out| out.symbol("s").described(code::SELECTOR_FILTER).string("n > 1 OR JMSMessageID = 'x'"));
            out.null().null().symbols(&["shared"])
        })
    };
    let round_trip = |to: &str, source: &[u8], message: &[u8], state: &[u8]| {
        let flows = [credit(1, 0, 5, false), transfer(0, 0, message), credit(1, 1, 1, true)];
        [sender(0, to), attach(1, true, source), flows.concat(), disposition(0, 0, false, state), detach(1)].concat()
    };
    let (accepted, queue, message) = (outcome(code::ACCEPTED), source("A", false, "move"), full_message(&bodies[0]));
    let transacted = |fails| {
        let sending = [coordinator(2), declare(2, 1), piece(0, 2, &within(1, NULL), false, false, &message)];
        [round_trip("A", &queue, &message, NULL), receiver(1, "A"), credit(1, 0, 1, false), sending.concat()]
            .into_iter()
            .chain([disposition(0, 1, false, &within(1, &accepted)), discharge(2, 3, 1, fails)])
            .collect::<Vec<_>>()
            .concat()
    };
    let mut middles = bodies.map(|body| round_trip("", &queue, &full_message(&body), &accepted)).to_vec();
    middles.extend([
        round_trip("A", &queue, &message, &outcome(code::REJECTED)),
        round_trip("A", &queue, &message, &list(code::MODIFIED, |out| out.boolean(true))),
        round_trip("A", &source("A", false, "copy"), &message, NULL),
        round_trip("A", &source("", false, "move"), &message, NULL),
        round_trip("topic://t", &source("topic://#", true, "copy"), &message, &accepted),
        [sender(0, "A"), piece(0, 0, NULL, true, false, &message[..9]), piece(0, 0, NULL, false, false, &message[9..])]
            .concat(),
        transacted(false),
        transacted(true),
    ]);
    let login = [SASL_HEADER, &sasl("PLAIN", b"\0app\0secret"), &start()].concat();
    middles.into_iter().map(|middle| [&login[..], &middle, &bare(code::END), &bare(code::CLOSE)].concat()).collect()
}

/// Returns whether the peer was faultless. Whatever it sent, no message may be left in a unit of work.
pub fn run(input: &[u8]) -> bool {
    let mut rig = Rig::new();
    // The log lags for half of all inputs.
    rig.syncs = input.len().is_multiple_of(2);
    for piece in input.chunks(200) {
        rig.send(piece);
        rig.sync();
    }
    rig.syncs = true;
    rig.wait_until(1000);
    rig.lose();
    rig.depth("A");
    rig.connection.fault().is_none()
}
