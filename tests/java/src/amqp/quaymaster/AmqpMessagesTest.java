package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.ibm.mq.MQMessage;
import com.ibm.mq.MQQueue;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Qpid JMS and IBM JMS understand each other. */
class AmqpMessagesTest extends AmqpFixture {
    private static final String AWKWARD = " <a href='x'>&amp;\"\u0001\r\n\té😀 ";
    private static final List<Object> VALUES = Arrays.asList(AWKWARD, "", true, (byte) -1, (short) 300, -70_000,
            1L << 40, 1.5e20f, 0.1, Double.NEGATIVE_INFINITY, Float.NaN, null);

    /** A sender and a receiver, which may be of different makes. */
    private record Pair(JMSContext from, JMSContext to) {
        Message pass(Message message) {
            from.createProducer().send(from.createQueue(Q1), message);
            return next();
        }

        Message next() {
            try (JMSConsumer consumer = consumer(to, Q1)) {
                return take(consumer);
            }
        }
    }

    private interface Check {
        void run(Pair pair) throws Exception;
    }

    @TestFactory
    List<DynamicTest> eachMakeUnderstandsTheOther() throws Exception {
        Map<String, Pair> pairs = Map.of("Qpid to IBM", new Pair(qpid(), context()),
                "IBM to Qpid", new Pair(context(), qpid()), "Qpid to Qpid", new Pair(qpid(), qpid()));
        Map<String, Check> checks = Map.of("text", this::text, "bytes", this::bytes, "map", this::map,
                "stream", this::stream, "object and none", this::object, "properties", this::properties,
                "headers", this::headers, "replies", this::replies, "topics", this::topics);
        List<DynamicTest> tests = new ArrayList<>();
        pairs.forEach((way, pair) -> checks.forEach(
                (name, check) -> tests.add(DynamicTest.dynamicTest(way + ": " + name,
                        () -> assertDoesNotThrow(() -> check.run(pair), way)))));
        return tests;
    }

    private void text(Pair pair) throws JMSException {
        for (String text : Arrays.asList(AWKWARD, "", null, "x".repeat(300_000))) {
            Message got = pair.pass(pair.from.createTextMessage(text));
            assertEquals(text, assertInstanceOf(TextMessage.class, got).getText());
        }
    }

    private void bytes(Pair pair) throws JMSException {
        for (int length : new int[] {0, 255, 256, 1_000_000}) {
            byte[] bytes = new byte[length];
            new Random(length).nextBytes(bytes);
            BytesMessage sent = pair.from.createBytesMessage();
            sent.writeBytes(bytes);
            BytesMessage got = assertInstanceOf(BytesMessage.class, pair.pass(sent));
            byte[] read = new byte[(int) got.getBodyLength()];
            got.readBytes(read);
            assertArrayEquals(bytes, read);
        }
    }

    private void map(Pair pair) throws JMSException {
        MapMessage sent = pair.from.createMapMessage();
        assertFalse(assertInstanceOf(MapMessage.class, pair.pass(sent)).getMapNames().hasMoreElements());
        Map<String, Object> entries = new HashMap<>(Map.of("a key, é", '<', "it's <&>", 1));
        VALUES.forEach(value -> entries.put("k" + entries.size(), value));
        for (Map.Entry<String, Object> entry : entries.entrySet()) {
            sent.setObject(entry.getKey(), entry.getValue());
        }
        sent.setBytes("bytes", new byte[] {1, -1});
        MapMessage got = assertInstanceOf(MapMessage.class, pair.pass(sent));
        for (Map.Entry<String, Object> entry : entries.entrySet()) {
            assertTrue(got.itemExists(entry.getKey()), entry.getKey());
            assertEquals(entry.getValue(), got.getObject(entry.getKey()));
        }
        assertArrayEquals(new byte[] {1, -1}, got.getBytes("bytes"));
    }

    private void stream(Pair pair) throws JMSException {
        StreamMessage sent = pair.from.createStreamMessage();
        for (Object value : VALUES) {
            sent.writeObject(value);
        }
        sent.writeChar(' ');
        sent.writeBytes(new byte[] {1, -1});
        StreamMessage got = assertInstanceOf(StreamMessage.class, pair.pass(sent));
        for (Object value : VALUES) {
            assertEquals(value, got.readObject());
        }
        assertEquals(' ', got.readChar());
        assertArrayEquals(new byte[] {1, -1}, (byte[]) got.readObject());
    }

    private void object(Pair pair) throws JMSException {
        for (String value : Arrays.asList(AWKWARD, null)) {
            Message got = pair.pass(pair.from.createObjectMessage(value));
            assertEquals(value, assertInstanceOf(ObjectMessage.class, got).getObject());
        }
        Message none = pair.pass(pair.from.createMessage());
        assertFalse(none instanceof TextMessage || none instanceof BytesMessage || none instanceof ObjectMessage);
    }

    private void properties(Pair pair) throws JMSException {
        Message sent = pair.from.createMessage();
        for (int index = 0; index < VALUES.size(); index++) {
            sent.setObjectProperty("é_$" + index, VALUES.get(index));
        }
        sent.setStringProperty("JMSXGroupID", "group");
        sent.setIntProperty("JMSXGroupSeq", 2);
        Message got = pair.pass(sent);
        for (int index = 0; index < VALUES.size(); index++) {
            assertEquals(VALUES.get(index), got.getObjectProperty("é_$" + index));
        }
        assertEquals("group", got.getStringProperty("JMSXGroupID"));
        assertEquals(2, got.getIntProperty("JMSXGroupSeq"));
    }

    private void headers(Pair pair) throws JMSException {
        Message sent = pair.from.createMessage();
        sent.setJMSType("a <type>");
        sent.setJMSCorrelationID("an id of the application's, longer than 24 bytes");
        sent.setJMSReplyTo(pair.from.createQueue(Q2));
        pair.from.createProducer().setPriority(7).setTimeToLive(600_000).setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                .send(pair.from.createQueue(Q1), sent);
        Message got = pair.next();
        assertEquals(List.of(sent.getJMSType(), sent.getJMSCorrelationID(), 7, DeliveryMode.NON_PERSISTENT,
                sent.getJMSTimestamp(), sent.getJMSExpiration(), false),
                List.of(got.getJMSType(), got.getJMSCorrelationID(), got.getJMSPriority(), got.getJMSDeliveryMode(),
                        got.getJMSTimestamp(), got.getJMSExpiration(), got.getJMSRedelivered()));
        assertTrue(((Queue) got.getJMSReplyTo()).getQueueName().endsWith(Q2));
        assertTrue(((Queue) got.getJMSDestination()).getQueueName().endsWith(Q1));

        Message plain = pair.pass(pair.from.createMessage());
        assertEquals(List.of(4, DeliveryMode.PERSISTENT, 0L),
                List.of(plain.getJMSPriority(), plain.getJMSDeliveryMode(), plain.getJMSExpiration()));
        assertNull(plain.getJMSCorrelationID());
        assertNull(plain.getJMSReplyTo());
    }

    /** The replier quotes the request's id, and the requester selects by its own spelling of it. */
    private void replies(Pair pair) throws JMSException {
        JMSContext requester = pair.from;
        for (Destination replies : List.of(requester.createQueue(Q2), requester.createTemporaryQueue(),
                requester.createTemporaryTopic())) {
            Message request = requester.createTextMessage("ask");
            request.setJMSReplyTo(replies);
            Message got = pair.pass(request);
            // IBM's client would compare the id with the CorrelId of a publication, which is its subscription's.
            String selector = replies instanceof Topic ? "JMSCorrelationID <> 'other'"
                    : "JMSCorrelationID = '" + request.getJMSMessageID() + "'";
            try (JMSConsumer consumer = requester.createConsumer(replies, selector)) {
                pair.to.createProducer().setJMSCorrelationID("other").send(got.getJMSReplyTo(), "stray");
                pair.to.createProducer().setJMSCorrelationID(got.getJMSMessageID()).send(got.getJMSReplyTo(), "answer");
                Message reply = take(consumer);
                assertEquals("answer", reply.getBody(String.class));
                assertEquals(request.getJMSMessageID(), reply.getJMSCorrelationID());
            }
        }
    }

    private void topics(Pair pair) throws JMSException {
        try (JMSConsumer consumer = pair.to.createConsumer(pair.to.createTopic("price/#"), "size > 1")) {
            Topic tea = pair.from.createTopic("price/tea");
            Message sent = pair.from.createTextMessage("#2");
            pair.from.createProducer().setProperty("size", 1).send(tea, "#1").setProperty("size", 2).send(tea, sent);
            Message got = take(consumer);
            assertEquals("#2", got.getBody(String.class));
            assertTrue(((Topic) got.getJMSDestination()).getTopicName().endsWith("price/tea"));

            Message forwarded = new Pair(pair.to, pair.from).pass(got);
            assertEquals(2, forwarded.getIntProperty("size"));
            assertNotEquals(sent.getJMSMessageID(), forwarded.getJMSMessageID());
        }
    }

    @Test
    void aProgramThatKnowsOnlyTheDescriptorAnswers() throws Exception {
        server.mqsc("ALTER QLOCAL(" + Q1 + ") PROPCTL(NONE)");
        JMSContext qpid = qpid();
        Message request = qpid.createTextMessage("ask");
        qpid.createProducer().setProperty("hidden", 1).setJMSReplyTo(qpid.createQueue(Q2)).setTimeToLive(600_000)
                .send(qpid.createQueue(Q1), request);
        MQMessage got = get(open(Q1), MQGMO_WAIT);
        assertEquals(List.of("ask", MQFMT_STRING, MQMT_REQUEST, Q2, MQPER_PERSISTENT, MQAT_AMQP), List.of(textOf(got),
                got.format, got.messageType, got.replyToQueueName.trim(), got.persistence, got.putApplicationType));
        assertTrue(got.expiry > 0 && got.expiry <= 6000);

        MQQueue replies = open(Q2);
        replies.put(text("réponse [1]", reply -> {
            reply.characterSet = 500;
            reply.correlationId = got.messageId;
        }));
        replies.put(text("raw", reply -> reply.format = "OWN"));
        JMSConsumer consumer = consumer(qpid, Q2);
        Message reply = take(consumer);
        assertEquals("réponse [1]", reply.getBody(String.class));
        assertEquals(request.getJMSMessageID(), reply.getJMSCorrelationID());
        Message raw = take(consumer);
        assertArrayEquals(new byte[] {'r', 'a', 'w'}, raw.getBody(byte[].class));
        assertEquals("OWN", raw.getStringProperty("JMS_IBM_Format"));
    }
}
