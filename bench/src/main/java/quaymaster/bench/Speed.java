package quaymaster.bench;

import static quaymaster.bench.Contender.ARTEMIS;
import static quaymaster.bench.Contender.ECHO;
import static quaymaster.bench.Contender.IBM_JMS;
import static quaymaster.bench.Contender.NATIVE;
import static quaymaster.bench.Contender.RABBIT;
import static quaymaster.bench.Mode.NON_PERSISTENT;
import static quaymaster.bench.Mode.PERSISTENT;
import static quaymaster.bench.Trial.USUAL_BYTES;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import quaymaster.bench.Standings.Case;

/** Request and reply with 64 requesters, beside every peer. One server runs at a time. */
final class Speed {
    static final int REQUESTERS = 64;
    static final int CONNECTIONS = 10_000;
    static final List<Integer> SYNC_DELAYS_MILLIS = List.of(1, 5);
    static final List<Integer> LARGE_BYTES = List.of(10 * USUAL_BYTES, 100 * USUAL_BYTES);

    private interface Driver {
        Figures drive(Trial trial, double leadIn, double seconds) throws Exception;
    }

    private final Options options;
    private final Standings standings = new Standings();

    Speed(Options options) {
        this.options = options;
    }

    void run() throws Exception {
        if (!Files.isExecutable(RabbitServer.SCRIPT)) {
            throw new IOException(RabbitServer.SCRIPT + " is missing; install Debian's rabbitmq-server");
        }
        CoreAlone core = CoreAlone.measure(options);
        double connectionKilobytes = measureConnections();
        measureEcho();
        try (QuaymasterServer server = new QuaymasterServer(options, RequestReply.LAYOUT)) {
            measure(NATIVE, server, server::perf);
        }
        try (Server server = new QuaymasterServer(options, RequestReply.LAYOUT)) {
            measure(IBM_JMS, server, jms(server));
        }
        try (ArtemisServer server = new ArtemisServer(options, RequestReply.LAYOUT)) {
            measure(ARTEMIS, server, jms(server));
            System.err.println(server.description());
        }
        try (RabbitServer server = new RabbitServer(options)) {
            measure(RABBIT, server,
                    (trial, leadIn, seconds) -> Figures.of(RabbitLoad.drive(server, trial, leadIn, seconds)));
        }
        standings.printTargets(core, connectionKilobytes);
        standings.printCases();
        standings.chart().write(options.chart);
    }

    private static Driver jms(Server server) {
        return (trial, leadIn, seconds) ->
                Figures.of(RequestReply.drive(server, server.connectionFactory(), trial, leadIn, seconds));
    }

    private void measure(Contender contender, ServerProcess server, Driver driver) throws Exception {
        SyncDelay syncDelay = new SyncDelay(server);
        server.start();
        List<Mode> modes = contender == RABBIT ? List.of(PERSISTENT) : List.of(Mode.values());
        // Only compilers need warming up, and the modes share much of their code.
        double warmUp = contender == NATIVE ? 0 : options.warmUp;
        for (Mode mode : modes) {
            if (warmUp > 0) {
                driver.drive(new Trial(mode, USUAL_BYTES, RequestReply.WARM_UP_REQUESTERS), 0, warmUp);
                warmUp /= 2;
            }
            Figures peak = measure(contender, driver, Case.peak(mode), 0);
            measure(contender, driver, Case.halfOfPeak(mode), peak.perSecond() / 2);
        }
        standings.setMegabytes(contender, server.peakResidentMegabytes());
        if (contender == IBM_JMS) {
            return;
        }
        for (int millis : SYNC_DELAYS_MILLIS) {
            syncDelay.set(millis);
            // The request and the reply are each made durable.
            if (measure(contender, driver, Case.delayed(millis), 0).leastMillis() < 2 * millis) {
                throw new IllegalStateException(contender.title + " answered too soon to have waited for its syncs");
            }
        }
        syncDelay.set(0);
        for (int bytes : LARGE_BYTES) {
            for (Mode mode : modes) {
                measure(contender, driver, Case.sized(mode, bytes), 0);
            }
        }
    }

    private Figures measure(Contender contender, Driver driver, Case which, double rate) throws Exception {
        Trial trial = new Trial(which.mode(), which.bytes(), REQUESTERS);
        Figures figures = driver.drive(rate > 0 ? trial.at(rate) : trial, options.settling(), options.window);
        standings.add(which, contender, figures);
        return figures;
    }

    private void measureEcho() throws IOException, InterruptedException {
        try (EchoServer server = new EchoServer(options)) {
            server.start();
            for (int bytes : List.of(USUAL_BYTES, LARGE_BYTES.get(0), LARGE_BYTES.get(1))) {
                standings.add(Case.sized(NON_PERSISTENT, bytes), ECHO, server.drive(REQUESTERS, bytes, options.window));
            }
        }
    }

    /** The growth of the server's peak memory for each connection, while all of them are busy. */
    private double measureConnections() throws IOException, InterruptedException {
        try (QuaymasterServer server = new QuaymasterServer(options, RequestReply.LAYOUT)) {
            server.start();
            double before = server.residentMegabytes();
            server.perf(new Trial(NON_PERSISTENT, USUAL_BYTES, CONNECTIONS / 2), 0, 2 * options.window);
            return (server.peakResidentMegabytes() - before) * 1000 / CONNECTIONS;
        }
    }
}
