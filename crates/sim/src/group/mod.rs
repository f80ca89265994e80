//! A group of replicas under the single node's workload and ledger, among failing machines and networks.
//!
//! A seed fixes the faults and the work. It does not fix `openraft`'s election timers, so two runs differ.

mod faults;
mod process;
mod wires;

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use parking_lot::Mutex;
use replica::{Deposed, Grip, Tenure};
use tokio::task::JoinHandle;

use self::process::{Process, Volume, failed, finished};
use self::wires::Wires;
use crate::check::Checker;
use crate::node::{Node, log_options};
use crate::workload::Workload;
use crate::{Coverage, Crash, Failure, FakeDisk, Image, Sabotage, Violation, require};

const TICK: Duration = Duration::from_millis(10);
/// No recovery that works comes near this.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy)]
pub struct GroupPlan {
    pub seed: u64,
    pub machines: usize,
    /// Each round is one fault. They come in a shuffled order, every kind once before any twice.
    pub rounds: usize,
    /// Only the faults whose names hold this.
    pub faults: &'static str,
    pub sabotage: Option<Sabotage>,
}

pub fn simulate_group(plan: GroupPlan, coverage: &mut Coverage) -> Result<(), Box<Failure>> {
    let mut rng = Rng::with_seed(plan.seed);
    let mut group = Group {
        checker: Checker { rng: rng.fork(), coverage, sabotage: None, crashes: Vec::new() },
        workload: Workload::new(rng.fork()),
        machines: (0..plan.machines).map(|_| Machine::default()).collect(),
        listed: plan.machines,
        wires: Arc::default(),
        now: Duration::ZERO,
        service: None,
        is_resting: false,
        tenures: 0,
        history: Vec::new(),
        plan,
        rng,
    };
    group.live().map_err(|violation| {
        Box::new(Failure { seed: plan.seed, step: group.now.as_millis() as usize, crashes: group.history, violation })
    })
}

#[derive(Default)]
struct Machine {
    volume: Volume,
    /// Before the process, whose runtime it needs.
    office: Option<Office>,
    process: Option<Process>,
    is_paused: bool,
    /// How many turns in 256 its disk sits out, if more than usual.
    disk_delay: Option<u16>,
    /// It strikes in the middle of the disk's next work.
    doom: Option<Crash>,
}

/// A tenure, which may outlast its service on a machine that is paused.
struct Office {
    tenure: Arc<Tenure>,
    commit: Option<JoinHandle<Result<(), Deposed>>>,
    ending: Option<JoinHandle<()>>,
}

/// The queue manager that the applications are connected to.
struct Service {
    machine: usize,
    node: Node,
    is_open: bool,
    commits: u64,
}

struct Group<'a> {
    plan: GroupPlan,
    rng: Rng,
    now: Duration,
    machines: Vec<Machine>,
    /// How many peers a node is given when it starts.
    listed: usize,
    wires: Arc<Mutex<Wires>>,
    service: Option<Service>,
    workload: Workload,
    /// The applications do nothing new.
    is_resting: bool,
    tenures: u64,
    checker: Checker<'a>,
    history: Vec<String>,
}

impl Group<'_> {
    fn live(&mut self) -> Result<(), Violation> {
        if self.rng.bool() {
            self.seed_from_single_node()?;
        }
        self.recover()?;
        let mut faults = Vec::new();
        for _ in 0..self.plan.rounds {
            if faults.is_empty() {
                faults = faults::ALL.into_iter().filter(|(name, _)| name.contains(self.plan.faults)).collect();
                self.rng.shuffle(&mut faults);
            }
            let (name, fault) = faults.pop().expect("it has just been filled");
            self.history.push(format!("{name} at {} ms", self.now.as_millis()));
            self.checker.coverage.count(name);
            self.run_for(20..400)?;
            fault(self)?;
            self.recover()?;
        }
        // The ledger is held against each new leader's log, so the last work needs one more.
        faults::switch_over(self)?;
        self.recover()
    }

    fn seed_from_single_node(&mut self) -> Result<(), Violation> {
        let disk = self.machines[self.rng.usize(..self.plan.machines)].volume.current();
        let mut node = Node::open(&disk, self.rng.u64(..))?;
        self.workload.start(&mut node);
        for _ in 0..300 {
            self.workload.act(&mut node);
            node.settle()?;
            self.workload.hear(&mut node, false, self.checker.coverage)?;
        }
        self.checker.coverage.count("group from a single node");
        node.stop()
    }

    fn boot(&mut self, machine: usize) -> Result<(), Violation> {
        let (volume, place) = (self.machines[machine].volume.clone(), (machine, self.listed));
        let mut start = || Process::start(place, &volume, &self.wires, self.now, &mut self.rng);
        let started = match start() {
            Err(error) if error.needs_new_log() && volume.current().has_failed() => {
                self.checker.coverage.count("damaged log set aside");
                let mut disks = volume.0.borrow_mut();
                (disks.current, disks.follows_damage) = (FakeDisk::default(), true);
                drop(disks);
                start()
            }
            started => started,
        };
        self.machines[machine].process = Some(started.map_err(failed)?);
        Ok(())
    }

    /// Ends the process, and leaves the disk as `crash` leaves `image`.
    fn halt(&mut self, machine: usize, image: &Image, crash: Crash) {
        self.service.take_if(|service| service.machine == machine);
        let volume = std::mem::take(&mut self.machines[machine]).volume;
        let disks = &mut *self.machines[machine].volume.0.borrow_mut();
        disks.current = FakeDisk::new(image.after(crash, &mut self.rng));
        (disks.follows_damage, disks.log_seed) = (volume.0.borrow().follows_damage, self.rng.u64(..));
    }

    fn tick(&mut self) -> Result<(), Violation> {
        self.now += TICK;
        let accepted = self.wires.lock().carry(&mut self.rng);
        for (machine, socket) in accepted {
            if let Some(process) = self.machines.get(machine).and_then(|machine| machine.process.as_ref()) {
                process.accept(socket);
            }
        }
        for machine in 0..self.machines.len() {
            if !self.machines[machine].is_paused {
                self.run_consensus(machine)?;
                self.run_keeper(machine)?;
            }
        }
        let holders = (0..self.machines.len()).filter(|machine| self.grip(*machine) == Grip::Held).count();
        require(holders <= 1, || format!("{holders} replicas hold the lease"))?;
        self.serve()
    }

    fn grip(&self, machine: usize) -> Grip {
        let Machine { office: Some(office), process: Some(process), .. } = &self.machines[machine] else {
            return Grip::Lost;
        };
        office.tenure.lease().grip(process.clock(self.now))
    }

    fn run_consensus(&mut self, machine: usize) -> Result<(), Violation> {
        let Machine { process: Some(process), office, .. } = &mut self.machines[machine] else { return Ok(()) };
        let tenure = process.run_consensus(self.now)?;
        if let Some(held) = office {
            if let Some(Ok(())) = finished(&mut held.commit)?
                && let Some(service) = self.service.as_mut().filter(|service| service.machine == machine)
            {
                service.node.hear_committed();
                service.commits += 1;
            }
            finished(&mut held.ending)?;
            if held.ending.is_none() && held.commit.is_none() {
                *office = None;
                self.service.take_if(|service| service.machine == machine);
            }
        }
        let Some(tenure) = tenure.map(Arc::new) else { return Ok(()) };
        let watched = Arc::clone(&tenure);
        let ending = Some(process.runtime.spawn(async move { watched.ending().await }));
        *office = Some(Office { tenure, commit: None, ending });
        // It may have been paused as the tenure began, and deposed since.
        if self.grip(machine) == Grip::Held {
            return self.begin_service(machine);
        }
        self.machines[machine].office.take().and_then(|office| office.ending).iter().for_each(JoinHandle::abort);
        Ok(())
    }

    /// Holds the new leader's log against all that the applications have been told.
    fn begin_service(&mut self, machine: usize) -> Result<(), Violation> {
        self.tenures += 1;
        self.checker.coverage.count("tenure");
        let copy = FakeDisk::new(self.machines[machine].volume.current().image());
        replica::detach(engine::recover_log(copy.clone(), log_options(self.rng.u64(..)))?)?;
        let survivors = self.checker.survivors(copy.image(), &self.workload.ledger)?;
        self.workload.ledger.restart_from(survivors);
        let process = self.machines[machine].process.as_mut().expect("it has just been elected");
        let node = Node::lead(process.keeper.log(), self.rng.u64(..))?;
        self.service = Some(Service { machine, node, is_open: false, commits: 0 });
        Ok(())
    }

    fn run_keeper(&mut self, index: usize) -> Result<(), Violation> {
        let machine = &mut self.machines[index];
        let is_busy = self.rng.u16(..256) < machine.disk_delay.unwrap_or(50);
        let Some(process) = machine.process.as_mut().filter(|_| !is_busy) else { return Ok(()) };
        let disk = machine.volume.current();
        disk.sabotage(self.plan.sabotage.filter(|_| self.tenures > 0));
        let Some(crash) = machine.doom else { return process.run_keeper(self.now).map_err(failed) };
        let (outcome, points) = disk.record(|| process.run_keeper(self.now));
        outcome.map_err(failed)?;
        if let Some((_, image)) = self.rng.choice(&points) {
            self.checker.coverage.count("crash amid a write");
            self.halt(index, image, crash);
        }
        Ok(())
    }

    fn serve(&mut self) -> Result<(), Violation> {
        let Some(machine) = self.service.as_ref().map(|service| service.machine) else { return Ok(()) };
        let may_answer = self.grip(machine) == Grip::Held;
        let (Machine { office: Some(office), process: Some(process), is_paused: false, .. }, Some(service), true) =
            (&mut self.machines[machine], &mut self.service, may_answer)
        else {
            return Ok(());
        };
        let node = &mut service.node;
        node.settle()?;
        if !service.is_open && node.is_settled() {
            service.is_open = true;
            self.workload.start(node);
        }
        if service.is_open {
            self.workload.hear(node, false, self.checker.coverage)?;
            for _ in 0..if self.is_resting { 0 } else { self.rng.usize(..4) } {
                self.workload.act(node);
                self.workload.hear(node, false, self.checker.coverage)?;
            }
            node.pass_time(TICK.as_millis() as u64);
            self.workload.see_clock(node.now.wall);
            node.settle()?;
            node.reclaim()?;
            self.workload.hear(node, false, self.checker.coverage)?;
        }
        if let Some(changes) = node.take_proposal().filter(|_| office.ending.is_some()) {
            let tenure = Arc::clone(&office.tenure);
            office.commit = Some(process.runtime.spawn(async move { tenure.commit(changes).await }));
        }
        Ok(())
    }

    fn run_for(&mut self, ms: std::ops::Range<u64>) -> Result<(), Violation> {
        let end = self.now + Duration::from_millis(self.rng.u64(ms));
        self.run_until("time to pass", |group| group.now >= end)
    }

    fn run_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> Result<(), Violation> {
        let deadline = self.now + PATIENCE;
        while !holds(self) {
            require(self.now < deadline, || format!("waited in vain for {what}: {:?}", self.views()))?;
            self.tick()?;
        }
        Ok(())
    }

    fn view(&self, machine: usize) -> Option<replica::Group> {
        let process = self.machines[machine].process.as_ref()?;
        let _its_clock = process.runtime.enter();
        process.node.as_ref().map(replica::Node::group)
    }

    fn views(&self) -> Vec<Option<replica::Group>> {
        (0..self.machines.len()).map(|machine| self.view(machine)).collect()
    }

    fn is_whole(&self) -> bool {
        let leader = self.service.as_ref().filter(|service| service.is_open).map(|service| service.machine);
        let view = leader.filter(|leader| self.grip(*leader) == Grip::Held).and_then(|leader| self.view(leader));
        view.is_some_and(|view| view.members.iter().all(|member| member.is_in_sync))
    }

    /// Ends every fault. The group must then become whole by itself, with the same records on every disk.
    fn recover(&mut self) -> Result<(), Violation> {
        self.wires.lock().cut.clear();
        for index in 0..self.machines.len() {
            let machine = &mut self.machines[index];
            (machine.is_paused, machine.disk_delay, machine.doom) = (false, None, None);
            machine.volume.current().end_trouble();
            if machine.process.is_none() {
                self.boot(index)?;
            }
        }
        // What the leader knows of the others is a little old.
        self.run_for(1200..1300)?;
        self.run_until("the group to be whole", |group| group.is_whole())?;
        self.is_resting = true;
        self.run_until("every disk to have the same records", |group| {
            let is_due = group.now.as_millis().is_multiple_of(100) && group.is_whole();
            let mut processes = group.machines.iter_mut().filter_map(|machine| machine.process.as_mut());
            let mut next = || processes.next().map(|process| process.records().ok());
            is_due
                && next().is_some_and(|first| first.is_some() && std::iter::from_fn(next).all(|other| other == first))
        })?;
        self.is_resting = false;
        Ok(())
    }
}
