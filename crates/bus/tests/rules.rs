//! Names and reply addresses. Routes and messages are tested through the core and over channels.

use fastrand::Rng;
use model::{Family, ObjectType, Value};
use mqi::call::QueueAddress;
use mqi::{ObjectName, Timestamp};
use quaymaster_bus::{Address, Directory, End, Listed, check, compose, reply, resolve, short_name};

fn define(bus: &mut Listed, object_type: ObjectType, name: &str, setting: Option<(&str, &str)>) -> Result<(), String> {
    let mut definition = compose(object_type, name, None, Timestamp(0));
    if let Some((keyword, text)) = setting {
        let attribute = object_type.family().attribute_called(keyword).unwrap();
        assert!(definition.attributes.set(attribute.id, Value::Text(text.to_owned())));
    }
    check(bus, &mut definition).map(|()| assert!(bus.add(definition)))
}

fn orders_bus() -> Listed {
    let mut bus = Listed::new(ObjectName::new("HOST"));
    define(&mut bus, ObjectType::LocalBus, "Orders Bus", None).unwrap();
    define(&mut bus, ObjectType::DirectBus, "QM1", Some(("VQMNAME", "ORDBUS"))).unwrap();
    define(&mut bus, ObjectType::IndirectBus, "QM2", Some(("NEXTHOP", "QM1"))).unwrap();
    bus
}

fn names(queue: &str, queue_manager: &str) -> QueueAddress {
    QueueAddress { queue: ObjectName::new(queue), queue_manager: ObjectName::new(queue_manager) }
}

/// The digests are those of Python's `hashlib.blake2s`.
#[test]
fn short_names_never_change() {
    for (name, short) in [
        ("a.B/9_%", "a.B/9_%"),
        ("order replies", "BUS.order_replies.A76A18D3DE1BC57F9C85EA27"),
        ("bus://QM2/Q2", "BUS.QM2_Q2.0D66F557F9BFA3AA0297F615"),
        ("Bestellungen/Süd €", "BUS.Bestellungen_S_d__.1E65AC97B7675575D3E685EB"),
    ] {
        assert_eq!(short_name(name).to_text(), short);
    }
}

#[test]
fn a_reply_that_arrives_names_the_gateway_and_leads_back() {
    let bus = orders_bus();
    let link = bus.find(Family::Bus, ObjectName::new("QM1")).unwrap();
    for queue_manager in ["QM1", "QM2", "UNDEFINED"] {
        let text = reply::to_text(&bus, reply::on_arrival(&bus, link, names("R", queue_manager)));
        assert_eq!(text, format!("bus://QM1/R@{queue_manager}"));
        let end = resolve(&bus, Address::parse(&text).unwrap(), &mut Vec::new());
        let remote = names("R", queue_manager);
        assert_eq!(end, Ok(End::Link { remote, transmission_queue: link.name, unsendable: None }));
    }
}

#[test]
fn any_name_leaves_as_an_mq_name_and_comes_back_whole() {
    let (mut random, mut bus) = (Rng::with_seed(1), orders_bus());
    let link = bus.find(Family::Bus, ObjectName::new("QM1")).unwrap().clone();
    for number in 0..2000 {
        let pieces = ["a", "Z", "@", "/", " ", "'", "é", "注", "bus://", "*", "QM1", "."];
        let start: String = (0..random.usize(..90)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let name = Address::local(format!("{}{number}", start.trim_start())).to_string();
        define(&mut bus, ObjectType::QueueDestination, &name, None).unwrap();
        let sent = reply::on_departure(&bus, &link, reply::to_names(&bus, &name).unwrap());
        assert_eq!(ObjectName::parse_name(&sent.queue.to_text()), Ok(sent.queue), "{name}");
        assert_eq!((sent.queue_manager.to_text(), reply::to_text(&bus, sent)), ("ORDBUS".to_owned(), name.clone()));
        let mut steps = Vec::new();
        resolve(&bus, bus.address_of(sent).unwrap(), &mut steps).unwrap();
        assert_eq!(steps[0].public_name(), name);
    }
}

#[test]
fn a_route_has_a_limit() {
    let mut bus = orders_bus();
    let mut alias = |number: u32| {
        let target = format!("A{}", number - 1);
        define(&mut bus, ObjectType::AliasDestination, &format!("A{number}"), Some(("TARGET", &target)))
    };
    (1..=64).try_for_each(&mut alias).unwrap();
    assert!(alias(65).unwrap_err().contains("at most 64"));
}
