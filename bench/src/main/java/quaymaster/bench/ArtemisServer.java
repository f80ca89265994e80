package quaymaster.bench;

import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** ActiveMQ Artemis in a JVM of its own, reached through its own client. */
final class ArtemisServer extends Server {
    private static final int TRIAL_ROUNDS = 5;
    private static final int TRIAL_WRITES = 250;
    private static final int TRIAL_BYTES = 4096;

    /** The one protocol that the next start serves. */
    String protocol = "CORE";
    private final Layout layout;
    private final long syncNanos;
    private final Path subscriptions;

    ArtemisServer(Options options, Layout layout) throws IOException {
        super(options);
        this.layout = layout;
        syncNanos = timeOneSync();
        subscriptions = Files.write(folder.resolve("subscriptions"), layout.subscriptions());
    }

    @Override
    List<String> command() {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:AutoBoxCacheMax=20000", "-XX:+UseG1GC", "-XX:+UseStringDeduplication",
                "-Xms512M", "-Xmx" + layout.artemisHeapGigabytes() + "G",
                "-Djava.library.path=" + Options.ROOT.resolve("bench/target/native/lib/linux-x86_64"),
                "-D" + ArtemisBroker.PROTOCOL_PROPERTY + "=" + protocol,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp", System.getProperty("java.class.path"), ArtemisBroker.class.getName(),
                folder.resolve("data").toString(), address(), Long.toString(syncNanos), subscriptions.toString()));
        command.addAll(layout.queues());
        return command;
    }

    @Override
    ConnectionFactory connectionFactory() {
        return new ActiveMQConnectionFactory(address());
    }

    @Override
    String subscriptionQueue(int index) {
        return layout.subscriptions().get(index) + "::" + ArtemisBroker.subscriptionName(index);
    }

    /** The broker's own account of its version and journal. */
    String description() throws IOException {
        return output().lines().filter(line -> line.startsWith(ArtemisBroker.DESCRIPTION)).findFirst().orElseThrow();
    }

    private String address() {
        return "tcp://" + HOST + ":" + port;
    }

    /** {@code artemis create} fits the journal's batching delay to the disk. The built-in delay would handicap it. */
    private long timeOneSync() throws IOException {
        long best = Long.MAX_VALUE;
        try (FileChannel file = FileChannel.open(folder.resolve("trial"), StandardOpenOption.CREATE_NEW,
                StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            ByteBuffer block = ByteBuffer.allocateDirect(TRIAL_BYTES);
            for (int round = 0; round < TRIAL_ROUNDS; round++) {
                long began = System.nanoTime();
                for (long write = 0; write < TRIAL_WRITES; write++) {
                    file.write(block.clear(), write * TRIAL_BYTES);
                    file.force(false);
                }
                best = Math.min(best, System.nanoTime() - began);
            }
        }
        return best / TRIAL_WRITES;
    }
}
