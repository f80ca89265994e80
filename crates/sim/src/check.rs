//! Recovers from crashes, and holds what they leave against the ledger.

use fastrand::Rng;

use crate::disk::CrashPoint;
use crate::ledger::Ledger;
use crate::node::Node;
use crate::probe::Probe;
use crate::state::{Change, State};
use crate::{Coverage, Crash, FakeDisk, Image, Sabotage, Violation};

/// Crashing every recovery would take most of the time, and they differ little.
const RECOVERIES_PER_CRASHED_ONE: u32 = 8;

pub(crate) struct Checker<'a> {
    pub rng: Rng,
    pub coverage: &'a mut Coverage,
    pub sabotage: Option<Sabotage>,
    /// The crashes that led to the image being checked. After a violation, they say where it was.
    pub crashes: Vec<String>,
}

impl Checker<'_> {
    /// Each of `crashes` at each point. Some of the recoveries from those crash too, at each of their points.
    pub fn crash_at(&mut self, points: &[CrashPoint], crashes: &[Crash], ledger: &Ledger) -> Result<(), Violation> {
        // Many crashes leave the same image, and one check of it is enough.
        let mut checked = Vec::new();
        for (operation, image) in points {
            self.coverage.count(operation);
            for &crash in crashes {
                self.crashes.push(format!("{crash:?} at a {operation}"));
                let recovery = self.crash_once(image, crash, ledger, &mut checked)?;
                let crashes_again = self.rng.u32(..RECOVERIES_PER_CRASHED_ONE) == 0;
                for (operation, image) in recovery.into_iter().filter(|_| crashes_again) {
                    let crash = Crash::ALL[self.rng.usize(..Crash::ALL.len())];
                    self.coverage.count("crash during recovery");
                    self.crashes.push(format!("{crash:?} at recovery's {operation}"));
                    self.crash_once(&image, crash, ledger, &mut checked)?;
                    self.crashes.pop();
                }
                self.crashes.pop();
            }
        }
        Ok(())
    }

    /// Returns the crash points of the recovery, unless they have been returned before.
    fn crash_once(
        &mut self,
        image: &Image,
        crash: Crash,
        ledger: &Ledger,
        checked: &mut Vec<Image>,
    ) -> Result<Vec<CrashPoint>, Violation> {
        let image = image.after(crash, &mut self.rng);
        if checked.contains(&image) {
            return Ok(Vec::new());
        }
        let is_first_crash = self.crashes.len() == 1;
        if is_first_crash {
            checked.push(image.clone());
        }
        let disk = FakeDisk::new(image);
        disk.sabotage(self.sabotage);
        let (node, points) = disk.record(|| Node::open(&disk, self.rng.u64(..)));
        let (_, resolved) = self.examine(node?, ledger)?;
        if is_first_crash && matches!(crash, Crash::Process | Crash::FailedSync) {
            // What recovery read from the cache and showed to applications must outlast the cache.
            self.crashes.push("DropUnsynced after recovery".to_owned());
            let mut ledger = ledger.clone();
            ledger.restart_from(resolved);
            let image = disk.image().after(Crash::DropUnsynced, &mut self.rng);
            self.survivors(image, &ledger)?;
            self.crashes.pop();
        }
        Ok(points)
    }

    /// What a recovery from `image` finds.
    pub fn survivors(&mut self, image: Image, ledger: &Ledger) -> Result<State, Violation> {
        let node = Node::open(&FakeDisk::new(image), self.rng.u64(..))?;
        Ok(self.examine(node, ledger)?.0)
    }

    /// Returns the state as recovered, and after ending its prepared branches, which shows what they held.
    pub fn examine(&mut self, mut node: Node, ledger: &Ledger) -> Result<(State, State), Violation> {
        self.coverage.count("recovery");
        let mut probe = Probe::connect(&mut node)?;
        ledger.check_first_id(probe.new_message_id()?)?;
        let recovered = ledger.explain(&probe.view(ledger)?)?;
        if recovered.branches.is_empty() {
            return Ok((recovered.clone(), recovered));
        }
        self.coverage.count("recovery in doubt");
        let mut ledger = ledger.clone();
        ledger.restart_from(recovered.clone());
        for xid in ledger.in_doubt() {
            let commits = self.rng.bool();
            probe.resolve(xid.clone(), commits)?;
            ledger.acknowledge(&Change::Resolve { xid, commits })?;
        }
        Ok((recovered, ledger.explain(&probe.view(&ledger)?)?))
    }
}
