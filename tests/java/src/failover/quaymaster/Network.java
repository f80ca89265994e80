package quaymaster;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Hosts in network namespaces of their own, on a switch that this process can reach too. */
final class Network implements AutoCloseable {
    /** 198.18.0.0/15, which is set aside for tests. Each network takes eight addresses of it. */
    private static final int FIRST_ADDRESS = 0xC612_0000;
    private static final int SUBNETS = 1 << 14;
    private static final AtomicLong NEXT_SUBNET = new AtomicLong(ProcessHandle.current().pid());
    private static final String NO_RULES = "flush ruleset; add table ip faults;"
            + " add chain ip faults input { type filter hook input priority 0; };"
            + " add chain ip faults output { type filter hook output priority 0; }";

    /** One machine. Its firewall drops packets without a word, as a broken network does. */
    final class Host {
        final String address;
        private final String namespace;
        private boolean hasRules;

        private Host(int number) throws IOException {
            address = address(2 + number);
            namespace = prefix + "-" + number;
            addNamespace(namespace);
            Shell.run(folder, """
                    ip -n %1$s link add port%3$d type veth peer name cable netns %2$s
                    ip -n %1$s link set port%3$d master switch up
                    ip -n %2$s address add %4$s/29 dev cable
                    ip -n %2$s link set cable up
                    ip -n %2$s link set lo up
                    """.formatted(prefix, namespace, number, address));
            nft(NO_RULES);
        }

        /** Unlike {@code ip netns exec}, it makes no mount namespace, which would keep the volumes mounted. */
        List<String> launcher() {
            return List.of("nsenter", "--net=/run/netns/" + namespace);
        }

        /** Drops arriving packets that match, in the words of nftables. */
        void dropIncoming(String match) throws IOException {
            drop("input", match);
        }

        void dropOutgoing(String match) throws IOException {
            drop("output", match);
        }

        void cutFrom(Host other) throws IOException {
            dropIncoming("ip saddr " + other.address);
            dropOutgoing("ip daddr " + other.address);
        }

        void unplug() throws IOException {
            dropOutgoing("");
            dropIncoming("");
        }

        boolean hasDropped() throws IOException {
            return nft("list ruleset").matches("(?s).*counter packets [1-9].*");
        }

        void heal() throws IOException {
            if (hasRules) {
                nft(NO_RULES);
                hasRules = false;
            }
        }

        private void drop(String chain, String match) throws IOException {
            hasRules = true;
            nft("add rule ip faults %s %s counter drop".formatted(chain, match));
        }

        private String nft(String commands) throws IOException {
            return Shell.run(folder, String.join(" ", launcher()) + " nft '" + commands + "'");
        }
    }

    private final int subnet = (int) (NEXT_SUBNET.getAndIncrement() % SUBNETS);
    private final String prefix = "qm" + subnet;
    private final List<String> namespaces = new ArrayList<>();
    private final Path folder;

    /** Skips the test where the machine cannot make namespaces. */
    Network(Path folder) throws IOException {
        this.folder = folder;
        String failure = Shell.attempt(folder, "unshare --net nft list ruleset");
        assumeTrue(failure.isEmpty(), () -> "skipped, because it needs root and nftables: " + failure);
        addNamespace(prefix);
        Shell.run(folder, """
                ip -n %1$s link add switch up type bridge
                ip link add %1$s type veth peer name clients netns %1$s
                ip -n %1$s link set clients master switch up
                ip address add %2$s/29 dev %1$s
                ip link set %1$s up
                """.formatted(prefix, clientAddress()));
    }

    /** There is room for five. */
    Host addHost() throws IOException {
        return new Host(namespaces.size() - 1);
    }

    String clientAddress() throws IOException {
        return address(1);
    }

    @Override
    public void close() throws IOException {
        Shell.run(folder, "ip link delete " + prefix);
        for (String namespace : namespaces) {
            Shell.run(folder, "ip netns delete " + namespace);
        }
    }

    private void addNamespace(String name) throws IOException {
        Shell.run(folder, "ip netns add " + name);
        namespaces.add(name);
    }

    private String address(int host) throws IOException {
        byte[] bytes = ByteBuffer.allocate(Integer.BYTES).putInt(FIRST_ADDRESS + 8 * subnet + host).array();
        return InetAddress.getByAddress(bytes).getHostAddress();
    }
}
