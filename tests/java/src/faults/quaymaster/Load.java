package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.ibm.mq.MQException;
import com.ibm.mq.MQMessage;
import com.ibm.mq.MQQueue;
import com.ibm.mq.MQQueueManager;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import quaymaster.History.Outcome;
import quaymaster.History.Sent;
import quaymaster.History.Unit;

/** Applications whose units of work get from two queues and put to both, until their connections break. */
final class Load {
    private static final List<String> QUEUES = List.of(Fixture.Q1, Fixture.Q2);
    private static final int APPLICATIONS = 4;
    /** Large, so that a short run fills segments and has them reclaimed. */
    private static final int MOST_BYTES = 200_000;

    final History history = new History();
    final AtomicInteger refusedPuts = new AtomicInteger();
    private final List<CompletableFuture<?>> running = new ArrayList<>();
    private int senders;

    void start(Server server) throws MQException {
        for (int count = 0; count < APPLICATIONS; count++) {
            MQQueueManager connection = new MQQueueManager(server.name, Fixture.properties(server.port()));
            List<MQQueue> queues = open(connection);
            int sender = senders++;
            running.add(Fixture.background(() -> work(connection, queues, sender)));
        }
    }

    void awaitCommits(int count) {
        long wanted = history.count(Outcome.COMMITTED) + count;
        Fixture.until(() -> history.count(Outcome.COMMITTED) >= wanted
                || running.stream().anyMatch(CompletableFuture::isCompletedExceptionally));
    }

    void awaitEnd() {
        running.forEach(CompletableFuture::join);
        running.clear();
    }

    List<String> violations(Server server) throws Exception {
        MQQueueManager connection = new MQQueueManager(server.name, Fixture.properties(server.port()));
        List<Sent> queued = new ArrayList<>();
        for (MQQueue queue : open(connection)) {
            int before = queued.size();
            for (Sent sent; (sent = next(queue, MQGMO_BROWSE_NEXT)) != null; ) {
                queued.add(sent);
            }
            assertEquals(queued.size() - before, queue.getCurrentDepth());
        }
        connection.disconnect();
        return history.violations(queued);
    }

    /** Gets every message, and returns how many there were. */
    int drain(Server server) throws Exception {
        MQQueueManager connection = new MQQueueManager(server.name, Fixture.properties(server.port()));
        List<Sent> gets = new ArrayList<>();
        for (MQQueue queue : open(connection)) {
            for (Sent sent; (sent = next(queue, MQGMO_NO_SYNCPOINT)) != null; ) {
                gets.add(sent);
            }
        }
        history.add(new Unit(List.of(), gets, Outcome.COMMITTED));
        connection.disconnect();
        return gets.size();
    }

    private static List<MQQueue> open(MQQueueManager connection) throws MQException {
        return List.of(connection.accessQueue(QUEUES.get(0), Fixture.ANY_USE),
                connection.accessQueue(QUEUES.get(1), Fixture.ANY_USE));
    }

    private Void work(MQQueueManager connection, List<MQQueue> queues, int sender) throws Exception {
        Random random = new Random(sender);
        for (int serial = 0; ; serial++) {
            List<Sent> puts = new ArrayList<>();
            List<Sent> gets = new ArrayList<>();
            Outcome outcome = Outcome.BACKED_OUT;
            try {
                boolean commits = random.nextInt(8) > 0;
                for (int index = 0; index < queues.size(); index++) {
                    Sent got = random.nextInt(8) > 0 ? next(queues.get(index), MQGMO_SYNCPOINT) : null;
                    if (got != null) {
                        gets.add(got);
                    }
                    puts.add(new Sent(QUEUES.get(index), random.nextInt(3), sender, serial));
                    commits &= put(queues.get(index), puts.get(index));
                }
                if (commits) {
                    outcome = Outcome.UNKNOWN;
                    connection.commit();
                    outcome = Outcome.COMMITTED;
                } else {
                    connection.backout();
                }
            } catch (MQException failure) {
                assertEquals(MQRC_CONNECTION_BROKEN, failure.reasonCode);
                return null;
            } finally {
                history.add(new Unit(puts, gets, outcome));
            }
        }
    }

    /** Says whether there was room. */
    private boolean put(MQQueue queue, Sent sent) throws IOException, MQException {
        MQMessage message = new MQMessage();
        message.persistence = MQPER_PERSISTENT;
        message.priority = sent.priority();
        message.writeInt(sent.sender());
        message.writeInt(sent.serial());
        message.write(data(sent));
        try {
            Fixture.put(queue, message, MQPMO_SYNCPOINT);
            return true;
        } catch (MQException failure) {
            if (failure.reasonCode != MQRC_Q_SPACE_NOT_AVAILABLE) {
                throw failure;
            }
            refusedPuts.incrementAndGet();
            return false;
        }
    }

    /** Null if the queue has no more. */
    private static Sent next(MQQueue queue, int options) throws IOException, MQException {
        try {
            MQMessage message = new MQMessage();
            queue.get(message, Fixture.getOptions(options), 2 * MOST_BYTES);
            Sent sent = new Sent(queue.getName().trim(), message.priority, message.readInt(), message.readInt());
            assertArrayEquals(data(sent), Fixture.bytesOf(message));
            return sent;
        } catch (MQException failure) {
            if (failure.reasonCode != MQRC_NO_MSG_AVAILABLE) {
                throw failure;
            }
            return null;
        }
    }

    /** A message's fields decide its data, so any copy can be checked alone. */
    private static byte[] data(Sent sent) {
        Random random = new Random(sent.hashCode());
        byte[] data = new byte[random.nextInt(MOST_BYTES)];
        random.nextBytes(data);
        return data;
    }
}
