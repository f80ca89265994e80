//! One simulation: several lives of a queue manager, each begun on what the last one's end left.

use fastrand::Rng;
use log::Backup;

use crate::check::Checker;
use crate::disk::CrashPoint;
use crate::node::Node;
use crate::probe::Probe;
use crate::trouble::{DiskFault, Trouble};
use crate::workload::Workload;
use crate::{Coverage, Crash, Failure, FakeDisk, Image, Sabotage, Violation, damage, require};

/// One in this many visits to the disk ends the life.
const VISITS_PER_LIFE: u32 = 30;
/// One in this many steps is a clean stop.
const STEPS_PER_CLEAN_STOP: u32 = 2000;
/// With faults, one in this many steps has its crash points kept, and one in this many begins something unusual.
const STEPS_PER_SAMPLE: u32 = 12;
const STEPS_PER_UPSET: u32 = 120;
const YEAR_MS: i64 = 365 * 86_400_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Every kind of crash after every operation, on a disk that works.
    EveryCrash,
    /// A sample of the crashes, among failing disks, stalls, clock jumps and backups. It ends with damage.
    Faults,
}

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    pub steps: usize,
    pub mode: Mode,
    /// Begins once the queue manager has been made, so that it harms applications' work and not just the first start.
    pub sabotage: Option<Sabotage>,
}

/// The same plan always gives the same run.
pub fn simulate(plan: Plan, coverage: &mut Coverage) -> Result<(), Box<Failure>> {
    let mut rng = Rng::with_seed(plan.seed);
    let checker = Checker { rng: rng.fork(), coverage, sabotage: plan.sabotage, crashes: Vec::new() };
    let mut run = Run { plan, step: 0, workload: Workload::new(rng.fork()), rng, checker };
    run.all_lives().map_err(|violation| {
        Box::new(Failure { seed: plan.seed, step: run.step, crashes: run.checker.crashes.clone(), violation })
    })
}

struct Run<'a> {
    plan: Plan,
    step: usize,
    rng: Rng,
    workload: Workload,
    checker: Checker<'a>,
}

/// A queue manager that is running.
struct Life {
    disk: FakeDisk,
    node: Node,
}

impl Run<'_> {
    fn all_lives(&mut self) -> Result<(), Violation> {
        let mut image = Image::default();
        while self.step < self.plan.steps {
            let life = self.start(image)?;
            image = self.live(life)?;
        }
        if self.plan.mode == Mode::Faults { self.suffer_damage(image) } else { Ok(()) }
    }

    fn start(&mut self, image: Image) -> Result<Life, Violation> {
        let disk = FakeDisk::new(image);
        disk.sabotage(self.plan.sabotage.filter(|_| self.step > 0));
        let (node, points) = disk.record(|| Node::open(&disk, self.rng.u64(..)));
        // Later starts are recoveries, and the checker crashes those.
        if self.step == 0 && self.plan.sabotage.is_none() {
            self.crash_at(&points)?;
        }
        disk.sabotage(self.plan.sabotage);
        let mut life = Life { disk, node: node? };
        self.workload.start(&mut life.node);
        Ok(life)
    }

    /// Returns what the next life finds.
    fn live(&mut self, mut life: Life) -> Result<Image, Violation> {
        let has_faults = self.plan.mode == Mode::Faults;
        while self.step < self.plan.steps && self.rng.u32(..STEPS_PER_CLEAN_STOP) != 0 {
            if has_faults && self.rng.u32(..STEPS_PER_UPSET) == 0 {
                match self.upset(&mut life) {
                    Err(Violation::Log(_)) if life.disk.has_failed() => return self.restart_after_failure(&life.disk),
                    other => other?,
                }
            }
            let (outcome, points) = match has_faults && self.rng.u32(..STEPS_PER_SAMPLE) != 0 {
                true => (self.advance(&mut life.node), Vec::new()),
                false => life.disk.record(|| self.advance(&mut life.node)),
            };
            outcome?;
            // A sabotaged run is looking for one failure, and checks only where that can be.
            if self.plan.sabotage.is_none_or(Sabotage::is_of_start) || life.disk.is_exposed() {
                self.crash_at(&points)?;
            }
            if !points.is_empty() && self.rng.u32(..if has_faults { 4 } else { VISITS_PER_LIFE }) == 0 {
                return self.end_at_one_of(&points);
            }
            self.hear(&mut life)?;
        }
        let (stopped, points) = life.disk.record(|| life.node.stop());
        stopped?;
        self.checker.coverage.count("clean stop");
        self.crash_at(&points)?;
        self.end_with(life.disk.image())
    }

    fn crash_at(&mut self, points: &[CrashPoint]) -> Result<(), Violation> {
        let (points, crashes) = match self.plan.mode {
            Mode::EveryCrash => (points, &Crash::ALL[..]),
            Mode::Faults => (one_of(points, &mut self.rng), one_of(&Crash::ALL, &mut self.rng)),
        };
        self.checker.crash_at(points, crashes, &self.workload.ledger)
    }

    fn advance(&mut self, node: &mut Node) -> Result<(), Violation> {
        self.step += 1;
        match self.rng.u32(..100) {
            0..50 => self.workload.act(node),
            50..57 => _ = node.step_writer()?,
            57..72 if node.step_reader() => self.checker.coverage.count("body read"),
            72..77 if node.reclaim()? => self.checker.coverage.count("reclaim"),
            77..79 => node.pass_time(self.rng.u64(..150)),
            _ => _ = node.step_core(),
        }
        Ok(())
    }

    fn hear(&mut self, life: &mut Life) -> Result<(), Violation> {
        self.workload.see_clock(life.node.now.wall);
        self.workload.hear(&mut life.node, life.disk.has_failed(), self.checker.coverage)
    }

    /// Up to `most_steps` with no crash.
    fn work(&mut self, life: &mut Life, most_steps: usize) -> Result<(), Violation> {
        (0..self.rng.usize(..most_steps)).try_for_each(|_| self.advance(&mut life.node).and_then(|()| self.hear(life)))
    }

    fn upset(&mut self, life: &mut Life) -> Result<(), Violation> {
        match self.rng.u32(..10) {
            0 => self.stall(life)?,
            1 => {
                self.checker.coverage.count("clock jump");
                let most_ms = if self.rng.bool() { 1000 } else { YEAR_MS };
                life.node.jump_clock(self.rng.i64(-most_ms..most_ms));
            }
            2 => self.workload.owe_puts(self.rng.usize(..40)),
            3 => self.back_up(life)?,
            _ => {
                life.disk.begin_trouble(self.trouble());
                self.work(life, 300)?;
                life.disk.end_trouble();
                self.expect_service(life)?;
            }
        }
        self.hear(life)
    }

    fn trouble(&mut self) -> Trouble {
        let (fault, name) = one_of(&DiskFault::REPORTED, &mut self.rng)[0];
        self.checker.coverage.count(name);
        Trouble::new(fault, self.rng.bool(), self.rng.fork())
    }

    /// The disk does nothing for seconds, and what is acknowledged meanwhile must not need it.
    fn stall(&mut self, life: &mut Life) -> Result<(), Violation> {
        self.checker.coverage.count("stall");
        for _ in 0..30 {
            self.workload.act(&mut life.node);
            self.hear(life)?;
            life.node.pass_time(100);
            self.hear(life)?;
        }
        self.checker.crash_at(&[("stall", life.disk.image())], &[Crash::DropUnsynced], &self.workload.ledger)?;
        self.expect_service(life)
    }

    /// Within two seconds of a fault's end, every call has its answer and a new application is served.
    fn expect_service(&mut self, life: &mut Life) -> Result<(), Violation> {
        for _ in 0..2 {
            life.node.pass_time(1000);
            self.workload.see_clock(life.node.now.wall);
            life.node.settle()?;
            self.hear(life)?;
        }
        let unanswered = self.workload.unanswered();
        require(unanswered.is_empty(), || format!("{unanswered:?} have no answer after the fault has ended"))?;
        let mut probe = Probe::connect(&mut life.node)?;
        probe.pass_message(1)?;
        self.checker.coverage.count("service resumed");
        probe.disconnect()
    }

    /// The copy must hold what the queue manager did when the copy ended, even if power fails at once.
    fn back_up(&mut self, life: &mut Life) -> Result<(), Violation> {
        let copy = FakeDisk::default();
        let failed = |error| Violation::Behaviour(format!("a backup failed: {error}"));
        let mut backup = Backup::begin(life.disk.clone(), copy.clone()).map_err(failed)?;
        // A copy may end at any frame since it began, so the ledger of each step is a candidate.
        let mut ledgers = vec![self.workload.ledger.clone()];
        while backup.step().map_err(failed)? {
            for _ in 0..self.rng.usize(..12) {
                self.advance(&mut life.node)?;
                if !life.node.effects.replies.is_empty() || !life.node.effects.responses.is_empty() {
                    ledgers.push(self.workload.ledger.clone());
                }
                self.hear(life)?;
            }
            life.node.reclaim()?;
        }
        ledgers.push(self.workload.ledger.clone());
        self.checker.coverage.count("backup");
        let image = copy.image().after(Crash::DropUnsynced, &mut self.rng);
        let mut outcomes = ledgers.iter().rev().map(|ledger| self.checker.survivors(image.clone(), ledger));
        let latest = outcomes.next().expect("there is a ledger");
        latest.or_else(|violation| outcomes.find(Result::is_ok).unwrap_or(Err(violation))).map(drop)
    }

    /// The process has stopped on an error. The next start may meet one too, and must make nothing worse.
    fn restart_after_failure(&mut self, disk: &FakeDisk) -> Result<Image, Violation> {
        self.checker.coverage.count("stop on an error");
        let disk = FakeDisk::new(disk.image().after(Crash::Process, &mut self.rng));
        disk.begin_trouble(self.trouble());
        match Node::open(&disk, self.rng.u64(..)) {
            Ok(_) => {}
            Err(Violation::Recovery(engine::OpenError::Log(log::Error::Io { .. } | log::Error::Full { .. }))) => {
                self.checker.coverage.count("start that meets an error")
            }
            Err(other) => return Err(other),
        }
        let points = [("failure", disk.image())];
        self.checker.crash_at(&points, &[Crash::Process], &self.workload.ledger)?;
        self.end_at_one_of(&points)
    }

    /// The clean stop puts a frame after the damage, which is then in mid-log wherever it struck.
    fn suffer_damage(&mut self, image: Image) -> Result<(), Violation> {
        let mut life = self.start(image.clone())?;
        self.work(&mut life, 100)?;
        let kind = damage::inflict(&life.disk, &image, &mut self.rng);
        self.checker.crashes.push(kind.to_owned());
        let worked = self.work(&mut life, 150);
        life.disk.end_trouble();
        match worked.and_then(|()| life.node.stop()) {
            Err(Violation::Log(_)) if life.disk.has_failed() => self.checker.coverage.count("stop on damage"),
            other => other?,
        }
        let Some(harm) = life.disk.harm() else { return Ok(()) };
        self.checker.coverage.count(kind);
        self.checker.after_damage(&life.disk.image(), &harm, &self.workload.ledger)
    }

    fn end_at_one_of(&mut self, points: &[CrashPoint]) -> Result<Image, Violation> {
        let (_, image) = &one_of(points, &mut self.rng)[0];
        let image = image.after(one_of(&Crash::ALL, &mut self.rng)[0], &mut self.rng);
        self.checker.coverage.count("life after a crash");
        self.end_with(image)
    }

    fn end_with(&mut self, image: Image) -> Result<Image, Violation> {
        let survivors = self.checker.survivors(image.clone(), &self.workload.ledger)?;
        self.workload.ledger.restart_from(survivors);
        Ok(image)
    }
}

/// None of none.
fn one_of<'a, T>(all: &'a [T], rng: &mut Rng) -> &'a [T] {
    rng.choice(all.chunks(1)).unwrap_or_default()
}
