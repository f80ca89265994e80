package quaymaster.bench;

import com.ibm.mq.MQMessage;
import com.ibm.mq.MQQueueManager;
import com.ibm.mq.constants.CMQC;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import quaymaster.bench.Committers.Reconnection;

/** The time until service resumes after a leader falls silent. */
final class Failover {
    private static final String PROBE_QUEUE = "PROBE";
    private static final double TARGET_SECONDS = 3;
    private static final int FILLING_BYTES = 100_000;
    /** The nodes' and the clients' timers all come round within it. */
    private static final int LONGEST_PHASE_MILLIS = 1_000;

    private record Outage(double firstCommit, Map<Reconnection, Double> clients) {}

    private final Options options;
    private final Random random = new Random(0);

    Failover(Options options) {
        this.options = options;
    }

    void run() throws Exception {
        System.out.printf("""
                ### After a silent leader

                A load of large requests and replies first fills the log. The leader is then frozen with SIGSTOP, %d
                times, and stays so until every client has committed elsewhere.
                IBM's JMS clients have all three nodes in a connection name list, HBINT(1), SHARECNV(1), and
                `%s`.
                Each time is from the signal to the end of a persistent commit.

                """, options.failovers, String.join(" ", Committers.SETTINGS));
        List<Outage> outages = new ArrayList<>();
        try (ReplicaGroup group = new ReplicaGroup(options, true, "DEFINE QLOCAL(%s)".formatted(PROBE_QUEUE),
                "ALTER CHANNEL(%s) CHLTYPE(SVRCONN) HBINT(1) SHARECNV(1)".formatted(QuaymasterServer.CHANNEL))) {
            // The first use of IBM's classes is slow.
            commitOn(group.awaitHealth());
            // A new leader reads the entries that are kept for nodes that lag, so the log should be as full as in use.
            group.awaitHealth().perf(new Trial(Mode.PERSISTENT, FILLING_BYTES, Speed.REQUESTERS), 0, options.window);
            try (Committers committers = new Committers(group.connectionNames())) {
                for (int count = 0; count < options.failovers; count++) {
                    outages.add(silenceLeader(group, committers));
                }
            }
        }
        Table table = new Table("Commit | Least (s) | Median (s) | Most (s) | Within 3 s",
                "%s | %.2f | %.2f | %.2f | %4s");
        row(table, "The new leader's first", outages, Outage::firstCommit);
        for (Reconnection way : Reconnection.values()) {
            row(table, way.title, outages, outage -> outage.clients().get(way));
        }
        table.end();
    }

    private Outage silenceLeader(ReplicaGroup group, Committers committers) throws Exception {
        committers.awaitCommits(System.nanoTime());
        Thread.sleep(random.nextInt(LONGEST_PHASE_MILLIS));
        QuaymasterServer leader = group.awaitHealth();
        long before = System.nanoTime();
        leader.signal("STOP");
        long frozen = System.nanoTime();
        commitOn(group.awaitLeader(group.nodes.stream().filter(node -> node != leader).toList()));
        double firstCommit = (System.nanoTime() - before) / 1e9;
        Map<Reconnection, Double> clients = committers.awaitCommits(frozen);
        clients.replaceAll((way, seconds) -> seconds + (frozen - before) / 1e9);
        leader.signal("CONT");
        awaitStepDown(leader);
        return new Outage(firstCommit, clients);
    }

    private static void awaitStepDown(QuaymasterServer deposed) throws IOException, InterruptedException {
        for (long waited = 0; deposed.isListening(); waited++) {
            if (waited > Client.PATIENCE_MILLIS) {
                throw new IOException("a deposed leader still listens. It wrote:\n" + deposed.output());
            }
            Thread.sleep(1);
        }
    }

    private static void commitOn(QuaymasterServer leader) throws Exception {
        MQQueueManager manager = leader.queueManager();
        MQMessage message = new MQMessage();
        message.persistence = CMQC.MQPER_PERSISTENT;
        manager.put(PROBE_QUEUE, message);
        manager.disconnect();
    }

    private static void row(Table table, String title, List<Outage> outages, ToDoubleFunction<Outage> figure) {
        Spread seconds = Spread.of(outages, figure);
        long met = outages.stream().filter(outage -> figure.applyAsDouble(outage) <= TARGET_SECONDS).count();
        table.row(title, seconds.least(), seconds.median(), seconds.most(), met + " of " + outages.size());
    }
}
