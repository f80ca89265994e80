package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** What can happen to a healthy group. Each ends the leader's tenure, and leaves enough for another to begin. */
enum Fault {
    KILL(scene -> scene.leader().kill()),
    TERMINATE(scene -> scene.leader().stop()),
    SWITCH_OVER(scene -> scene.leader().run("", "replica", "switch-over", scene.first().name)),
    FREEZE(scene -> scene.leader().freeze()),
    /** Clients still reach the leader. */
    ISOLATE(scene -> isolate(scene.leader(), scene.first(), scene.second())),
    LEADER_HEARS_NOTHING(scene -> scene.leader().host.dropIncoming("ip saddr " + scene.followers())),
    LEADER_IS_NOT_HEARD(scene -> scene.leader().host.dropOutgoing("ip daddr " + scene.followers())),
    /** It still answers the others' calls. */
    LEADER_CANNOT_CALL(scene -> scene.leader().host.dropOutgoing("tcp dport " + Node.REPLICA_PORT)),
    BRIDGE(Fault::bridge),
    POWER_CUT_ON_ALL(Fault::cutPowerOnAll),
    POWER_CUT_WHILE_ONE_IS_PAUSED(Fault::cutPowerWhileOneIsPaused),
    WIPE_LEADER(Fault::wipeLeader),
    WIPE_WHILE_ONE_LAGS(Fault::wipeWhileOneLags),
    DAMAGE_WHILE_ONE_LAGS(Fault::damageWhileOneLags),
    DAMAGE_THE_NEXT_LEADER(Fault::damageTheNextLeader),
    INTERRUPT_SNAPSHOT(Fault::interruptSnapshot),
    LAG_PAST_THE_LOG(Fault::lagPastTheLog),
    INTERRUPT_MEMBERSHIP_CHANGE(Fault::interruptMembershipChange);

    interface Work {
        void awaitCommits() throws Exception;

        /** Reads and checks every old message, if this node serves. */
        void browse(Node node) throws Exception;

        /** Writes this much to the log, and leaves none of it live. */
        void churn(int megabytes) throws Exception;
    }

    /** The followers are in either order. */
    record Scene(Replicas group, Node leader, Node first, Node second, Work work, Random random) {
        /** As a set of nftables. */
        String followers() {
            return "{ %s, %s }".formatted(first.host.address, second.host.address);
        }
    }

    private interface Strike {
        void on(Scene scene) throws Exception;
    }

    /** Longer than a node waits before it stands for election. */
    private static final int ELECTION_MILLIS = 2_000;
    /** Well short of the load's ballast. */
    private static final int SNAPSHOT_KILOBYTES = 512;
    /** Well past what is kept for a node that is away. */
    private static final int CHURN_MEGABYTES = 96;
    private static final int MEMBERSHIP_CHANGE_MILLIS = 400;

    private final Strike strike;

    Fault(Strike strike) {
        this.strike = strike;
    }

    void strike(Scene scene) throws Exception {
        strike.on(scene);
    }

    private static void isolate(Node node, Node... others) throws IOException {
        for (Node other : others) {
            node.host.cutFrom(other.host);
        }
    }

    /** The second follower alone reaches both the others. Work must go on, and then it alone has all of it. */
    private static void bridge(Scene scene) throws Exception {
        isolate(scene.leader(), scene.first());
        Thread.sleep(ELECTION_MILLIS);
        scene.work().awaitCommits();
        isolate(scene.leader(), scene.second());
    }

    /** The cable goes first, since a machine without power closes no sockets. The nodes stay unplugged. */
    private static void cutPower(Node... nodes) throws IOException {
        for (Node node : nodes) {
            node.host.unplug();
        }
        List.of(nodes).forEach(Node::kill);
        List.of(nodes).stream().map(node -> Fixture.background(() -> {
            node.disk.cutPower();
            return null;
        })).toList().forEach(CompletableFuture::join);
    }

    private static void restart(Scene scene, Node... nodes) throws IOException {
        for (Node node : nodes) {
            node.host.heal();
            scene.group().start(node);
        }
    }

    /** The leader comes back last, so the followers must have synced what they acknowledged. */
    private static void cutPowerOnAll(Scene scene) throws IOException {
        cutPower(scene.leader(), scene.first(), scene.second());
        restart(scene, scene.first(), scene.second());
    }

    /** The last commits are then only on the disk that lost its power. */
    private static void cutPowerWhileOneIsPaused(Scene scene) throws Exception {
        scene.first().freeze();
        // Otherwise it would catch up from its sockets' buffers.
        isolate(scene.first(), scene.leader());
        scene.work().awaitCommits();
        cutPower(scene.second(), scene.leader());
        scene.first().thaw();
        restart(scene, scene.second());
    }

    private static void wipeLeader(Scene scene) throws IOException {
        scene.leader().kill();
        scene.leader().disk.wipe();
        restart(scene, scene.leader());
    }

    private static void wipeWhileOneLags(Scene scene) throws Exception {
        spoilWhileOneLags(scene, spoiled -> spoiled.second().disk.wipe());
    }

    private static void damageWhileOneLags(Scene scene) throws Exception {
        spoilWhileOneLags(scene, spoiled -> spoiled.second().disk.scratch(spoiled.random()));
        scene.group().await("the damage to be noticed", scene.second().disk::hasALogSetAside);
    }

    /** A node that lags and one that has forgotten are a majority, but must wait for the one that has the commits. */
    private static void spoilWhileOneLags(Scene scene, Strike spoil) throws Exception {
        isolate(scene.first(), scene.leader(), scene.second());
        // A segment that has just begun could have the damage in its last frame, which passes for a torn write.
        Path segment;
        do {
            scene.second().thaw();
            segment = scene.second().disk.newestSegment();
            scene.work().awaitCommits();
            scene.second().freeze();
        } while (!segment.equals(scene.second().disk.newestSegment()));
        scene.leader().kill();
        scene.second().kill();
        int tenure = scene.group().tenure();
        spoil.on(scene);
        restart(scene, scene.first(), scene.second());
        Thread.sleep(ELECTION_MILLIS);
        assertEquals(tenure, scene.group().tenure(), "a node leads that lacks commits");
        restart(scene, scene.leader());
    }

    /** A running follower seldom reads its log, so it learns of the damage once it is asked to lead. */
    private static void damageTheNextLeader(Scene scene) throws Exception {
        Node damaged = scene.first();
        CompletableFuture<Integer> exit = damaged.expectEnd();
        damaged.disk.riddle(scene.random());
        scene.group().await("the damaged node to end", () -> {
            scene.leader().attempt("", "replica", "switch-over", damaged.name);
            scene.work().browse(damaged);
            return exit.isDone();
        });
        assertEquals(1, exit.join());
        assertTrue(damaged.disk.hasALogSetAside());
        // Reclaiming may have found the damage before the lead moved.
        scene.leader().attempt("", "replica", "switch-over", scene.second().name);
    }

    /** The snapshot's sender loses power, or both of its ends do. */
    private static void interruptSnapshot(Scene scene) throws Exception {
        Node joining = scene.first();
        joining.kill();
        joining.disk.wipe();
        stallSnapshot(scene, joining);
        assertFalse(joining.view().inSync().contains(joining.name), "it is in sync with part of a snapshot");
        cutPower(scene.random().nextBoolean() ? new Node[] {scene.leader(), joining} : new Node[] {scene.leader()});
        restart(scene, scene.leader(), joining);
    }

    /** A node that keeps its vote and its old log loses power within a snapshot, and again just after one. */
    private static void lagPastTheLog(Scene scene) throws Exception {
        Node lagging = scene.first();
        long snapshots = lagging.snapshotsTaken();
        lagging.kill();
        scene.work().churn(CHURN_MEGABYTES);
        stallSnapshot(scene, lagging);
        cutPower(lagging);
        restart(scene, lagging);
        scene.group().await("a snapshot under load", () -> lagging.snapshotsTaken() > snapshots);
        cutPower(lagging, scene.leader());
        restart(scene, lagging);
    }

    /** Starts the node, whose firewall lets only the first part of a snapshot in. */
    private static void stallSnapshot(Scene scene, Node node) throws IOException {
        node.host.dropIncoming("quota over " + SNAPSHOT_KILOBYTES + " kbytes");
        scene.group().start(node);
        scene.group().await("a snapshot to begin", node.host::hasDropped);
    }

    /** A node with a new name replaces a follower, and the leader loses power as it gives the newcomer a vote. */
    private static void interruptMembershipChange(Scene scene) throws Exception {
        Replicas group = scene.group();
        Node newcomer = scene.first();
        group.nodes.forEach(Node::kill);
        int tenure = group.tenure();
        long snapshots = newcomer.snapshotsTaken();
        newcomer.disk.wipe();
        newcomer.name = newcomer.name.substring(0, 1) + tenure;
        group.heal();
        group.await("a leader", () -> group.tenure() > tenure);
        group.await("the newcomer's snapshot", () -> newcomer.snapshotsTaken() > snapshots);
        Node leader = group.leader(group.tenure());
        // Without the other old member, the change can begin but not end.
        if (scene.random().nextBoolean()) {
            isolate(scene.leader(), scene.second());
        }
        Thread.sleep(scene.random().nextInt(MEMBERSHIP_CHANGE_MILLIS));
        cutPower(leader);
        group.heal();
    }
}
