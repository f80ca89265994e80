package quaymaster.bench;

import java.util.ArrayList;
import java.util.List;

/** How soon a server listens, and how much memory it holds while idle. */
final class StartUp {
    private static final long IDLE_MILLIS = 500;

    private record Start(double millis, double idleMegabytes) {}

    private final Options options;

    StartUp(Options options) {
        this.options = options;
    }

    void run() throws Exception {
        System.out.printf("""
                ## Start-up

                From the spawn until the port accepts a connection, with 20 empty queues. Resident memory is read %d ms
                later. Medians of %d starts.

                """, IDLE_MILLIS, options.starts);
        Table table = new Table("Server | Data folder | Listening after (ms) | Idle memory (MB)",
                "%s | %s | %,.0f | %,.1f");
        for (Peer peer : options.peers) {
            List<Start> fresh = new ArrayList<>();
            List<Start> reopened = new ArrayList<>();
            for (int round = 0; round < options.starts; round++) {
                try (Server server = peer.create(options, RequestReply.LAYOUT)) {
                    fresh.add(startAndStop(server));
                    reopened.add(startAndStop(server));
                }
            }
            report(table, peer, "new", fresh);
            report(table, peer, "reopened", reopened);
        }
        table.end();
    }

    private static Start startAndStop(Server server) throws Exception {
        double millis = server.start().toNanos() / 1e6;
        Thread.sleep(IDLE_MILLIS);
        Start start = new Start(millis, server.residentMegabytes());
        server.stop();
        return start;
    }

    private static void report(Table table, Peer peer, String folder, List<Start> starts) {
        table.row(peer.title, folder, Spread.of(starts, Start::millis).median(),
                Spread.of(starts, Start::idleMegabytes).median());
    }
}
