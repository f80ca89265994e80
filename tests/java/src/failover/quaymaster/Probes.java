package quaymaster;

import static com.ibm.mq.constants.CMQC.*;

import com.ibm.mq.MQException;
import com.ibm.mq.MQQueue;
import com.ibm.mq.MQQueueManager;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Connections that stay with one node, to catch it serving after it was deposed. */
final class Probes {
    /** Its heartbeats are slow, so its clients outwait a frozen node. */
    static final String CHANNEL = "PATIENT";
    /** It always holds a persistent message. */
    static final String STOCKED = "PROBE.STOCKED";
    static final String SCRATCH = "PROBE.SCRATCH";
    private static final Set<Integer> NOT_SERVING = Set.of(MQRC_CONNECTION_BROKEN, MQRC_HOST_NOT_AVAILABLE,
            MQRC_Q_MGR_NOT_AVAILABLE, MQRC_Q_MGR_QUIESCING, MQRC_Q_MGR_STOPPING, MQRC_CONNECTION_QUIESCING);
    private static final int PAUSE_MILLIS = 10;

    private interface Call {
        void make(MQQueue queue) throws Exception;
    }

    private interface Script {
        void run(MQQueue queue, Service.Span span) throws Exception;
    }

    final Service service = new Service();
    private final List<CompletableFuture<?>> running = new CopyOnWriteArrayList<>();

    static MQQueueManager connect(Node node) throws MQException {
        return new MQQueueManager("QM1", new Hashtable<String, Object>(
                Map.of(HOST_NAME_PROPERTY, node.host.address, PORT_PROPERTY, Node.PORT, CHANNEL_PROPERTY, CHANNEL)));
    }

    /** Takes an exception of either of IBM's APIs. */
    static void assertNotServing(Exception failure) {
        Throwable cause = failure instanceof MQException ? failure : failure.getCause();
        if (!(cause instanceof MQException refusal && NOT_SERVING.contains(refusal.reasonCode))) {
            throw new AssertionError("a call failed, and not for want of a leader", failure);
        }
    }

    /** Calls until the connection ends. The calls write nothing, so only the node's own doubt can stop them. */
    void watch(Node node) {
        start(node, SCRATCH, (queue, span) -> {
            while (true) {
                call(queue, span, scratch -> Fixture.put(scratch, "seen"));
                call(queue, span, scratch -> Fixture.get(scratch, MQGMO_NO_SYNCPOINT));
                Thread.sleep(PAUSE_MILLIS);
            }
        });
    }

    /** Connects now, and makes a commit, a get and a browse when the returned action is run. */
    Runnable ambush(Node node) {
        CompletableFuture<Void> signal = new CompletableFuture<>();
        CompletableFuture.allOf(
                lieInWait(node, signal, queue -> queue.put(Fixture.persistent("late"))),
                lieInWait(node, signal, queue -> Fixture.get(queue, MQGMO_SYNCPOINT)),
                lieInWait(node, signal, queue -> Fixture.get(queue, MQGMO_BROWSE_FIRST))).join();
        return () -> signal.complete(null);
    }

    /** Throws what any probe threw. */
    boolean haveEnded() {
        running.removeIf(probe -> probe.isDone() && probe.join() == null);
        return running.isEmpty();
    }

    /** The result completes once it has connected, or failed to. */
    private CompletableFuture<?> lieInWait(Node node, CompletableFuture<Void> signal, Call late) {
        CompletableFuture<Void> connected = new CompletableFuture<>();
        return CompletableFuture.anyOf(connected, start(node, STOCKED, (queue, span) -> {
            connected.complete(null);
            signal.join();
            call(queue, span, late);
        }));
    }

    private CompletableFuture<?> start(Node node, String queue, Script script) {
        CompletableFuture<?> probe = Fixture.background(() -> {
            try {
                MQQueueManager connection = connect(node);
                Service.Span span = service.connected(node.host.address, System.nanoTime());
                script.run(connection.accessQueue(queue, Fixture.ANY_USE), span);
                connection.backout();
                connection.disconnect();
            } catch (MQException failure) {
                assertNotServing(failure);
            }
            return null;
        });
        running.add(probe);
        return probe;
    }

    private static void call(MQQueue queue, Service.Span span, Call call) throws Exception {
        long began = System.nanoTime();
        call.make(queue);
        span.answered(began);
    }
}
