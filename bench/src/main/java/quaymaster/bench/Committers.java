package quaymaster.bench;

import com.ibm.mq.jakarta.jms.MQConnectionFactory;
import com.ibm.msg.client.jakarta.wmq.WMQConstants;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** JMS applications that keep committing. They have a JVM of their own, since IBM's timeouts hold for a whole one. */
final class Committers implements AutoCloseable {
    enum Reconnection {
        BY_APPLICATION("JMS, whose application connects again", WMQConstants.WMQ_CLIENT_RECONNECT_DISABLED),
        AUTOMATIC("JMS, with automatic reconnection", WMQConstants.WMQ_CLIENT_RECONNECT);

        final String title;
        private final int option;

        Reconnection(String title, int option) {
            this.title = title;
            this.option = option;
        }
    }

    static final List<String> SETTINGS = List.of("-Dcom.ibm.mq.cfg.TCP.Connect_Timeout=1",
            "-Dcom.ibm.mq.cfg.MQRCVBLKTO=1", "-Dcom.ibm.mq.cfg.Channels.ReconDelay=(100,100)");
    private static final int PAUSE_MILLIS = 10;

    private final Process process;
    private final BlockingQueue<String> commits = new LinkedBlockingQueue<>();

    Committers(String connectionNames) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-cp", System.getProperty("java.class.path"), "-Dcom.ibm.msg.client.commonservices.log.status=OFF");
        builder.command().addAll(SETTINGS);
        builder.command().addAll(List.of(Committers.class.getName(), connectionNames));
        process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        new Thread(() -> process.inputReader().lines().forEach(commits::add)).start();
    }

    /** The seconds from this {@code nanoTime} to the end of each application's first unit that began after it. */
    Map<Reconnection, Double> awaitCommits(long since) throws InterruptedException {
        Map<Reconnection, Double> seconds = new EnumMap<>(Reconnection.class);
        long deadline = since + TimeUnit.MILLISECONDS.toNanos(Client.PATIENCE_MILLIS);
        while (seconds.size() < Reconnection.values().length) {
            String line = commits.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (line == null || System.nanoTime() > deadline) {
                throw new IllegalStateException("only these applications committed again: " + seconds.keySet());
            }
            // On Linux, every process has the same nanoTime.
            String[] words = line.split(" ");
            if (Long.parseLong(words[1]) > since) {
                seconds.putIfAbsent(Reconnection.valueOf(words[0]), (Long.parseLong(words[2]) - since) / 1e9);
            }
        }
        return seconds;
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
    }

    /** Takes a connection name list. Prints when each committed unit began and ended, until its input closes. */
    public static void main(String[] arguments) throws Exception {
        for (Reconnection way : Reconnection.values()) {
            MQConnectionFactory factory = new MQConnectionFactory();
            factory.setTransportType(WMQConstants.WMQ_CM_CLIENT);
            factory.setChannel(QuaymasterServer.CHANNEL);
            factory.setConnectionNameList(arguments[0]);
            factory.setClientReconnectOptions(way.option);
            new Thread(() -> keepCommitting(factory, way)).start();
        }
        System.in.readAllBytes();
        System.exit(0);
    }

    private static void keepCommitting(MQConnectionFactory factory, Reconnection way) {
        for (; ; pause()) {
            try (Connection connection = factory.createConnection()) {
                connection.start();
                Session session = connection.createSession(Session.SESSION_TRANSACTED);
                commitUntilBroken(new Client(session, Mode.PERSISTENT), way);
            } catch (JMSException failure) {
                if (way == Reconnection.AUTOMATIC) {
                    throw new IllegalStateException("automatic reconnection has failed", failure);
                }
            }
        }
    }

    private static void commitUntilBroken(Client client, Reconnection way) throws JMSException {
        String queue = RequestReply.requestQueue(way.ordinal());
        MessageProducer producer = client.producer(queue);
        MessageConsumer consumer = client.consumer(queue);
        for (byte[] body = new byte[Trial.USUAL_BYTES]; ; pause()) {
            long began = System.nanoTime();
            try {
                consumer.receiveNoWait();
                producer.send(client.message(body));
                client.session().commit();
                System.out.println(way + " " + began + " " + System.nanoTime());
            } catch (JMSException failure) {
                // This fails too, unless the client has reconnected.
                client.session().rollback();
            }
        }
    }

    private static void pause() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
    }
}
