//! What goes wrong in a group. Each fault begins with a whole group at work, and the caller ends it.

use std::time::Duration;

use tokio::task::JoinHandle;

use super::Group;
use super::process::{failed, finished, name};
use crate::damage::Harm;
use crate::trouble::{DiskFault, Trouble};
use crate::{Crash, Image, Violation, require};

type Outcome = Result<(), Violation>;
type Fault = fn(&mut Group) -> Outcome;

pub(super) const ALL: [(&str, Fault); 20] = [
    ("isolated leader", isolate_leader),
    ("one-way partition", cut_one_way),
    ("bridge partition", cut_to_a_bridge),
    ("shifting partitions", shift_partitions),
    ("paused leader", pause_leader),
    ("killed leader", kill_leader),
    ("power loss on all", cut_all_power),
    ("power loss while another is paused", cut_power_during_pause),
    ("slow disk", slow_a_disk),
    ("stalled followers", stall_followers),
    ("hung disk", hang_leaders_disk),
    ("full disk", fill_a_disk),
    ("wiped disk", |group| wipe(group).map(drop)),
    ("damaged disk", damage),
    ("snapshot for a quorum", need_a_laggard),
    ("interrupted snapshot", interrupt_snapshot),
    ("interrupted membership change", interrupt_membership_change),
    ("resized group", resize),
    ("switchover", switch_over),
    ("interrupted switchover", interrupt_switchover),
];

/// Elections that collide stay well within it.
const FAILOVER_LIMIT: Duration = Duration::from_secs(10);
const POWER_LOSSES: [Crash; 3] = [Crash::DropUnsynced, Crash::KeepSome, Crash::DropNames];

impl Group<'_> {
    fn leader(&mut self) -> Result<usize, Violation> {
        self.run_until("a leader", |group| group.service.is_some())?;
        Ok(self.service.as_ref().expect("it was awaited").machine)
    }

    fn any(&mut self) -> usize {
        self.rng.usize(..self.machines.len())
    }

    fn other_than(&mut self, machine: usize) -> usize {
        (machine + self.rng.usize(1..self.machines.len())) % self.machines.len()
    }

    fn cut(&mut self, ways: impl Fn(usize, usize) -> bool) {
        let count = self.machines.len();
        let all = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        self.wires.lock().cut = all.filter(|(from, to)| ways(*from, *to)).collect();
    }

    fn crash_now(&mut self, machine: usize, crash: Crash) {
        self.halt(machine, &self.machines[machine].volume.current().image(), crash);
    }

    fn power_loss(&mut self) -> Crash {
        POWER_LOSSES[self.rng.usize(..POWER_LOSSES.len())]
    }

    /// In the middle of a write, if one comes soon.
    fn crash(&mut self, machine: usize, crash: Crash) -> Outcome {
        self.machines[machine].doom = Some(crash);
        let deadline = self.now + Duration::from_millis(200);
        self.run_until("a crash", |group| group.machines[machine].process.is_none() || group.now >= deadline)?;
        self.crash_now(machine, crash);
        Ok(())
    }

    /// The others must go on committing, whoever leads them.
    fn expect_service_without(&mut self, absent: usize) -> Outcome {
        let (began, tenures) = (self.now, self.tenures);
        let before = self.service.as_ref().map_or(0, |service| service.commits);
        self.run_until("the others to commit", |group| {
            let least = if group.tenures == tenures { before + 2 } else { 1 };
            group.service.as_ref().is_some_and(|service| service.machine != absent && service.commits >= least)
        })?;
        let took = self.now - began;
        require(took <= FAILOVER_LIMIT, || format!("the others took {took:?} to serve"))?;
        self.checker.coverage.count(if took <= Duration::from_secs(3) { "served within 3 s" } else { "served later" });
        self.run_for(10..2000)
    }
}

fn isolate_leader(group: &mut Group) -> Outcome {
    let leader = group.leader()?;
    group.cut(|from, to| from == leader || to == leader);
    group.expect_service_without(leader)
}

fn cut_one_way(group: &mut Group) -> Outcome {
    let (leader, is_deaf) = (group.leader()?, group.rng.bool());
    group.cut(|from, to| leader == if is_deaf { to } else { from });
    group.expect_service_without(leader)
}

/// The node that cannot hear the leader must not depose it.
fn cut_to_a_bridge(group: &mut Group) -> Outcome {
    let (leader, tenures) = (group.leader()?, group.tenures);
    let far = group.other_than(leader);
    group.cut(|from, to| [(leader, far), (far, leader)].contains(&(from, to)));
    group.run_for(2500..4000)?;
    require(group.tenures == tenures, || "a bridge partition deposed the leader".to_owned())
}

/// Leaders come and go before their entries are committed.
fn shift_partitions(group: &mut Group) -> Outcome {
    for _ in 0..4 {
        let (ways, lone) = (group.rng.u32(..) & group.rng.u32(..), group.service.as_ref().map(|it| it.machine));
        group.cut(|from, to| Some(from) == lone || ways >> (5 * from + to) & 1 == 1);
        group.run_for(300..2200)?;
    }
    Ok(())
}

fn pause_leader(group: &mut Group) -> Outcome {
    let leader = group.leader()?;
    group.machines[leader].is_paused = true;
    // The short ones end about when the lease does.
    if group.rng.bool() { group.run_for(500..1800) } else { group.expect_service_without(leader) }
}

fn kill_leader(group: &mut Group) -> Outcome {
    let leader = group.leader()?;
    group.crash(leader, Crash::Process)?;
    if group.rng.bool() { Ok(()) } else { group.expect_service_without(leader) }
}

fn cut_all_power(group: &mut Group) -> Outcome {
    let (first, crash) = (group.any(), group.power_loss());
    group.crash(first, crash)?;
    for machine in 0..group.machines.len() {
        let crash = group.power_loss();
        group.crash_now(machine, crash);
    }
    // A bare quorum comes back first.
    let late = group.any();
    (0..group.machines.len()).filter(|machine| *machine != late).try_for_each(|machine| group.boot(machine))?;
    group.expect_service_without(late)
}

/// What the paused node missed is then on one running node's disk alone.
fn cut_power_during_pause(group: &mut Group) -> Outcome {
    let leader = group.leader()?;
    let paused = group.other_than(leader);
    group.machines[paused].is_paused = true;
    group.run_for(100..1500)?;
    let (victim, crash) = (group.other_than(paused), group.power_loss());
    group.crash(victim, crash)?;
    group.machines[paused].is_paused = false;
    group.expect_service_without(victim)
}

/// No entry can be committed until a node that was away has had its snapshot.
fn need_a_laggard(group: &mut Group) -> Outcome {
    let leader = group.leader()?;
    let count = group.machines.len();
    let (laggard, other) = ((leader + 1) % count, (leader + 2) % count);
    (leader + 3..leader + 3 + (count - 3) / 2).for_each(|spare| group.crash_now(spare % count, Crash::Process));
    group.crash_now(laggard, Crash::Process);
    group.run_until("its absence to be seen", |group| {
        group.view(leader).is_some_and(|view| view.members[laggard].role == replica::Role::Unknown)
    })?;
    group.workload.owe_puts(60);
    group.run_for(2500..3000)?;
    group.crash_now(other, Crash::Process);
    group.boot(laggard)?;
    group.run_for(2000..2100)?;
    group.expect_service_without(other)
}

fn slow_a_disk(group: &mut Group) -> Outcome {
    let machine = group.any();
    group.machines[machine].disk_delay = Some(250);
    group.run_for(1000..4000)
}

/// Commits wait, as on a single node whose disk stalls, but the applications stay connected.
fn stall_followers(group: &mut Group) -> Outcome {
    let (leader, tenures) = (group.leader()?, group.tenures);
    group.machines.iter_mut().for_each(|machine| machine.disk_delay = Some(256));
    group.machines[leader].disk_delay = None;
    group.run_for(3000..5000)?;
    require(group.service.is_some() && group.tenures == tenures, || "stalled disks deposed the leader".to_owned())
}

fn hang_leaders_disk(group: &mut Group) -> Outcome {
    let leader = group.leader()?;
    group.machines[leader].disk_delay = Some(256);
    group.run_until("the leader to give up", |group| group.service.as_ref().is_none_or(|it| it.machine != leader))?;
    group.expect_service_without(leader)
}

fn fill_a_disk(group: &mut Group) -> Outcome {
    let leader = group.leader()?;
    let follower = group.other_than(leader);
    group.machines[follower].volume.current().begin_trouble(Trouble::new(DiskFault::Full, true, group.rng.fork()));
    group.run_for(1000..3000)?;
    group.expect_service_without(follower)
}

fn wipe(group: &mut Group) -> Result<usize, Violation> {
    let machine = group.any();
    group.halt(machine, &Image::default(), Crash::Process);
    group.run_for(10..1500)?;
    group.boot(machine).map(|()| machine)
}

fn damage(group: &mut Group) -> Outcome {
    let machine = group.any();
    group.crash_now(machine, Crash::DropUnsynced);
    let volume = &group.machines[machine].volume;
    volume.0.borrow_mut().log_seed |= 1;
    volume.current().damage(|image| {
        let (name, bytes) = image.segments().next().expect("a log has a segment");
        let (inode, mut bytes) = (image.names[name], bytes.to_vec());
        let at = group.rng.usize(..bytes.len().min(1000));
        bytes[at] ^= 1;
        image.file(inode).replace(bytes);
        Harm::to(image, inode)
    });
    group.expect_service_without(machine)
}

fn interrupt(group: &mut Group, newcomer: usize) -> Outcome {
    let (leader, crash) = (group.leader()?, group.power_loss());
    let victim = if group.rng.bool() { newcomer } else { leader };
    if group.rng.bool() {
        group.cut(|from, to| from == victim || to == victim);
    } else {
        group.crash_now(victim, crash);
    }
    group.run_for(10..2500)
}

fn interrupt_snapshot(group: &mut Group) -> Outcome {
    let newcomer = wipe(group)?;
    group.run_until("a snapshot", |group| group.machines[newcomer].volume.0.borrow().incoming.is_some())?;
    group.run_for(0..300)?;
    interrupt(group, newcomer)
}

fn interrupt_membership_change(group: &mut Group) -> Outcome {
    let newcomer = wipe(group)?;
    group.run_until("the newcomer to have its snapshot", |group| {
        let process = group.machines[newcomer].process.as_mut();
        process.is_some_and(|process| process.keeper.log().keys(0..=log::Key::MAX).nth(1).is_some())
    })?;
    // The two steps of its promotion come within this time.
    group.run_for(10..450)?;
    interrupt(group, newcomer)
}

/// Between three and five, with one node restarted at a time.
fn resize(group: &mut Group) -> Outcome {
    let before = group.machines.len();
    group.listed = 8 - before;
    group.machines.resize_with(5, Default::default);
    for machine in 0..group.listed {
        group.crash_now(machine, Crash::Process);
        group.boot(machine)?;
        group.run_for(10..1500)?;
    }
    if group.rng.bool() {
        let any = group.rng.usize(..3);
        interrupt(group, any)?;
    }
    (group.listed..before).for_each(|machine| group.crash_now(machine, Crash::Process));
    group.machines.truncate(group.listed);
    Ok(())
}

/// Returns the heir, and the leader's task.
fn begin_switchover(group: &mut Group) -> Result<(usize, JoinHandle<Result<String, String>>), Violation> {
    group.run_until("the group to be whole", |group| group.is_whole())?;
    let leader = group.leader()?;
    let heir = group.other_than(leader);
    let process = group.machines[leader].process.as_ref().expect("it leads");
    let node = process.node.clone().expect("it leads");
    Ok((heir, process.runtime.spawn(async move { node.hand_over(Some(name(heir))).await })))
}

fn interrupt_switchover(group: &mut Group) -> Outcome {
    let (heir, _) = begin_switchover(group)?;
    group.run_for(10..120)?;
    group.cut(|from, to| from == heir || to == heir);
    group.expect_service_without(heir)
}

pub(super) fn switch_over(group: &mut Group) -> Outcome {
    let (heir, handing) = begin_switchover(group)?;
    let (mut handing, mut outcome) = (Some(handing), Ok(None));
    group.run_until("the switchover", |_| {
        outcome = finished(&mut handing);
        handing.is_none()
    })?;
    outcome?.transpose().map_err(failed)?;
    group.run_until("the heir to serve", |group| group.service.as_ref().is_some_and(|service| service.machine == heir))
}
