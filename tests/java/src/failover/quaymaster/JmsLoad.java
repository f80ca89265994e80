package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.ibm.mq.MQException;
import com.ibm.mq.jakarta.jms.MQConnectionFactory;
import com.ibm.msg.client.jakarta.wmq.WMQConstants;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import quaymaster.History.Outcome;
import quaymaster.History.Sent;
import quaymaster.History.Unit;

/**
 * JMS applications that reconnect automatically, and whose units of work get from two queues and put to both.
 *
 * <p>IBM's client takes five seconds or more over a call that a failover interrupts. So each leader gets a new crew of
 * applications, while the last crew finds its own way back, commits some more, and ends.
 */
final class JmsLoad {
    /** No application gets from it, so a snapshot always has much to carry. */
    static final String BALLAST_QUEUE = "WORK.BALLAST";
    static final List<String> QUEUES = List.of("WORK.1", "WORK.2", BALLAST_QUEUE);
    private static final List<String> CHANNELS = List.of("UNSHARED", "SHARED");
    private static final int BUSY_QUEUES = 2;
    private static final int CREW = 4;
    private static final int BALLAST = 300;
    private static final int MOST_DEPTH = 400;
    private static final int LAST_COMMITS = 5;

    private static final class Crew {
        final AtomicInteger commits = new AtomicInteger();
        volatile boolean isRelieved;
    }

    final History history = new History();
    /** Calls that a reconnection failed. */
    final AtomicInteger interruptions = new AtomicInteger();
    private final String localAddress;
    private final List<CompletableFuture<?>> running = new ArrayList<>();
    /** Roughly, of the busy queues. */
    private final AtomicInteger depth = new AtomicInteger();
    private Crew crew = new Crew();
    private int senders;

    JmsLoad(String localAddress) {
        this.localAddress = localAddress;
    }

    <T extends MQConnectionFactory> T aim(T factory, String connectionNames, String channel) throws JMSException {
        factory.setTransportType(WMQConstants.WMQ_CM_CLIENT);
        factory.setConnectionNameList(connectionNames);
        factory.setChannel(channel);
        // The address ends with the test's network, so a client that is left over can call nobody else.
        factory.setLocalAddress(localAddress);
        return factory;
    }

    void putBallast(Session session) throws JMSException {
        List<Sent> puts = new ArrayList<>();
        MessageProducer producer = session.createProducer(session.createQueue(BALLAST_QUEUE));
        for (int serial = 0; serial < BALLAST; serial++) {
            puts.add(new Sent(BALLAST_QUEUE, 0, -1, serial));
            send(session, producer, puts.get(serial));
        }
        session.commit();
        history.add(new Unit(puts, List.of(), Outcome.COMMITTED));
    }

    /** Returns the first of the new senders' numbers. */
    int changeCrew(String connectionNames) throws JMSException {
        relieveCrew();
        Crew fresh = new Crew();
        crew = fresh;
        for (int count = 0; count < CREW; count++) {
            int sender = senders++;
            MQConnectionFactory factory =
                    aim(new MQConnectionFactory(), connectionNames, CHANNELS.get(sender % CHANNELS.size()));
            factory.setClientReconnectOptions(WMQConstants.WMQ_CLIENT_RECONNECT);
            running.add(Fixture.background(() -> work(factory, fresh, sender)));
        }
        return senders - CREW;
    }

    void relieveCrew() {
        crew.isRelieved = true;
    }

    int crewCommits() {
        return crew.commits.get();
    }

    /** Throws what any application threw. */
    boolean hasEnded() {
        running.removeIf(application -> application.isDone() && application.join() == null);
        return running.isEmpty();
    }

    static List<Sent> browse(Session session, String queue) throws JMSException {
        List<Sent> queued = new ArrayList<>();
        Enumeration<?> messages = session.createBrowser(session.createQueue(queue)).getEnumeration();
        while (messages.hasMoreElements()) {
            queued.add(read(queue, (Message) messages.nextElement()));
        }
        return queued;
    }

    private Void work(MQConnectionFactory factory, Crew own, int sender) throws Exception {
        try (Connection connection = factory.createConnection()) {
            Application application = new Application(connection.createSession(Session.SESSION_TRANSACTED), sender);
            connection.start();
            for (int left = LAST_COMMITS; left > 0; Thread.sleep(application.random.nextInt(10))) {
                boolean isRelieved = own.isRelieved;
                if (application.unit() == Outcome.COMMITTED) {
                    own.commits.incrementAndGet();
                    left -= isRelieved ? 1 : 0;
                }
            }
        } catch (JMSException failure) {
            // Only a connection that has been made is made again.
            Probes.assertNotServing(failure);
            System.err.println("Sender " + sender + " could not connect: " + failure.getCause());
        }
        return null;
    }

    private final class Application {
        private final Session session;
        private final int sender;
        private final Random random;
        private final List<MessageProducer> producers = new ArrayList<>();
        private final List<MessageConsumer> consumers = new ArrayList<>();
        private int serial;

        Application(Session session, int sender) throws JMSException {
            this.session = session;
            this.sender = sender;
            random = new Random(sender);
            for (String name : QUEUES.subList(0, BUSY_QUEUES)) {
                Queue queue = session.createQueue(name);
                producers.add(session.createProducer(queue));
                consumers.add(session.createConsumer(queue));
            }
        }

        Outcome unit() {
            List<Sent> puts = new ArrayList<>();
            List<Sent> gets = new ArrayList<>();
            Outcome outcome = Outcome.BACKED_OUT;
            try {
                for (int index = 0; index < BUSY_QUEUES; index++) {
                    boolean wantsOne = depth.get() > MOST_DEPTH || random.nextInt(8) > 0;
                    Message got = wantsOne ? consumers.get(index).receiveNoWait() : null;
                    if (got != null) {
                        gets.add(read(QUEUES.get(index), got));
                    }
                    puts.add(new Sent(QUEUES.get(index), random.nextInt(3), sender, serial++));
                    send(session, producers.get(index), puts.get(index));
                }
                if (random.nextInt(8) == 0) {
                    session.rollback();
                } else {
                    outcome = Outcome.UNKNOWN;
                    session.commit();
                    outcome = Outcome.COMMITTED;
                    depth.addAndGet(puts.size() - gets.size());
                }
            } catch (JMSException failure) {
                outcome = reason(failure) == MQRC_BACKED_OUT ? Outcome.BACKED_OUT : outcome;
                recover(failure);
            }
            history.add(new Unit(puts, gets, outcome));
            return outcome;
        }

        private void recover(JMSException failure) {
            if (!List.of(MQRC_BACKED_OUT, MQRC_CALL_INTERRUPTED).contains(reason(failure))) {
                throw new AssertionError("sender " + sender + " was not reconnected", failure);
            }
            interruptions.incrementAndGet();
            try {
                session.rollback();
            } catch (JMSException again) {
                recover(again);
            }
        }
    }

    private static int reason(JMSException failure) {
        return failure.getCause() instanceof MQException cause ? cause.reasonCode : MQRC_NONE;
    }

    private static void send(Session session, MessageProducer producer, Sent sent) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.setIntProperty("sender", sent.sender());
        message.setIntProperty("serial", sent.serial());
        message.writeBytes(data(sent));
        producer.send(message, DeliveryMode.PERSISTENT, sent.priority(), Message.DEFAULT_TIME_TO_LIVE);
    }

    private static Sent read(String queue, Message message) throws JMSException {
        Sent sent = new Sent(queue, message.getJMSPriority(), message.getIntProperty("sender"),
                message.getIntProperty("serial"));
        assertArrayEquals(data(sent), message.getBody(byte[].class));
        return sent;
    }

    /** A message's fields decide its data. A few are large, so that segments fill and are reclaimed. */
    private static byte[] data(Sent sent) {
        Random random = new Random(sent.hashCode());
        byte[] data = new byte[1 + random.nextInt(random.nextInt(20) == 0 ? 200_000 : 4_000)];
        random.nextBytes(data);
        return data;
    }
}
