package quaymaster.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Three replicas on loopback. */
final class ReplicaGroup implements AutoCloseable {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int POLL_MILLIS = 5;

    final List<QuaymasterServer> nodes = new ArrayList<>();

    /** Starts them. */
    ReplicaGroup(Options options, boolean hasTls, String... definitions) throws IOException, InterruptedException {
        List<String> peers = new ArrayList<>();
        for (String name : NAMES) {
            nodes.add(new QuaymasterServer(options, RequestReply.LAYOUT));
            peers.add("%s=%s:%d".formatted(name, ServerProcess.HOST, ServerProcess.vacantPort()));
        }
        List<String> security = hasTls ? makeKeys(nodes.get(0).folder.resolve("keys")) : List.of("--dev");
        for (int index = 0; index < NAMES.size(); index++) {
            QuaymasterServer node = nodes.get(index);
            node.flags.addAll(List.of("--replica", NAMES.get(index), "--peers", String.join(",", peers)));
            node.flags.addAll(security);
            node.define(definitions);
            node.spawn();
        }
    }

    String connectionNames() {
        return nodes.stream().map(node -> "%s(%d)".formatted(ServerProcess.HOST, node.port))
                .collect(Collectors.joining(","));
    }

    /** Returns the leader, once all three are in sync. */
    QuaymasterServer awaitHealth() throws IOException, InterruptedException {
        long began = System.nanoTime();
        for (QuaymasterServer node : nodes) {
            while (!node.isInSync()) {
                pause(began);
            }
        }
        return awaitLeader(nodes);
    }

    /** Only a leader opens its port. */
    QuaymasterServer awaitLeader(List<QuaymasterServer> candidates) throws IOException, InterruptedException {
        for (long began = System.nanoTime(); ; pause(began)) {
            for (QuaymasterServer node : candidates) {
                if (node.isListening()) {
                    return node;
                }
            }
        }
    }

    @Override
    public void close() {
        nodes.forEach(ServerProcess::close);
    }

    private void pause(long began) throws IOException, InterruptedException {
        if (System.nanoTime() - began > PATIENCE.toNanos()) {
            StringBuilder outputs = new StringBuilder();
            for (QuaymasterServer node : nodes) {
                outputs.append("\n").append(node.output());
            }
            throw new IOException("the replicas did not settle. They wrote:" + outputs);
        }
        Thread.sleep(POLL_MILLIS);
    }

    private static List<String> makeKeys(Path folder) throws IOException, InterruptedException {
        // OpenSSL reports each success on standard error.
        Programs.run("sh", "-c", "\"$0\" \"$1\" 2>&1", Options.ROOT.resolve("tests/make-certificates"),
                Files.createDirectory(folder));
        return List.of("--replica-keys", folder.resolve("repository").toString(), "--replica-key-label", "qm-ec");
    }
}
