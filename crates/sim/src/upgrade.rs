//! Crashes while a log of an earlier release is opened and rewritten.

use fastrand::Rng;
use mqi::{Message, ObjectName};

use crate::node::Node;
use crate::probe::Probe;
use crate::state::View;
use crate::{Crash, FakeDisk, Image, Violation, require};

/// Enough traffic for reclaiming to copy every old record.
const MOST_MESSAGES: u64 = 200;
/// The tag of a message that is longer than two segments.
const LONG: u64 = 29;

/// Its branches, and the messages on `queues` once those that are in doubt have committed.
fn contents(image: Image, queues: &[&str]) -> Result<(View, Vec<Message>), Violation> {
    let mut node = Node::open(&FakeDisk::new(image), 1)?;
    let mut probe = Probe::connect(&mut node)?;
    let (view, mut messages) = (probe.branches()?, Vec::new());
    view.in_doubt.iter().try_for_each(|xid| probe.resolve(xid.clone(), true))?;
    for queue in queues {
        messages.extend(probe.browse(ObjectName::new(queue))?.0.into_iter().map(|got| got.message));
    }
    Ok((view, messages))
}

/// Runs on `old` until none of its files is left. Returns the messages on `queues`, which every crash kept.
pub fn crash_an_upgrade(old: &Image, queues: &[&str]) -> Result<Vec<Message>, Violation> {
    let (disk, mut rng) = (FakeDisk::new(old.clone()), Rng::with_seed(0));
    let (node, mut points) = disk.record(|| Node::open(&disk, 0));
    let mut node = node?;
    let mut probe = Probe::connect(&mut node)?;
    let has_old_files = || disk.image().names.keys().any(|name| old.names.contains_key(name));
    for _ in (0..MOST_MESSAGES).take_while(|_| has_old_files()) {
        probe.pass_message(LONG)?;
        let (reclaimed, more) = disk.record(|| probe.0.reclaim());
        reclaimed?;
        points.extend(more);
    }
    require(!has_old_files(), || "the old files are never reclaimed".to_owned())?;
    let wanted = contents(old.clone(), queues)?;
    for ((operation, image), crash) in points.iter().flat_map(|point| Crash::ALL.map(|crash| (point, crash))) {
        let found = contents(image.after(crash, &mut rng), queues)?;
        require(found == wanted, || format!("{crash:?} at a {operation} leaves {found:?}, not {wanted:?}"))?;
    }
    Ok(wanted.1)
}
