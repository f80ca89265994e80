package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import org.apache.qpid.jms.message.JmsMessageSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Credit, outcomes, transactions and subscriptions, as Qpid JMS uses them. */
@DisabledIfSystemProperty(named = "client.version", matches = AmqpFixture.OTHER_VERSIONS)
class AmqpDeliveryTest extends AmqpFixture {
    /** Qpid's own mode, which acknowledges one message at a time. */
    private static final int INDIVIDUAL_ACKNOWLEDGE = 101;

    @Test
    void manyMessagesKeepTheirOrderPastEveryWindow() throws Exception {
        int count = 2500;
        Connection connection = closeLater(Qpid.factory(server, "jms.forceAsyncSend=true").createConnection());
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(session.createQueue(Q1));
        JMSConsumer consumer = consumer(qpid("jms.prefetchPolicy.all=100", "amqp.maxFrameSize=512"), Q1);
        for (int index = 0; index < count; index++) {
            producer.send(session.createTextMessage(index + " ".repeat(index)));
        }
        for (int index = 0; index < count; index++) {
            assertEquals(index + " ".repeat(index), receive(consumer));
        }
        assertNull(consumer.receiveNoWait());
    }

    @Test
    void drainsAndBrowsersTakeNothingExtra() throws Exception {
        JMSContext qpid = qpid("jms.prefetchPolicy.all=0");
        JMSConsumer consumer = qpid.createConsumer(qpid.createQueue(Q1));
        assertNull(consumer.receiveNoWait());
        assertNull(consumer.receive(10));
        send(qpid, Q1, "one", "two", "three");
        assertEquals("one", consumer.receiveBodyNoWait(String.class));

        JMSContext browsing = qpid();
        List<String> browsed = new ArrayList<>();
        for (Object message : Collections.list((Enumeration<?>)
                browsing.createBrowser(browsing.createQueue(Q1), "JMSPriority = 4").getEnumeration())) {
            browsed.add(((Message) message).getBody(String.class));
        }
        assertEquals(List.of("two", "three"), browsed);

        JMSConsumer greedy = consumer(browsing, Q1);
        assertEquals(List.of("two#1"), take(greedy, 1));
        greedy.close();
        assertEquals(List.of("three#1"), take(consumer, 1));

        server.mqsc("ALTER QLOCAL(" + Q1 + ") GET(DISABLED)");
        send(qpid, Q1, "held");
        assertNull(consumer.receiveNoWait());
        JMSConsumer waiting = consumer(browsing, Q1);
        assertNull(waiting.receiveNoWait());
        server.mqsc("ALTER QLOCAL(" + Q1 + ") GET(ENABLED)");
        assertEquals("held", receive(waiting));
    }

    @Test
    void eachOutcomeHasItsEffect() throws Exception {
        server.mqsc("ALTER QLOCAL(" + Q1 + ") BOQNAME(" + Q3 + ")");
        JMSContext qpid = qpid(INDIVIDUAL_ACKNOWLEDGE);
        send(qpid, Q1, "accepted", "released", "failed", "rejected", "not here", "unacknowledged");
        JMSConsumer consumer = consumer(qpid, Q1);
        List<Message> messages = new ArrayList<>();
        while (messages.size() < 6) {
            messages.add(take(consumer));
        }
        int[] outcomes = {JmsMessageSupport.ACCEPTED, JmsMessageSupport.RELEASED, JmsMessageSupport.MODIFIED_FAILED,
            JmsMessageSupport.REJECTED, JmsMessageSupport.MODIFIED_FAILED_UNDELIVERABLE};
        for (int index = 0; index < outcomes.length; index++) {
            messages.get(index).setIntProperty(JmsMessageSupport.JMS_AMQP_ACK_TYPE, outcomes[index]);
            messages.get(index).acknowledge();
        }
        qpid.close();
        killAndRestart();
        assertEquals(List.of("released#1", "failed#2", "unacknowledged#1"), take(consumer(context(), Q1), 3));
        assertHolds(open(Q3), "rejected", "not here");
        assertHolds(open(Q1));
    }

    @Test
    void aCrashLosesNothingThatWasSettledOrUnsettled() throws Exception {
        JMSContext qpid = qpid(JMSContext.CLIENT_ACKNOWLEDGE);
        send(qpid, Q1, "one");
        assertEquals(List.of("one#1"), take(consumer(qpid, Q1), 1));
        JMSContext transacted = qpid(JMSContext.SESSION_TRANSACTED, "jms.forceSyncSend=true");
        send(transacted, Q2, "committed");
        transacted.commit();
        send(transacted, Q2, "uncommitted");
        killAndRestart();
        assertEquals(List.of("one#2"), take(consumer(qpid(), Q1), 1));
        assertHolds(open(Q2), "committed");
    }

    @Test
    void transactionsAreAtomicAndApart() throws Exception {
        JMSContext first = qpid(JMSContext.SESSION_TRANSACTED);
        JMSContext second = first.createContext(JMSContext.SESSION_TRANSACTED);
        send(second, Q1, "one", "two");
        send(first, Q1, "never");
        second.commit();
        first.rollback();

        JMSConsumer consumer = consumer(first, Q1);
        assertEquals(List.of("one#1"), take(consumer, 1));
        send(first, Q2, "undone");
        first.rollback();
        assertEquals(List.of("one#2", "two#1"), take(consumer, 2));
        send(first, Q2, "done");
        assertHolds(open(Q2));
        first.commit();
        assertHolds(open(Q2), "done");

        server.mqsc("ALTER QLOCAL(" + Q2 + ") MAXDEPTH(1)");
        JMSContext hasty = qpid(JMSContext.SESSION_TRANSACTED, "jms.forceSyncSend=true");
        send(hasty, Q2, "fits");
        assertThrows(ResourceAllocationRuntimeException.class, () -> send(hasty, Q2, "does not"));
        assertTrue(assertThrows(JMSRuntimeException.class, hasty::commit).getMessage()
                .contains("amqp:transaction:rollback"));
        killAndRestart();
        assertHolds(open(Q1));
        assertHolds(open(Q2));
    }

    @Test
    void subscriptionsLastAsJmsSays() throws Exception {
        JMSContext qpid = qpid("jms.clientID=reader");
        Topic news = qpid.createTopic("news");
        qpid.createDurableConsumer(news, "all", null, true).close();
        qpid.createDurableConsumer(news, "changed", "size = 1", false).close();
        qpid.createProducer().setProperty("size", 1).send(news, "own");
        context().createProducer().setProperty("size", 1).send(context().createTopic("news"), "other");
        killAndRestart();

        JMSContext again = qpid("jms.clientID=reader");
        JMSConsumer all = again.createDurableConsumer(news, "all", null, true);
        assertEquals("other", receive(all));
        assertThrows(JMSRuntimeException.class,
                () -> qpid("jms.clientID=reader").createDurableConsumer(news, "all", null, true));
        assertNull(again.createDurableConsumer(news, "changed", "size > 0", false).receiveNoWait());
        all.close();
        again.unsubscribe("all");
        assertThrows(InvalidDestinationRuntimeException.class, () -> again.unsubscribe("all"));

        JMSContext one = qpid("jms.prefetchPolicy.all=0");
        JMSContext two = qpid("jms.prefetchPolicy.all=0");
        for (boolean isDurable : List.of(false, true)) {
            try (JMSConsumer a = shared(one, news, isDurable); JMSConsumer b = shared(two, news, isDurable)) {
                one.createProducer().send(news, "x").send(news, "y");
                assertEquals(Set.of("x", "y"), Set.of(receive(a), receive(b)));
                assertNull(a.receiveNoWait());
            }
        }
        two.unsubscribe("team");
        assertEquals(1, server.mqsc("DISPLAY SUB('AMQP*')").split("SUBID").length - 1);
    }

    private static JMSConsumer shared(JMSContext context, Topic topic, boolean isDurable) {
        return isDurable ? context.createSharedDurableConsumer(topic, "team")
                : context.createSharedConsumer(topic, "team");
    }

    @Test
    void refusalsLeaveTheConnectionUsable() throws Exception {
        JMSContext qpid = qpid();
        assertTrue(assertThrows(InvalidDestinationRuntimeException.class, () -> send(qpid, "MISSING", "lost"))
                .getMessage().contains("2085"));
        assertThrows(InvalidDestinationRuntimeException.class, () -> consumer(qpid, "MISSING"));
        assertThrows(JMSRuntimeException.class, () -> send(qpid, Q1, "x".repeat(5_000_000)));
        TemporaryQueue temporary = qpid.createTemporaryQueue();
        String name = temporary.getQueueName();
        assertTrue(name.startsWith("AMQP."), name);
        temporary.delete();
        refused(MQRC_UNKNOWN_OBJECT_NAME, () -> open(name));

        qpid.createProducer().setDeliveryDelay(600_000).send(qpid.createQueue(Q1), "later");
        qpid.createProducer().setTimeToLive(1).send(qpid.createQueue(Q2), "brief");
        send(qpid, Q1, "now");
        assertHolds(open(Q1), "now");
        until(() -> open(Q2).getCurrentDepth() == 0);
    }

    @Test
    void manyConsumersOfOneConnectionAreAllServed() throws Exception {
        JMSContext qpid = qpid();
        List<JMSConsumer> consumers = new ArrayList<>();
        while (consumers.size() < 20) {
            consumers.add(qpid.createConsumer(qpid.createQueue(Q1), "number = " + consumers.size()));
        }
        for (int number = 19; number >= 0; number--) {
            qpid.createProducer().setProperty("number", number).send(qpid.createQueue(Q1), "#" + number);
            assertEquals("#" + number, receive(consumers.get(number)));
        }
    }
}
