//! Turns a reply into named facts, and checks a line's expectations against them.

use std::collections::BTreeMap;

use mqi::call::{Answer, QueueAddress, Reply};
use mqi::{Completion, Message, MessageDescriptor};

use crate::line::{Names, expand, list, parse_flags, show_bytes, words};

/// These hold without being written: a line that names no reason expects complete success.
const IMPLIED: [&str; 3] = ["failure", "warning", "xa"];

#[derive(Debug, Default)]
pub struct Facts(BTreeMap<&'static str, String>);

fn address(QueueAddress { queue, queue_manager }: QueueAddress) -> String {
    if queue_manager.is_blank() { queue.to_text() } else { format!("{queue}@{queue_manager}") }
}

fn join<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

impl Facts {
    fn add(&mut self, name: &'static str, value: impl ToString) -> &mut Facts {
        self.0.insert(name, value.to_string());
        self
    }

    pub fn of(reply: &Reply) -> Facts {
        let mut facts = Facts::default();
        facts.add(if reply.completion == Completion::Warning { "warning" } else { "failure" }, reply.reason.0);
        assert_eq!(reply.completion == Completion::Ok, reply.reason.0 == 0, "{reply:?}");
        match &reply.answer {
            Answer::Connected { queue_manager, id } => facts.add("qmgr", queue_manager).add("id", show_bytes(&id.0)),
            Answer::Opened(opened) => {
                facts.add("dynamic", opened.dynamic_queue.unwrap_or_default()).add("resolved", address(opened.resolved))
            }
            Answer::Subscribed(subscribed) => facts
                .add("topic", &subscribed.resolved_topic)
                .add("correlid", show_bytes(&subscribed.descriptor.correlation_id.0))
                .add("expiry", subscribed.descriptor.expiry),
            Answer::Sent(count) => facts.add("sent", count),
            Answer::Put(put) => facts.descriptor(&put.descriptor).add("resolved", address(put.resolved)),
            Answer::Got(got) => {
                facts.message(&got.message).add("token", show_bytes(&got.token.0)).add("queue", got.queue);
                facts.add("syncpoint", got.under_syncpoint).add("reply", join(&got.reply_address))
            }
            Answer::Attributes(values) => {
                facts.add("ints", join(&values.integers)).add("chars", String::from_utf8_lossy(&values.characters))
            }
            Answer::AsyncStatus(status) => {
                facts.add("succeeded", status.succeeded).add("warned", status.warned).add("failed", status.failed);
                let problem = status.first_problem.as_ref();
                facts.add("reason", problem.map_or(0, |problem| problem.reason.0));
                facts.add("object", join(problem.map(|problem| address(problem.object))));
                facts.add("resolved", join(problem.map(|problem| address(problem.resolved))))
            }
            Answer::List { members, .. } => facts.add("members", join(members.iter().map(|member| member.reason.0))),
            Answer::ReservedIds { first, .. } => facts.add("msgid", show_bytes(&first.0)),
            Answer::Xa(code, xids) => {
                facts.add("xa", *code as i32).add("xids", join(xids.iter().map(|xid| show_bytes(&xid.transaction))))
            }
            _ => &mut facts,
        };
        facts
    }

    fn descriptor(&mut self, descriptor: &MessageDescriptor) -> &mut Facts {
        let MessageDescriptor { identity, origin, grouping, .. } = descriptor;
        let reply_to =
            QueueAddress { queue: descriptor.reply_to_queue, queue_manager: descriptor.reply_to_queue_manager };
        self.add("report", descriptor.report.bits()).add("msgtype", descriptor.message_type);
        self.add("expiry", descriptor.expiry).add("feedback", descriptor.feedback);
        self.add("encoding", descriptor.encoding).add("ccsid", descriptor.ccsid).add("format", descriptor.format);
        self.add("priority", descriptor.priority).add("persistence", descriptor.persistence);
        self.add("msgid", show_bytes(&descriptor.message_id.0));
        self.add("correlid", show_bytes(&descriptor.correlation_id.0));
        self.add("backouts", descriptor.backout_count).add("replyto", address(reply_to));
        self.add("user", identity.user).add("identity", identity.application_data);
        self.add("accounting", show_bytes(&identity.accounting_token));
        self.add("appltype", origin.application_type).add("appl", origin.application_name);
        self.add("date", origin.date).add("time", origin.time).add("origin", origin.application_data);
        self.add("group", show_bytes(&grouping.group_id.0)).add("seq", grouping.sequence_number);
        self.add("offset", grouping.offset).add("flags", grouping.flags.bits());
        self.add("original", grouping.original_length)
    }

    /// Reads headers at IBM's documented offsets, so that the code under test does not check itself.
    fn message(&mut self, message: &Message) -> &mut Facts {
        self.descriptor(&message.descriptor).add("length", message.data.len()).add("folders", "");
        let (mut format, mut data) = (message.descriptor.format.to_text(), &message.data[..]);
        while !data.is_empty() {
            let number = |at: usize| i32::from_le_bytes(data[at..at + 4].try_into().unwrap());
            let text = |at: usize, width: usize| String::from_utf8_lossy(&data[at..at + width]).trim_end().to_owned();
            let length;
            (format, length) = match format.as_str() {
                "MQHRF2" => {
                    let (mut at, mut folders) = (36, String::new());
                    while at < number(8) as usize {
                        folders += &text(at + 4, number(at) as usize);
                        at += 4 + number(at) as usize;
                    }
                    self.add("folders", folders);
                    (text(20, 8), at)
                }
                "MQDEAD" => {
                    self.add("dlh.reason", number(8)).add("dlh.queue", format!("{}@{}", text(12, 48), text(60, 48)));
                    self.add("dlh.format", text(116, 8));
                    (text(116, 8), 172)
                }
                "MQXMIT" => {
                    self.add("xqh.queue", format!("{}@{}", text(8, 48), text(56, 48))).add("xqh.version", number(108));
                    self.add("xqh.report", number(112)).add("xqh.expiry", number(120)).add("xqh.feedback", number(124));
                    self.add("xqh.format", text(136, 8)).add("xqh.priority", number(144));
                    self.add("xqh.persistence", number(148)).add("xqh.msgid", show_bytes(&data[152..176]));
                    self.add("xqh.correlid", show_bytes(&data[176..200])).add("xqh.user", text(300, 12));
                    self.add("xqh.replyto", format!("{}@{}", text(204, 48), text(252, 48)));
                    self.add("xqh.appl", text(380, 28));
                    (text(136, 8), 428)
                }
                "MQHMDE" => {
                    self.add("mde.group", show_bytes(&data[32..56])).add("mde.seq", number(56));
                    (text(20, 8), 72)
                }
                "MQTRIG" => {
                    self.add("tm.queue", text(8, 48)).add("tm.process", text(56, 48)).add("tm.data", text(104, 64));
                    self.add("tm.appltype", number(168)).add("tm.appl", text(172, 256));
                    self.add("tm.env", text(428, 128)).add("tm.user", text(556, 128));
                    (String::new(), 684)
                }
                _ => break,
            };
            data = &data[length..];
        }
        self.add("data", String::from_utf8_lossy(data))
    }

    pub fn check(&self, expectations: &str, names: &mut Names) {
        let mut expected: Vec<(String, String)> = (words(expectations).into_iter())
            .map(|word| match word.split_once('=') {
                Some((name, value)) => (name.to_owned(), value.to_owned()),
                None if word.parse::<u32>().is_ok() => ("failure".to_owned(), word),
                None => ("data".to_owned(), word),
            })
            .collect();
        for name in IMPLIED.into_iter().filter(|name| self.0.contains_key(name)) {
            if expected.iter().all(|(other, _)| other != name) {
                expected.insert(0, (name.to_owned(), "0".to_owned()));
            }
        }
        for (name, value) in expected {
            let (name, must_equal) = name.strip_suffix('!').map_or((name.as_str(), true), |name| (name, false));
            let actual = self.0.get(name).unwrap_or_else(|| panic!("the reply has no {name}: {:?}", self.0));
            let is_equal = match (name, value.strip_suffix("...")) {
                _ if value.starts_with('$') && must_equal => {
                    names.values.entry(value.clone()).or_insert(actual.clone()) == actual
                }
                _ if value.starts_with('$') => names.values[&value] == *actual,
                (_, Some(prefix)) => actual.starts_with(prefix),
                ("data" | "chars", _) => expand(&value) == *actual,
                ("flags", _) => parse_flags::<mqi::MessageFlags>(&list(&value)).bits().to_string() == *actual,
                ("report" | "xqh.report", _) => parse_flags::<mqi::Report>(&list(&value)).bits().to_string() == *actual,
                _ => value == *actual,
            };
            assert!(is_equal == must_equal, "{name} is '{actual}', and the line has '{value}'");
        }
    }
}
