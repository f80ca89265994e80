package quaymaster.bench;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.WildcardConfiguration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.io.aio.AIOSequentialFileFactory;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.utils.VersionLoader;

/**
 * The Artemis process. Its journal and acceptor are set after those of {@code artemis create}. It has no console,
 * security or further protocols, which can only help its figures.
 */
public final class ArtemisBroker {
    static final String DESCRIPTION = "ActiveMQ Artemis ";
    static final String PROTOCOL_PROPERTY = "bench.protocol";
    private static final String ACCEPTOR_SETTINGS =
            "?tcpSendBufferSize=1048576;tcpReceiveBufferSize=1048576;useEpoll=true;protocols="
                    + System.getProperty(PROTOCOL_PROPERTY);

    private ArtemisBroker() {}

    /**
     * Takes the data folder, the address, the journal's batching delay in nanoseconds, a file with a subscription on
     * each line, and the queues.
     */
    public static void main(String[] arguments) throws Exception {
        int delayNanos = Integer.parseInt(arguments[2]);
        JournalType journal = AIOSequentialFileFactory.isSupported() ? JournalType.ASYNCIO : JournalType.NIO;
        Configuration configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setPersistenceEnabled(true)
                .setJournalType(journal)
                .setJournalDatasync(true)
                .setJournalSyncTransactional(true)
                .setJournalSyncNonTransactional(true)
                .setJournalMinFiles(2)
                .setJournalPoolFiles(10)
                .setJournalDeviceBlockSize(4096)
                .setJournalBufferTimeout_AIO(delayNanos)
                .setJournalBufferTimeout_NIO(delayNanos)
                .setJournalMaxIO_AIO(4096)
                // A nearly full disk would block the producers.
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("bench", arguments[1] + ACCEPTOR_SETTINGS);
        configuration.setBrokerInstance(new File(arguments[0]));
        for (String queue : Arrays.asList(arguments).subList(4, arguments.length)) {
            configuration.addQueueConfiguration(QueueConfiguration.of(queue).setRoutingType(RoutingType.ANYCAST));
        }
        subscribe(configuration, Files.readAllLines(Path.of(arguments[3])));
        System.out.printf("%s%s, %s journal, sync on, batching delay fitted to the disk (%d microseconds)%n",
                DESCRIPTION, VersionLoader.getVersion().getFullVersion(), journal, delayNanos / 1000);

        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server)));
        server.start();
        if (!server.isActive()) {
            System.exit(1);
        }
        Thread.currentThread().join();
    }

    static String subscriptionName(int index) {
        return "SUB." + index;
    }

    private static void subscribe(Configuration configuration, List<String> topics) {
        configuration.setWildCardConfiguration(new WildcardConfiguration().setDelimiter('/').setSingleWord('+'));
        for (int index = 0; index < topics.size(); index++) {
            // A durable queue would cost a sync to make, and routes non-persistent messages no differently.
            configuration.addQueueConfiguration(QueueConfiguration.of(subscriptionName(index))
                    .setAddress(topics.get(index)).setRoutingType(RoutingType.MULTICAST).setDurable(false));
        }
    }

    private static void stop(ActiveMQServer server) {
        try {
            server.stop();
        } catch (Exception error) {
            throw new IllegalStateException("Artemis did not stop in good order", error);
        }
    }
}
