//! `--bus FILE`, and `quaymaster route` for bus addresses.

use std::path::Path;

use crate::harness::{Outcome, Server, finish, quaymaster, run_command};

const BUS: &str = r#"name = "Orders Bus"
[link.GW]
virtual_name = "ORDBUS"
sender = "TO.GW"
connection = "127.0.0.1(1)"
sender_attributes = "BATCHSZ(7)"
receiver = "FROM.GW"
exception_destination = false
default = true
[foreign_bus.QM2]
via = "GW"
[alias."price requests"]
target = "MIDDLE"
[alias.MIDDLE]
target = "bus://QM2/Q2"
[foreign_destination."bus://QM2/Q2"]
rfh2 = true
[destination."Süd's orders"]
max_depth = 9
max_reliability = "Reliable-Persistent"
"#;

/// Of the destination 'by command'.
const SHORT_NAME: &str = "BUS.by_command.9A5546AB4B26994E306E57D2";

fn start(folder: &Path, bus: &str) -> Server {
    let file = folder.join("bus.toml");
    std::fs::write(&file, bus).unwrap();
    Server::start_in(&folder.join("data"), &["--bus", file.to_str().unwrap()])
}

fn route(server: &Server, address: &str) -> Outcome {
    finish(quaymaster(&["route", address, "--data"]).arg(&server.data), "")
}

#[test]
fn a_route_explains_each_step_of_a_bus_address() {
    let folder = tempfile::tempdir().unwrap();
    let server = start(folder.path(), &format!("\u{feff}{}", BUS.replace('\n', "\r\n")));
    let expected = "\
1. BUSDEST('price requests') is an alias of 'MIDDLE'
2. BUSDEST('MIDDLE') is an alias of 'bus://QM2/Q2'
3. BUSDEST('bus://QM2/Q2') has settings and authority of its own
4. BUS('QM2') lies beyond GW
5. BUS('GW') has a link, over which this bus is ORDBUS
6. Queue manager QM2 is reached through GW, the transmission queue that XMITQ names
7. QLOCAL(GW) holds 0 of at most 50000 messages
8. The message's properties cross the link
9. CHANNEL(TO.GW) CHLTYPE(SDR) CONNAME(127.0.0.1(1)) serves it, and is INACTIVE
OK: the message triggers GW; once TO.GW has started, the queue manager at its other end resolves Q2@QM2 again
";
    assert_eq!(route(&server, "price requests").ok(), expected);
    route(&server, "Q@QM7").fails(0, &["DEFXMITQ", "properties stay behind"]);
    route(&server, "Süd's orders").fails(0, &["keeps its messages on BUS.S_d_s_orders.", "of at most 9 messages"]);
    route(&server, "bus://QM9/Q").fails(4, &["FAILS: 2087", "DEFINE BUS('QM9')"]);
    route(&server, "bus://GW/a b").fails(4, &["FAILS: 2184", "as an exception"]);
}

#[test]
fn a_changed_file_wins_and_what_it_does_not_set_stays() {
    let folder = tempfile::tempdir().unwrap();
    let server = start(folder.path(), BUS);
    server.mqsc("ALTER CHANNEL(FROM.GW) CHLTYPE(RCVR) MCAUSER('gw')\nDEFINE BUSDEST('by command') TYPE(QUEUE)").ok();
    server.put(SHORT_NAME, "kept").ok();
    drop(server);
    // The two aliases swap their order, which in the file's own order would be a loop for a moment.
    let turned =
        BUS.replace("[alias.\"price requests\"]\ntarget = \"MIDDLE\"", "[alias.MIDDLE]\ntarget = 'price requests'");
    let turned = turned.replace("[alias.MIDDLE]\ntarget = \"bus", "[alias.'price requests']\ntarget = \"bus");
    let server = start(folder.path(), &turned.replace("127.0.0.1(1)", "127.0.0.1(2)"));
    let shown =
        server.mqsc("DISPLAY BUS(GW)\nDISPLAY BUSDEST(*) ALL\nDISPLAY CHANNEL(FROM.GW)\nDISPLAY CHANNEL(TO.GW)");
    shown.fails(0, &["TARGET(price requests)", "USEEXC(NO)", "MAXREL(RELPERS)", "MCAUSER(gw)", "(2))", "BATCHSZ(7)"]);
    assert_eq!(server.read(&["get", SHORT_NAME]), "kept\n");
}

#[test]
fn a_faulty_file_names_its_line_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (file, data) = (folder.path().join("bus.toml"), folder.path().join("data"));
    for (good, bad, phrases) in [
        ("target = \"bus://QM2/Q2\"", "target = \"price requests\"", ["line 14", "is a loop"]),
        ("target = \"MIDDLE\"", "target = \"no such\"", ["line 12", "'no such' is not defined"]),
        ("via = \"GW\"", "via = \"WG\"", ["line 10", "'WG' is not defined"]),
        ("rfh2 = true", "RFH2 = true", ["line 17", "the keys are"]),
        ("rfh2 = true", "rfh2 = \"yes\"", ["line 17", "true or false"]),
        ("Reliable-Persistent", "sure", ["line 20", "\"assured\""]),
        ("max_depth = 9", "max_depth = -1", ["line 18", "MAXDEPTH"]),
        ("\"ORDBUS\"", "\"Orders Bus\"", ["line 3", "virtual_name"]),
        ("connection = \"127.0.0.1(1)\"", "", ["line 2", "needs both"]),
        ("[alias.MIDDLE]", "[alias.A.B]", ["line 14", "needs quotes"]),
        ("[foreign_bus.QM2]", "[foreign_bus.GW]", ["line 10", "GW"]),
        ("name = \"Orders Bus\"", "", ["bus.toml", "has no name"]),
    ] {
        std::fs::write(&file, BUS.replacen(good, bad, 1)).unwrap();
        finish(&mut run_command(&data, &["--bus", file.to_str().unwrap()]), "").fails(1, &phrases);
        assert!(!data.exists());
    }
}
