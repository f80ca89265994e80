package quaymaster.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags, and their limits. */
final class Options {
    static final Path ROOT = Path.of(System.getProperty("bench.root"));

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "Length of each measured window, 1-600.")
    int duration = 8;

    @Option(names = "--warm-up", paramLabel = "SECONDS",
            description = "Unmeasured load on each new server, 0-600. A tenth as much precedes its later windows.")
    int warmUp = 25;

    @Option(names = "--peer", paramLabel = "SERVER", split = ",", description = "Servers to measure; speed has all.")
    List<Peer> peers = List.of(Peer.values());

    @Option(names = "--binary", paramLabel = "FILE", description = "A ready quaymaster binary; skips its build.")
    Path binary = ROOT.resolve("target/release/quaymaster");

    @Option(names = "--data", paramLabel = "DIR", description = "Where data folders are made, and removed again.")
    Path data = ROOT.resolve("bench/target");

    @Option(names = "--window", paramLabel = "SECONDS",
            description = "speed, replication and compare: in place of --duration, 1-600.")
    int window = 5;

    @Option(names = "--chart", paramLabel = "FILE", description = "speed: where its SVG chart goes.")
    Path chart = ROOT.resolve("bench/target/performance.svg");

    @Option(names = "--requesters", paramLabel = "N", split = ",", description = "request-reply, tls: each 1-1000.")
    List<Integer> requesters = List.of(1, 8, 64);

    @Option(names = "--mode", paramLabel = "MODE", split = ",",
            description = "request-reply, tls, fan-out, replier and compare: kinds of message.")
    List<Mode> modes = List.of(Mode.values());

    @Option(names = "--streaming", description = "Defines Quaymaster's queues and topics with DEFPRESP(ASYNC) and "
            + "DEFREADA(YES), so that IBM's client streams non-persistent messages as Artemis's does by default.")
    boolean isStreaming;

    @Option(names = "--starts", paramLabel = "N", description = "start-up: starts behind each median, 1-100.")
    int starts = 5;

    @Option(names = "--messages", paramLabel = "N", description = "depth: messages in the deep queue, 10-2000000.")
    int messages = 1_000_000;

    @Option(names = "--getters", paramLabel = "N", description = "depth: waiting getters, 10-50000.")
    int getters = 10_000;

    @Option(names = "--subscribers", paramLabel = "N", split = ",", description = "fan-out: each 1-5000.")
    List<Integer> subscribers = List.of(1, 10, 1_000);

    @Option(names = "--subscriptions", paramLabel = "N", description = "match: the larger number, 100-1000000.")
    int subscriptions = 100_000;

    @Option(names = "--backlog", paramLabel = "N", description = "channel: messages in each pass, 100-1000000.")
    int backlog = 50_000;

    @Option(names = "--rounds", paramLabel = "N", description = "replication, compare: windows in a median, 1-100.")
    int rounds = 5;

    @Option(names = "--failovers", paramLabel = "N", description = "replication: silent leaders, 1-1000.")
    int failovers = 12;

    @Option(names = "--baseline", paramLabel = "FILE", description = "compare: the other quaymaster binary.")
    Path baseline;

    void check(boolean needsBaseline) throws IOException {
        requireRange("--rounds", rounds, 1, 100);
        requireRange("--failovers", failovers, 1, 1_000);
        require(!needsBaseline || baseline != null && isProgram(baseline),
                "compare needs another quaymaster binary; give its path as --baseline");
        requireRange("--duration", duration, 1, 600);
        requireRange("--window", window, 1, 600);
        require(Files.isDirectory(chart.toAbsolutePath().getParent()), chart + " is in no folder; correct --chart");
        requireRange("--warm-up", warmUp, 0, 600);
        requesters.forEach(count -> requireRange("--requesters", count, 1, 1_000));
        requireRange("--starts", starts, 1, 100);
        requireRange("--messages", messages, 10, 2_000_000);
        requireRange("--getters", getters, 10, 50_000);
        // Beyond this, a connection would hold more than the 256 handles that it may by default.
        subscribers.forEach(count -> requireRange("--subscribers", count, 1, 5_000));
        requireRange("--subscriptions", subscriptions, 100, 1_000_000);
        requireRange("--backlog", backlog, 100, 1_000_000);
        require(!peers.contains(Peer.QUAYMASTER) || isProgram(binary),
                binary + " is not a program; correct --binary, or leave it out to build one");
        require(Files.isDirectory(data), data + " is not a folder; create it, or correct --data");
        require(!Files.getFileStore(data).type().equals("tmpfs"),
                data + " is in memory, where a sync costs nothing; give --data a folder on a disk");
    }

    /** A program of the crate {@code bench}, which is built with the binary. */
    Path besideBinary(String name) {
        return binary.toAbsolutePath().resolveSibling(name);
    }

    /** The unmeasured seconds before a window on a server that is already warm. */
    double settling() {
        return warmUp / 10.0;
    }

    /** How a constant is written on the command line. */
    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    private void requireRange(String flag, int value, int least, int most) {
        require(least <= value && value <= most, "%s is %d; give %d to %d".formatted(flag, value, least, most));
    }

    private void require(boolean condition, String complaint) {
        if (!condition) {
            throw new ParameterException(command.commandLine(), complaint);
        }
    }
}
