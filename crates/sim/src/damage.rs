//! Damage that the disk does not own up to, and what a start, a check and a salvage must make of it.

use std::collections::BTreeSet;

use engine::{Named, OpenError, Salvage};
use fastrand::Rng;
use mqi::{ObjectName, Timestamp};

use crate::check::Checker;
use crate::image::{SECTOR_BYTES, is_segment};
use crate::ledger::Ledger;
use crate::message::Sent;
use crate::node::{self, Node};
use crate::probe::Probe;
use crate::trouble::{DiskFault, Trouble};
use crate::{FakeDisk, Image, Violation, require};

/// The file that was damaged, and its name at the time.
#[derive(Debug, Clone)]
pub(crate) struct Harm {
    inode: usize,
    name: Option<String>,
}

impl Harm {
    pub fn to(image: &Image, inode: usize) -> Harm {
        Harm { inode, name: image.name(inode).cloned() }
    }

    fn is_named(&self, file: &String, image: &Image) -> bool {
        [self.name.as_ref(), image.name(self.inode)].contains(&Some(file))
    }
}

/// Damages one file while the queue manager runs, and says how. `earlier` is the folder as it once was.
pub(crate) fn inflict(disk: &FakeDisk, earlier: &Image, rng: &mut Rng) -> &'static str {
    const KINDS: [&str; 8] = [
        "lost write",
        "misdirected write",
        "missing file",
        "stale file",
        "truncated file",
        "zeroed sector",
        "bit flip",
        "bit flip",
    ];
    let kind = rng.usize(..KINDS.len());
    if let Some(fault) = [DiskFault::LostWrite, DiskFault::MisdirectedWrite].get(kind) {
        disk.begin_trouble(Trouble::new(*fault, false, rng.fork()));
        return KINDS[kind];
    }
    disk.damage(|image| {
        let any_file = rng.u8(..4) == 0;
        let files: Vec<_> = image.names.clone().into_iter().filter(|(name, _)| any_file || is_segment(name)).collect();
        let (name, inode) = rng.choice(files).expect("a log has a segment");
        let (harm, mut bytes) = (Harm::to(image, inode), image.files[&inode].cached.to_vec());
        let at = rng.usize(..bytes.len().max(1));
        match KINDS[kind] {
            "missing file" => image.forget_name(&name),
            "stale file" => {
                bytes = earlier.names.get(&name).map_or(Vec::new(), |old| earlier.files[old].cached.to_vec())
            }
            "truncated file" => bytes.truncate(at),
            "zeroed sector" => {
                bytes.chunks_mut(SECTOR_BYTES).skip(at / SECTOR_BYTES).take(1).for_each(|sector| sector.fill(0))
            }
            _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << rng.u8(..8)),
        }
        image.file(inode).replace(bytes);
        harm
    });
    KINDS[kind]
}

impl Checker<'_> {
    /// Nothing may be lost in silence: a start has everything, or refuses, or fails the gets of what it lacks.
    pub fn after_damage(&mut self, image: &Image, harm: &Harm, ledger: &Ledger) -> Result<(), Violation> {
        let disk = FakeDisk::new(image.clone());
        let seed = self.rng.u64(..);
        let uses_summaries = node::log_options(seed).scanned_segments < image.segments().count();
        let outcome = Node::open(&disk, seed).and_then(|node| self.examine(node, ledger));
        let mut salvage = Salvage::assess(FakeDisk::new(image.clone()), Timestamp(0))?;
        match outcome {
            Ok(_) => self.coverage.count("harmless damage"),
            Err(Violation::Unreadable) if uses_summaries => {
                self.coverage.count("damage met by a get");
                require(!salvage.is_sound(), || "a check misses a damaged body".to_owned())?;
            }
            Err(Violation::Recovery(OpenError::Log(
                log::Error::Damaged { file, .. } | log::Error::Missing { file },
            ))) => {
                self.coverage.count("refused start");
                require(harm.is_named(&file, image), || format!("a start blames {file} for {harm:?}"))?;
                require(disk.image().segments().eq(image.segments()), || "a refused start changed the log".to_owned())?;
                let flaws = &salvage.survey.flaws;
                require(flaws.iter().any(|flaw| flaw.file == file), || format!("a check finds {flaws:?}, not {file}"))?;
            }
            Err(other) => return Err(other),
        }
        let rescued = FakeDisk::default();
        salvage.write_to(rescued.clone(), node::log_options(self.rng.u64(..)))?;
        if salvage.is_sound() {
            return self.survivors(rescued.image(), ledger).map(drop);
        }
        self.coverage.count(if salvage.survey.has_gap() {
            "salvage past a gap"
        } else {
            "salvage of all but a record"
        });
        check_salvage(&salvage, &rescued, ledger)
    }
}

/// The findings must own up to every difference between the rescued queue manager and the ledger.
fn check_salvage(salvage: &Salvage<FakeDisk>, rescued: &FakeDisk, ledger: &Ledger) -> Result<(), Violation> {
    let findings = &salvage.findings;
    let is_listed = |list: &[Named], message: &Sent| {
        // A put that was never answered has no known id.
        ledger.id_of_tag.get(&message.tag).is_none_or(|id| list.iter().any(|named| named.message_id == *id))
    };
    let mut node = Node::open(rescued, 0)?;
    let (mut probe, mut found_tags) = (Probe::connect(&mut node)?, BTreeSet::new());
    for (&queue, &count) in
        findings.kept.iter().filter(|(queue, _)| **queue != ObjectName::new(crate::probe::OWN_QUEUE))
    {
        let messages = probe.browse(queue)?.0.iter().map(Sent::recognise).collect::<Result<Vec<_>, _>>()?;
        require(messages.len() as u64 <= count, || format!("{queue} has more than the {count} that were reported"))?;
        for message in messages {
            let is_excused = !ledger.gone.contains(&message) || is_listed(&findings.repeatable, &message);
            require(is_excused, || format!("{message:?} comes again without warning: {findings:?}"))?;
            found_tags.insert(message.tag);
        }
    }
    let may_lose_any = salvage.survey.has_gap() || !ledger.unanswered.is_empty();
    for message in ledger.acknowledged.messages.iter().filter(|message| !found_tags.contains(&message.tag)) {
        let is_excused = may_lose_any || ledger.is_overdue(message) || is_listed(&findings.lost, message);
        require(is_excused, || format!("{message:?} is lost without a word: {findings:?}"))?;
    }
    for xid in probe.branches()?.in_doubt {
        probe.resolve(xid, true)?;
    }
    probe.pass_message(1)
}
