package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNull;
import static quaymaster.AmqpFixture.take;

import com.ibm.mq.MQMessage;
import com.ibm.mq.MQQueueManager;
import com.ibm.mq.jakarta.jms.MQConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Qpid JMS on a bus and IBM's clients on QM2, with QM1 between them: three processes, defined as in the example. */
@DisabledIfSystemProperty(named = "client.version", matches = AmqpFixture.OTHER_VERSIONS)
class BusTest extends Fixture {
    private static final Path EXAMPLE = Path.of(System.getProperty("quaymaster.formats"), "../../examples/bus");
    private static final String LONG_NAME =
            "europe/wholesale/order-service/replies to requests for a price, from the warehouse in Rotterdam (v2)";
    private static final String PRICES = "europe/wholesale/pricing-service/requests for a price";

    private Server host;
    private Server far;
    private JMSContext bus;
    private JMSContext mq;

    private void startNetwork() throws Exception {
        host = closeLater(new Server(folder, "HOST"));
        host.arguments.addAll(Qpid.DOOR);
        host.arguments.addAll(List.of("--bus", EXAMPLE.resolve("bus.toml").toString()));
        host.killAndRestart();
        far = closeLater(new Server(folder, "QM2"));
        server.run("", "mqsc", EXAMPLE.resolve("QM1.mqsc").toString());
        far.run("", "mqsc", EXAMPLE.resolve("QM2.mqsc").toString());
        host.mqsc(aimed("ORDBUS.TO.QM1", server));
        server.mqsc(aimed("QM1.TO.ORDBUS", host), aimed("QM1.TO.QM2", far));
        far.mqsc(aimed("QM2.TO.QM1", server));
        bus = closeLater(Qpid.factory(host).createContext());
        mq = closeLater(aim(new MQConnectionFactory(), far.port()).createContext());
    }

    private static String aimed(String channel, Server to) {
        return "ALTER CHANNEL(%s) CHLTYPE(SDR) CONNAME('%s(%d)')".formatted(channel, Server.HOST, to.port());
    }

    /** The replier does only what any does. Returns the request as it saw it. */
    private static Message exchange(JMSContext requester, String address, Queue replyTo, JMSContext replier,
            String inbox) throws JMSException {
        Message sent = requester.createTextMessage("a question for " + address);
        sent.setStringProperty("colour", "red");
        sent.setJMSReplyTo(replyTo);
        requester.createProducer().send(requester.createQueue(address), sent);
        String selector = "JMSCorrelationID = '%s'".formatted(sent.getJMSMessageID());
        try (JMSConsumer requests = replier.createConsumer(replier.createQueue(inbox));
                JMSConsumer replies = requester.createConsumer(replyTo, selector)) {
            Message request = take(requests);
            replier.createProducer().setJMSCorrelationID(request.getJMSMessageID())
                    .send(request.getJMSReplyTo(), "the answer to " + request.getBody(String.class));
            assertEquals("the answer to a question for " + address, take(replies).getBody(String.class));
            return request;
        }
    }

    private static String replyTo(Message request) throws JMSException {
        return ((Queue) request.getJMSReplyTo()).getQueueName();
    }

    /** Both ways, on the long name. */
    private void exchangeAt(String address) throws Exception {
        Message request = exchange(bus, address, bus.createQueue(LONG_NAME), mq, "Q2");
        assertLinesMatch(List.of("queue://ORDBUS/BUS\\.europe_wholesale_or\\.[0-9A-F]{24}"), List.of(replyTo(request)));
        assertEquals("red", request.getStringProperty("colour"));

        request = exchange(mq, replyTo(request), mq.createQueue("ANSWERS"), bus, LONG_NAME);
        assertEquals(List.of("bus://QM1/ANSWERS@QM2", "red"),
                List.of(replyTo(request), request.getStringProperty("colour")));
    }

    @Test
    void requestsCrossAnIndirectForeignBus() throws Exception {
        assertEquals(100, LONG_NAME.length());
        startNetwork();
        exchangeAt("bus://QM2/Q2");
        exchangeAt(PRICES);
        exchange(bus, "bus://QM2/Q2", bus.createTemporaryQueue(), mq, "Q2");
        exchange(mq, "queue://ORDBUS/" + Q1, mq.createTemporaryQueue(), bus, Q1);
    }

    @Test
    void requestsReachAQueueManagerThatTheBusDoesNotDefine() throws Exception {
        startNetwork();
        host.mqsc("DELETE BUS(QM2)", "DEFINE BUSDEST('bus://QM1/Q2@QM2') TYPE(FOREIGN)");
        exchangeAt("bus://QM1/Q2@QM2");
        host.mqsc("ALTER QMGR DEFXMITQ(QM1)");
        exchangeAt("Q2@QM2");

        JMSContext beside = closeLater(aim(new MQConnectionFactory(), host.port()).createContext());
        Message request = exchange(mq, "queue://ORDBUS/" + Q1, mq.createQueue("ANSWERS"), beside, Q1);
        assertEquals("queue://QM2.VIA.QM1/ANSWERS", replyTo(request));
    }

    @Test
    void withoutAnRfh2AnMqiProgramSeesPlainTextAndRepliesStillMatch() throws Exception {
        startNetwork();
        host.mqsc("ALTER BUS(QM1) TYPE(DIRECT) RFH2(INHERIT)");
        assertNull(exchange(bus, PRICES, bus.createQueue(LONG_NAME), mq, "Q2").getStringProperty("colour"));
        exchange(bus, PRICES, bus.createTemporaryQueue(), mq, "Q2");

        bus.createProducer().setJMSReplyTo(bus.createQueue(LONG_NAME)).send(bus.createQueue(PRICES), "plain");
        MQQueueManager program = new MQQueueManager("QM2", properties(far.port()));
        closeLater(program::disconnect);
        MQMessage got = get(program.accessQueue("Q2", MQOO_INPUT_SHARED), MQGMO_WAIT | MQGMO_PROPERTIES_FORCE_MQRFH2);
        assertEquals(List.of(MQFMT_STRING, "plain"), List.of(got.format, textOf(got)));
        program.put(got.replyToQueueName, got.replyToQueueManagerName, persistent("answer"));
        assertEquals("answer", receive(bus.createConsumer(bus.createQueue(LONG_NAME))));
    }

    @Test
    void theExampleRuns() throws Exception {
        String output = ExamplesTest.run("bus");
        assertEquals(4, output.lines().filter("  the requester got an answer to a question"::equals).count(), output);
        assertLinesMatch(List.of(">> the exchanges and the route >>", "OK: ORDBUS.TO.QM1 sends the message, .*"),
                output.lines().toList(), output);
    }
}
