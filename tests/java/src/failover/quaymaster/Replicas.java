package quaymaster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionTimeoutException;

/** Three nodes that run one queue manager, with TLS between them. */
final class Replicas implements AutoCloseable {
    final List<Node> nodes = new ArrayList<>();
    final Network network;
    /** A node is added each time it starts to lead. A place in this list is called a tenure. */
    private final List<Node> leaders = new CopyOnWriteArrayList<>();
    private final Path keys;
    private volatile Consumer<Node> onNewLeader = leader -> { };

    Replicas(Path folder) throws Exception {
        keys = Certificates.make(Files.createDirectory(folder.resolve("keys"))).path("repository");
        network = new Network(folder);
    }

    void found(Path folder, Path logs) throws IOException {
        for (String name : List.of("a", "b", "c")) {
            nodes.add(new Node(name, network.addHost(), folder, logs));
        }
        heal();
    }

    void onNewLeader(Consumer<Node> action) {
        onNewLeader = action;
    }

    /** The latest. */
    int tenure() {
        return leaders.size() - 1;
    }

    Node leader(int tenure) {
        return leaders.get(tenure);
    }

    List<Node> followers(Node leader) {
        return nodes.stream().filter(node -> node != leader).toList();
    }

    /** A connection name list. */
    String connectionNames(Node first) {
        return nodes.stream().sorted(Comparator.comparing(node -> node != first))
                .map(Node::connectionName).collect(Collectors.joining(","));
    }

    void start(Node node) throws IOException {
        String peers = nodes.stream().map(peer -> "%s=%s:%d".formatted(peer.name, peer.host.address, Node.REPLICA_PORT))
                .collect(Collectors.joining(","));
        node.start(peers, keys, () -> {
            leaders.add(node);
            onNewLeader.accept(node);
        });
    }

    /** Ends every fault. */
    void heal() throws IOException {
        for (Node node : nodes) {
            node.host.heal();
            node.thaw();
            start(node);
        }
    }

    /** Returns the leader, once it serves and each node sees the same three in sync. */
    Node awaitHealth() throws IOException {
        Set<String> names = nodes.stream().map(node -> node.name).collect(Collectors.toSet());
        await("all three to be in sync", () -> {
            int tenure = tenure();
            return tenure >= 0 && nodes.stream().map(Node::view)
                    .allMatch(view -> leader(tenure).name.equals(view.leader()) && view.inSync().equals(names))
                    && tenure == tenure();
        });
        return leader(tenure());
    }

    /** Fails at once if a node crashes. */
    void await(String what, Callable<Boolean> condition) throws IOException {
        try {
            Fixture.until(() -> {
                nodes.forEach(Node::assertHasNotCrashed);
                return condition.call();
            });
        } catch (ConditionTimeoutException timeout) {
            StringBuilder views = new StringBuilder();
            for (Node node : nodes) {
                node.thaw();
                views.append("\n" + node + ": " + node.view());
            }
            throw new AssertionError("waited in vain for " + what + views, timeout);
        }
    }

    @Override
    public void close() throws IOException {
        try (network) {
            for (Node node : nodes) {
                node.close();
            }
        }
    }
}
