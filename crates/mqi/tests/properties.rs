mod common;

use common::*;
use fastrand::Rng;
use quaymaster_mqi::properties::{Control, Property, Value, add, add_typed, check, find, list, present};
use quaymaster_mqi::{Message, Reason};

const USR: &str = "<usr><colour>red</colour></usr>";
const OWN: &str = "<order><id>7</id></order>";

fn text(text: &str) -> Value<'_> {
    Value::Text(text.into())
}

#[test]
fn values_have_the_type_that_dt_names() {
    let cases = [
        ("<p>plain</p>", text("plain")),
        ("<p dt='string'> 12 </p>", text(" 12 ")),
        ("<p>&lt;a&gt; &amp; &#233;&#x20ac;&apos;&quot;</p>", text("<a> & é€'\"")),
        ("<p>日本</p>", text("日本")),
        ("<p></p>", text("")),
        ("<p/>", text("")),
        ("<p xsi:nil='true'></p>", Value::Null),
        ("<p dt='i4' xsi:nil=\"true\"/>", Value::Null),
        ("<p xsi:nil='false'>x</p>", text("x")),
        ("<p dt='boolean'>1</p>", Value::Boolean(true)),
        ("<p dt='boolean'>True</p>", Value::Boolean(true)),
        ("<p dt='boolean'>0</p>", Value::Boolean(false)),
        ("<p dt='i1'>-128</p>", Value::Integer(-128)),
        ("<p dt=\"I2\" > +7 </p>", Value::Integer(7)),
        ("<p dt='int'>3</p>", Value::Integer(3)),
        ("<p dt='i8'>-9223372036854775808</p>", Value::Integer(i64::MIN)),
        ("<p dt='i4'>seven</p>", Value::Null),
        ("<p dt='r4'>0.1</p>", Value::Float(0.1f32.into())),
        ("<p dt='r8'>1.0E10</p>", Value::Float(1e10)),
        ("<p dt='r8'>-Infinity</p>", Value::Float(f64::NEG_INFINITY)),
        ("<p dt='bin.hex'>00fF</p>", Value::Bytes(vec![0, 255].into())),
        ("<p dt='bin.hex'>0</p>", Value::Null),
        ("<P>case</P><pp>longer</pp>", Value::Null),
        ("<group><p>inner</p></group><p>outer</p>", text("outer")),
        ("<p><member>1</member></p>", Value::Null),
        ("<p>first</p><p>second</p>", text("first")),
        ("\r\n  <q/>\r\n  <p>spaced</p>\r\n", text("spaced")),
        ("<p>unclosed", Value::Null),
    ];
    for (elements, expected) in cases {
        assert_eq!(find(&with_folders(&[OWN, &format!("<usr>{elements}</usr>")]), "usr", "p"), expected, "{elements}");
    }
}

#[test]
fn dots_lead_into_groups_or_are_part_of_a_name() {
    let message = with_folders(&["<f><a><x>0</x></a><a><b><c>1</c></b></a><d.e>2</d.e></f>", "<f><late>3</late></f>"]);
    let cases =
        [("a.b.c", text("1")), ("d.e", text("2")), ("late", text("3")), ("a.c", Value::Null), ("", Value::Null)];
    for (path, expected) in cases {
        assert_eq!(find(&message, "f", path), expected, "{path}");
    }
}

#[test]
fn properties_are_found_in_every_form_and_behind_other_headers() {
    for header in [UTF8, form(819, BIG), MAINFRAME, form(930, LITTLE)] {
        for folder_ccsid in [1208, 1200, 13488, 17584] {
            let inner = rfh2(header, folder_ccsid, &["<usr><p>é€😀</p></usr>"], &string(UTF8, "body"));
            let outer = dead_letter(MAINFRAME, &rfh2(UTF8, 1208, &[OWN], &inner));
            for message in [inner, outer] {
                assert_eq!(find(&message, "usr", "p"), text("é€😀"), "{header:?} {folder_ccsid}");
                assert!(check(&message).is_ok());
            }
        }
    }
}

#[test]
fn deep_nesting_uses_no_stack() {
    let folder = format!("<usr>{}{}<p>after</p></usr>", "<g>".repeat(100_000), "</g>".repeat(100_000));
    assert_eq!(find(&with_folders(&[&folder]), "usr", "p"), text("after"));
}

#[test]
fn a_put_counts_the_folders_of_every_header() {
    assert_eq!(check(&string(UTF8, "body")), Ok(0));
    assert_eq!(check(&with_folders(&[])), Ok(0));
    assert_eq!(check(&rfh2(MAINFRAME, 1208, &[OWN], &with_folders(&[USR]))), Ok(4 + 28 + 4 + 32));
}

#[test]
fn a_put_refuses_a_broken_header() {
    let good = with_folders(&[USR]);
    let patched = |at: usize, value: i32| {
        let mut data = good.data.to_vec();
        data[at..at + 4].copy_from_slice(&value.to_le_bytes());
        message("MQHRF2", UTF8, data)
    };
    let cases = [
        ("tag", patched(0, 0)),
        ("version", patched(4, 1)),
        ("shorter than its fixed part", patched(8, 32)),
        ("negative length", patched(8, -4)),
        ("longer than the message", patched(8, 400)),
        ("long folder", patched(36, 36)),
        ("short folder", patched(36, 28)),
        ("negative folder", patched(36, -1)),
        ("wrong byte order", message("MQHRF2", form(1208, BIG), good.data.to_vec())),
        ("no header", message("MQHRF2", UTF8, "text")),
        ("no second header", rfh2(UTF8, 1208, &[USR], &message("MQHRF2", UTF8, "text"))),
    ];
    for (fault, message) in cases {
        assert_eq!(check(&message).map_err(|refusal| refusal.reason), Err(Reason::RFH_ERROR), "{fault}");
    }
}

#[test]
fn property_control_decides_which_folders_stay() {
    let (topic, marked) = ("<mqps><Top>a</Top></mqps>", "<f content=\"properties\"><p>1</p></f>");
    let unmarked = "<f about='properties'><p>1</p></f>";
    let cases: &[(Control, &[&str], &[&str])] = &[
        (Control::All, &[USR, topic, OWN], &[USR, topic, OWN]),
        (Control::Compatibility, &[USR, topic, OWN], &[USR, topic, OWN]),
        (Control::Compatibility, &[topic, marked, OWN], &[OWN]),
        (Control::Compatibility, &[topic], &[]),
        (Control::None, &["<mcd><Msd>jms_text</Msd></mcd>", "<jms/>", USR, "<mqext ></mqext>"], &[]),
        (Control::None, &["<ibm/>", "<mq/>", "<mqema/>", "<mq_svc/>", "<mqtt/>", "<sib_usr/>"], &[]),
        (Control::None, &[OWN, USR, unmarked, "<psc/>"], &[OWN, unmarked, "<psc/>"]),
        (Control::None, &["not XML"], &["not XML"]),
    ];
    let body = string(form(37, BIG), "body");
    for (control, stored, seen) in cases {
        for (header, folder_ccsid) in [(UTF8, 1208), (MAINFRAME, 1208), (UTF8, 1200), (form(819, BIG), 1200)] {
            let expected = if seen.is_empty() { body.clone() } else { rfh2(header, folder_ccsid, seen, &body) };
            let presented = present(rfh2(header, folder_ccsid, stored, &body), *control);
            assert_eq!(presented, expected, "{control:?} {stored:?} {header:?}");
        }
    }
}

#[test]
fn a_header_that_stays_describes_what_now_follows_it() {
    let body = string(form(1200, BIG), "body");
    let inner = rfh2(form(819, BIG), 1208, &[OWN], &rfh2(UTF8, 1208, &[USR], &body));
    let stored = rfh2(UTF8, 1208, &[USR], &rfh2(MAINFRAME, 1208, &[USR, OWN], &rfh2(UTF8, 1208, &[USR], &inner)));
    let expected = rfh2(MAINFRAME, 1208, &[OWN], &rfh2(form(819, BIG), 1208, &[OWN], &body));
    assert_eq!(present(stored, Control::None), expected);
}

#[test]
fn a_body_that_inherits_its_character_set_keeps_it() {
    let stored = rfh2(MAINFRAME, 1208, &[USR], &message("MQSTR", form(-2, BIG), [0xc1]));
    assert_eq!(present(stored, Control::None), string(form(500, BIG), "A"));
}

#[test]
fn properties_behind_another_header_are_left_alone() {
    let stored = dead_letter(UTF8, &with_folders(&[USR]));
    assert_eq!(present(stored.clone(), Control::None), stored);
}

#[test]
fn mutated_headers_never_panic_and_stay_valid_when_presented() {
    let typed = "<usr><a dt='i4'>1</a><g><p xsi:nil='true'/><q>&amp;</q></g><p dt='bin.hex'>00</p></usr>";
    let originals: [Message; 3] = [
        with_folders(&[typed, OWN]),
        rfh2(MAINFRAME, 1200, &[OWN, typed], &with_folders(&[USR])),
        dead_letter(UTF8, &with_folders(&[typed])),
    ];
    let mut accepted = 0;
    for seed in 0..8_000 {
        let random = &mut Rng::with_seed(seed);
        let message = mutate(random, &originals[seed as usize % originals.len()]);
        find(&message, "usr", random.choice(["a", "p", "g.p", "g.q", "g"]).unwrap());
        let presented = present(message.clone(), random.choice([Control::None, Control::Compatibility]).unwrap());
        if let Ok(length) = check(&message) {
            assert!(check(&presented).is_ok_and(|left| left <= length), "seed {seed}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

fn property(name: &str, data_type: &str, text: &str) -> Property {
    Property { name: name.into(), data_type: data_type.into(), text: text.into() }
}

const TYPED: &str = "<usr><a dt='I4'>1</a><g><b>&lt;x</b><c/></g><n xsi:nil='true'/></usr>";

#[test]
fn a_list_has_each_property_with_a_value() {
    let message = with_folders(&["<jms><Cid>c</Cid></jms>", TYPED, "<usr><d>2</d><open></usr>"]);
    let expected =
        [property("a", "i4", "1"), property("g.b", "", "<x"), property("g.c", "", ""), property("d", "", "2")];
    assert_eq!(list(&message, "usr", 12).unwrap(), expected);
    assert_eq!(list(&message, "usr", 11), None);
}

#[test]
fn added_properties_keep_their_types() {
    let added = [property("n", "i8", "-5"), property("t", "", "</usr>&")];
    let message = add_typed(with_folders(&[]), "usr", &added);
    assert_eq!((list(&message, "usr", 100).unwrap(), find(&message, "usr", "n")), (added.to_vec(), Value::Integer(-5)));
}

#[test]
fn a_damaged_message_lists_within_the_limit() {
    let (mut random, original) = (Rng::with_seed(1), with_folders(&[TYPED]));
    for _ in 0..5000 {
        let listed = list(&mutate(&mut random, &original), "usr", 10).unwrap_or_default();
        assert!(listed.iter().map(|found| found.name.len() + found.text.len()).sum::<usize>() <= 10);
    }
}

#[test]
fn a_character_of_four_bytes_is_written_as_ibms_client_can_read_it() {
    let message = add(Default::default(), "usr", &[("face", "<é😀")]);
    assert!(String::from_utf8_lossy(&message.data).contains("<face>&lt;é&#x1f600;</face>"));
    assert_eq!(find(&message, "usr", "face"), text("<é😀"));
}
