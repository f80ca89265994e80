package quaymaster.bench;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The requester/responder workload of IBM's performance reports. */
final class RequestReply {
    static final int QUEUE_PAIRS = 10;
    static final int WARM_UP_REQUESTERS = 8;
    /** How soon an idle responder notices that the load has ended. */
    static final long RESPONDER_WAIT_MILLIS = 500;

    static final Layout LAYOUT = new Layout(IntStream.range(0, QUEUE_PAIRS).boxed()
            .flatMap(pair -> Stream.of(requestQueue(pair), replyQueue(pair))).toList());

    private record Case(Mode mode, int requesters, Peer peer) {}

    private final Options options;
    private final Map<Case, Window> results = new HashMap<>();

    RequestReply(Options options) {
        this.options = options;
    }

    void run() throws Exception {
        System.out.printf("""
                ## Request and reply

                Requesters send 2,048 bytes over 10 pairs of queues to as many responders, and check every echo. Each
                thread has its own connection, and each product's JMS client is on its defaults. On both servers a
                requester keeps one correlation id and one consumer that selects it. A persistent round trip has three
                commits. Each server warms up for %d s, and each window lasts %d s. Memory is the peak since the
                server started.

                """, options.warmUp, options.duration);
        Table table = new Table(
                "Messages | Server | Requesters | Round trips/s | Per server CPU-second | p99 (ms) | Peak memory (MB)",
                "%s | %s | %d | %,.0f | %,.0f | %.2f | %,.0f");
        List<String> notes = new ArrayList<>();
        for (Mode mode : options.modes) {
            for (Peer peer : options.peers) {
                try (Server server = peer.create(options, LAYOUT)) {
                    server.start();
                    measure(server, peer, mode, table);
                    if (server instanceof ArtemisServer artemis) {
                        notes.add("Peer for %s messages: %s.%n".formatted(mode, artemis.description()));
                    }
                }
            }
        }
        table.end();
        notes.forEach(System.out::println);
        if (options.peers.containsAll(List.of(Peer.values()))) {
            printRatios();
        }
    }

    private void measure(Server server, Peer peer, Mode mode, Table table) throws Exception {
        if (options.warmUp > 0) {
            drive(server, server.connectionFactory(), mode, WARM_UP_REQUESTERS, 0, options.warmUp);
        }
        for (int requesters : options.requesters) {
            Window window = drive(server, server.connectionFactory(), mode, requesters, options.settling(),
                    options.duration);
            results.put(new Case(mode, requesters, peer), window);
            table.row(mode, peer.title, requesters, window.perSecond(), window.perCpuSecond(), window.millisAt(99),
                    window.peakMegabytes());
        }
    }

    private void printRatios() {
        Table table = new Table("Messages | Requesters | Quaymaster / Artemis, per server CPU-second | Per second",
                "%s | %d | %.2f | %.2f");
        for (Mode mode : options.modes) {
            for (int requesters : options.requesters) {
                Window ours = results.get(new Case(mode, requesters, Peer.QUAYMASTER));
                Window theirs = results.get(new Case(mode, requesters, Peer.ARTEMIS));
                table.row(mode, requesters, ours.perCpuSecond() / theirs.perCpuSecond(),
                        ours.perSecond() / theirs.perSecond());
            }
        }
        table.end();
    }

    static Window drive(Server server, ConnectionFactory factory, Mode mode, int count, double leadIn, double seconds)
            throws Exception {
        return drive(server, factory, new Trial(mode, Trial.USUAL_BYTES, count), leadIn, seconds);
    }

    static Window drive(Server server, ConnectionFactory factory, Trial trial, double leadIn, double seconds)
            throws Exception {
        try (Clients clients = new Clients(factory)) {
            List<Load.Step> requesters = new ArrayList<>();
            List<Load.Step> responders = new ArrayList<>();
            for (int number = 0; number < trial.requesters(); number++) {
                requesters.add(requester(clients.add(trial.mode()), number, trial.bytes()));
                responders.add(responder(clients.add(trial.mode()), number));
            }
            clients.start();
            return measure(server, requesters, responders, trial.rate(), leadIn, seconds);
        }
    }

    static Window measure(Measured server, List<Load.Step> requesters, List<Load.Step> responders, int rate,
            double leadIn, double seconds) throws IOException, InterruptedException {
        // The requesters end first, so every request is answered and the queues are left empty.
        try (Load responding = new Load(responders); Load requesting = new Load(requesters, rate)) {
            Window window = requesting.measure(server, leadIn, seconds);
            responding.runFor(0);
            return window;
        }
    }

    static byte[] body(int requester, int bytes) {
        byte[] body = new byte[bytes];
        new Random(requester).nextBytes(body);
        return body;
    }

    private static Load.Step requester(Client client, int number, int bytes) throws JMSException {
        String id = Client.correlationId(number);
        MessageProducer requests = client.producer(requestQueue(number));
        MessageConsumer replies = client.consumer(replyQueue(number), id);
        byte[] body = body(number, bytes);
        return serial -> {
            // The serial tells this reply from a repeat of an earlier one.
            ByteBuffer.wrap(body).putLong(serial);
            requests.send(client.message(id, body));
            client.commitIfPersistent();
            Client.expect(replies, id, body);
            client.commitIfPersistent();
        };
    }

    private static Load.Step responder(Client client, int number) throws JMSException {
        MessageConsumer requests = client.consumer(requestQueue(number));
        MessageProducer replies = client.producer(replyQueue(number));
        return serial -> {
            Message request = requests.receive(RESPONDER_WAIT_MILLIS);
            if (request != null) {
                replies.send(client.message(request.getJMSCorrelationID(), Client.body(request)));
                client.commitIfPersistent();
            }
        };
    }

    static String requestQueue(int number) {
        return "REQUEST." + number % QUEUE_PAIRS;
    }

    private static String replyQueue(int number) {
        return "REPLY." + number % QUEUE_PAIRS;
    }
}
