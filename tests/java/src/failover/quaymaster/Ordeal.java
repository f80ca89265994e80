package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.ibm.mq.MQException;
import com.ibm.mq.MQMessage;
import com.ibm.mq.MQQueue;
import com.ibm.mq.MQQueueManager;
import com.ibm.mq.jakarta.jms.MQConnectionFactory;
import com.ibm.mq.jakarta.jms.MQXAConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import quaymaster.History.Outcome;
import quaymaster.History.Sent;

/** One group of replicas under load, through a series of faults, and then the checks. */
final class Ordeal implements Fault.Work {
    private static final int COMMITS = 20;
    /** For the ambush's calls to reach a frozen node's sockets. */
    private static final int AMBUSH_MILLIS = 20;
    private static final String OBJECTS = """
            DEFINE CHANNEL(SHARED) CHLTYPE(SVRCONN) MCAUSER('app') HBINT(1)
            DEFINE CHANNEL(UNSHARED) CHLTYPE(SVRCONN) MCAUSER('app') HBINT(1) SHARECNV(1)
            DEFINE CHANNEL(PATIENT) CHLTYPE(SVRCONN) MCAUSER('app') SHARECNV(1)
            SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('app') AUTHADD(CONNECT, INQ)
            SET AUTHREC PROFILE('**') OBJTYPE(QUEUE) PRINCIPAL('app') AUTHADD(ALLMQI)
            SET AUTHREC PROFILE('**') OBJTYPE(TOPIC) PRINCIPAL('app') AUTHADD(ALLMQI)
            DEFINE QLOCAL(WORK.1)
            DEFINE QLOCAL(WORK.2)
            DEFINE QLOCAL(WORK.BALLAST)
            DEFINE QLOCAL(PROBE.STOCKED)
            DEFINE QLOCAL(PROBE.SCRATCH)
            DEFINE QLOCAL(IN.DOUBT)
            DEFINE QLOCAL(NEWS)
            DEFINE SUB(NEWS) TOPICSTR('news') DEST(NEWS)
            """;

    private final Replicas group;
    private final Random random;
    private final PrintStream events;
    private final JmsLoad load;
    private final Probes probes = new Probes();
    /** The tenure in which the load's crew began. */
    private int crewTenure = -1;

    private Ordeal(Replicas group, Random random, PrintStream events) throws IOException {
        this.group = group;
        this.random = random;
        this.events = events;
        load = new JmsLoad(group.network.clientAddress());
    }

    /** Returns a summary. */
    static String run(List<Fault> faults, Random random, Path folder, Path logs) throws Exception {
        try (Replicas group = new Replicas(folder);
                PrintStream events = new PrintStream(logs.resolve("events.log").toFile())) {
            group.found(folder, logs);
            return new Ordeal(group, random, events).endure(faults);
        }
    }

    private String endure(List<Fault> faults) throws Exception {
        prepare(group.awaitHealth());
        for (Fault fault : faults) {
            failOver(fault);
        }
        load.relieveCrew();
        group.await("every application to reconnect and finish", load::hasEnded);
        for (Node node : group.nodes) {
            handOverTo(node);
            assertEquals(List.of(), load.history.violations(contents(node)), "on " + node);
        }
        assertOtherStateSurvived(group.awaitHealth());
        for (Node node : group.nodes) {
            node.kill();
            assertFalse(node.log().contains("panicked"), node + " panicked");
        }
        group.await("the probes to end", probes::haveEnded);
        assertEquals(List.of(), probes.service.violations());
        return "%d faults, %d tenures; units: %d committed, %d backed out, %d unknown; %d interrupted calls".formatted(
                faults.size(), group.tenure() + 1, load.history.count(Outcome.COMMITTED),
                load.history.count(Outcome.BACKED_OUT), load.history.count(Outcome.UNKNOWN), load.interruptions.get());
    }

    /** Nothing here is done twice, so all of it has to be replicated. */
    private void prepare(Node leader) throws Exception {
        leader.run(OBJECTS, "mqsc");
        try (Connection connection = aim(new MQConnectionFactory(), leader).createConnection();
                XAJMSContext context = aim(new MQXAConnectionFactory(), leader).createXAContext()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            session.createProducer(session.createQueue(Probes.STOCKED)).send(session.createMessage());
            load.putBallast(session);
            InDoubt.prepare(context, "IN.DOUBT");
        }
        group.onNewLeader(probes::watch);
        probes.watch(leader);
    }

    private void failOver(Fault fault) throws Exception {
        awaitCommits();
        Node leader = group.awaitHealth();
        int tenure = group.tenure();
        Runnable ambush = probes.ambush(leader);
        List<Node> followers = new ArrayList<>(group.followers(leader));
        Collections.shuffle(followers, random);
        note("%s: %s leads, then come %s", fault, leader, followers);

        fault.strike(new Fault.Scene(group, leader, followers.get(0), followers.get(1), this, random));
        note("  struck");
        group.await("a new leader after " + fault, () -> group.tenure() > tenure);
        awaitCommits();
        ambush.run();
        Thread.sleep(AMBUSH_MILLIS);
        note("  healing");
        group.heal();
        assertEquals(List.of(), probes.service.violations());
    }

    /** Waits for more commits by applications that began under the latest leader. */
    @Override
    public void awaitCommits() throws Exception {
        int[] wanted = {load.crewCommits() + COMMITS};
        group.await("commits", () -> {
            int tenure = group.tenure();
            if (tenure != crewTenure) {
                crewTenure = tenure;
                wanted[0] = COMMITS;
                Node leader = group.leader(tenure);
                note("  %s leads senders from %d", leader, load.changeCrew(group.connectionNames(leader)));
            }
            load.hasEnded();
            probes.haveEnded();
            return load.crewCommits() >= wanted[0];
        });
    }

    @Override
    public void browse(Node node) throws Exception {
        try (Connection connection =
                load.aim(new MQConnectionFactory(), node.connectionName(), Probes.CHANNEL).createConnection()) {
            connection.start();
            JmsLoad.browse(connection.createSession(), JmsLoad.BALLAST_QUEUE);
        } catch (JMSException failure) {
            Probes.assertNotServing(failure);
        }
    }

    @Override
    public void churn(int megabytes) throws Exception {
        MQMessage megabyte = new MQMessage();
        megabyte.persistence = MQPER_PERSISTENT;
        megabyte.write(new byte[1 << 20]);
        AtomicInteger left = new AtomicInteger(megabytes);
        group.await("the log to move on", () -> {
            try {
                MQQueueManager manager = Probes.connect(group.leader(group.tenure()));
                MQQueue queue = manager.accessQueue(Probes.SCRATCH, Fixture.ANY_USE);
                for (; left.get() > 0; left.decrementAndGet()) {
                    Fixture.put(queue, megabyte, MQPMO_SYNCPOINT);
                    manager.backout();
                }
                manager.disconnect();
            } catch (MQException failure) {
                Probes.assertNotServing(failure);
            }
            return left.get() == 0;
        });
    }

    /** A new tenure has no connections, which could be holding messages. */
    private void handOverTo(Node node) throws Exception {
        int tenure = group.tenure();
        for (Node leader; (leader = group.awaitHealth()) != node || group.tenure() == tenure; ) {
            int before = group.tenure();
            Node next = leader == node ? group.followers(leader).get(0) : node;
            leader.run("", "replica", "switch-over", next.name);
            group.await("the switchover", () -> group.tenure() > before);
        }
    }

    private List<Sent> contents(Node leader) throws Exception {
        List<Sent> queued = new ArrayList<>();
        MQQueueManager manager = Probes.connect(leader);
        try (Connection connection = aim(new MQConnectionFactory(), leader).createConnection()) {
            connection.start();
            for (String queue : JmsLoad.QUEUES) {
                List<Sent> browsed = JmsLoad.browse(connection.createSession(), queue);
                assertEquals(browsed.size(), manager.accessQueue(queue, Fixture.ANY_USE).getCurrentDepth());
                queued.addAll(browsed);
            }
        }
        manager.disconnect();
        return queued;
    }

    private void assertOtherStateSurvived(Node leader) throws Exception {
        MQQueueManager manager = Probes.connect(leader);
        try (JMSContext plain = aim(new MQConnectionFactory(), leader).createContext();
                XAJMSContext context = aim(new MQXAConnectionFactory(), leader).createXAContext()) {
            Fixture.assertHolds(manager.accessQueue("IN.DOUBT", Fixture.ANY_USE));
            InDoubt.commit(context);
            Fixture.assertHolds(manager.accessQueue("IN.DOUBT", Fixture.ANY_USE), InDoubt.TEXT);
            plain.createProducer().send(plain.createTopic("news"), "still subscribed");
            Fixture.assertHolds(manager.accessQueue("NEWS", Fixture.ANY_USE), "still subscribed");
        }
        manager.disconnect();
    }

    private <T extends MQConnectionFactory> T aim(T factory, Node leader) throws Exception {
        return load.aim(factory, group.connectionNames(leader), Probes.CHANNEL);
    }

    /** With the time, to be read beside the nodes' logs. */
    private void note(String format, Object... values) {
        events.println(Instant.now() + " " + format.formatted(values));
    }
}
