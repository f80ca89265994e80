package quaymaster.bench;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.qpid.jms.JmsConnectionFactory;

/** AMQP 1.0 on both servers, with the same client. */
final class Amqp {
    private static final int BODY_BYTES = 2048;
    private static final int STREAMS = 4;
    private static final int BATCH = 100;

    /** A load, and how many messages each of its steps passes through the server. */
    private record Case(Mode mode, String title, int messagesPerStep, Driver driver) { }

    private interface Driver {
        Window drive(Server server, ConnectionFactory factory, double leadIn, double seconds) throws Exception;
    }

    private final Options options;

    Amqp(Options options) {
        this.options = options;
    }

    void run() throws Exception {
        System.out.printf("""
                ## AMQP

                Qpid JMS on its defaults drives both servers. Requesters are those of the request and reply workload,
                and a round trip counts as two messages. Each of %d streams has a queue and two connections: one sends
                %d messages of %,d bytes, and the other receives and checks them. Persistent work is transacted, and a
                stream commits once for each batch. Each server warms up for %d s, and each window lasts %d s.

                """, STREAMS, BATCH, BODY_BYTES, options.warmUp, options.duration);
        Table table = new Table("Messages | Load | Server | Messages/s | Per server CPU-second | Ratio to the row above"
                + " | Peak memory (MB)", "%s | %s | %s | %,.0f | %,.0f | %4s | %,.0f");
        for (Mode mode : options.modes) {
            List<Case> cases = cases(mode);
            Map<Peer, List<Window>> windows = new LinkedHashMap<>();
            for (Peer peer : List.of(Peer.ARTEMIS, Peer.QUAYMASTER)) {
                if (options.peers.contains(peer)) {
                    windows.put(peer, measure(peer, cases));
                }
            }
            for (int index = 0; index < cases.size(); index++) {
                Case load = cases.get(index);
                Window above = null;
                for (Peer peer : windows.keySet()) {
                    Window window = windows.get(peer).get(index);
                    table.row(mode, load.title, peer.title, window.perSecond() * load.messagesPerStep,
                            window.perCpuSecond() * load.messagesPerStep,
                            above == null ? "" : "%.2f".formatted(window.perCpuSecond() / above.perCpuSecond()),
                            window.peakMegabytes());
                    above = window;
                }
            }
        }
        table.end();
    }

    private List<Case> cases(Mode mode) {
        List<Case> cases = new ArrayList<>();
        cases.add(new Case(mode, STREAMS + " streams", BATCH,
                (server, factory, leadIn, seconds) -> stream(server, factory, mode, leadIn, seconds)));
        for (int count : options.requesters) {
            cases.add(new Case(mode, count + (count == 1 ? " requester" : " requesters"), 2, (server, factory, leadIn,
                    seconds) -> RequestReply.drive(server, factory, mode, count, leadIn, seconds)));
        }
        return cases;
    }

    private List<Window> measure(Peer peer, List<Case> cases) throws Exception {
        try (Server server = peer.create(options, RequestReply.LAYOUT)) {
            ConnectionFactory factory = new JmsConnectionFactory("amqp://" + Server.HOST + ":" + start(server));
            if (options.warmUp > 0) {
                Mode mode = cases.get(0).mode;
                stream(server, factory, mode, 0, options.warmUp / 2.0);
                RequestReply.drive(server, factory, mode, RequestReply.WARM_UP_REQUESTERS, 0, options.warmUp / 2.0);
            }
            List<Window> windows = new ArrayList<>();
            for (Case load : cases) {
                windows.add(load.driver.drive(server, factory, options.settling(), options.duration));
            }
            return windows;
        }
    }

    /** Returns the port for AMQP. */
    private static int start(Server server) throws Exception {
        if (server instanceof ArtemisServer artemis) {
            artemis.protocol = "AMQP";
        }
        server.start();
        if (!(server instanceof QuaymasterServer quaymaster)) {
            return server.port;
        }
        int port = Server.vacantPort();
        quaymaster.mqsc("DEFINE CHANNEL(BENCH.AMQP) CHLTYPE(AMQP) PORT(%d) MCAUSER('bench')%nSTART CHANNEL(BENCH.AMQP)"
                .formatted(port));
        return port;
    }

    private static Window stream(Server server, ConnectionFactory factory, Mode mode, double leadIn, double seconds)
            throws Exception {
        try (Clients clients = new Clients(factory)) {
            List<Load.Step> streams = new ArrayList<>();
            for (String queue : RequestReply.LAYOUT.queues().subList(0, STREAMS)) {
                streams.add(batch(clients.add(mode), clients.add(mode), queue));
            }
            clients.start();
            try (Load load = new Load(streams)) {
                return load.measure(server, leadIn, seconds);
            }
        }
    }

    private static Load.Step batch(Client sender, Client receiver, String queue) throws JMSException {
        MessageProducer producer = sender.producer(queue);
        MessageConsumer consumer = receiver.consumer(queue);
        byte[] body = new byte[BODY_BYTES];
        new Random(queue.hashCode()).nextBytes(body);
        return serial -> {
            for (int index = 0; index < BATCH; index++) {
                ByteBuffer.wrap(body).putLong(serial * BATCH + index);
                producer.send(sender.message(body));
            }
            sender.commitIfPersistent();
            for (int index = 0; index < BATCH; index++) {
                ByteBuffer.wrap(body).putLong(serial * BATCH + index);
                Client.expect(consumer, body);
            }
            receiver.commitIfPersistent();
        };
    }
}
