package quaymaster.bench;

import java.util.List;
import quaymaster.bench.Turns.Entrant;

/** What three replicas cost their leader, and how soon they serve again without it. */
final class Replication {
    private final Options options;

    Replication(Options options) {
        this.options = options;
    }

    void run() throws Exception {
        System.out.printf("""
                ## Replication

                %s
                A group's CPU time is its leader's. All three nodes share this machine's processors and disk, which
                limits the rate per second. The target for the ratio is 0.60.

                """, Turns.method(options));
        try (QuaymasterServer single = new QuaymasterServer(options, RequestReply.LAYOUT);
                ReplicaGroup secured = new ReplicaGroup(options, true);
                ReplicaGroup plain = new ReplicaGroup(options, false)) {
            single.start();
            Turns.measure(options, Mode.PERSISTENT, List.of(new Entrant("A single node", single),
                    new Entrant("Three replicas, with TLS between them", secured.awaitHealth()),
                    new Entrant("Three replicas, without", plain.awaitHealth())));
        }
        new Failover(options).run();
    }
}
