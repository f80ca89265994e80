package quaymaster;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A queue manager with its AMQP door open. */
abstract class AmqpFixture extends Fixture {
    /** The versions of IBM's client that need not repeat a test which is about Qpid's. */
    static final String OTHER_VERSIONS = "10\\..*";

    @BeforeEach
    void openDoor() throws Exception {
        server.arguments.addAll(Qpid.DOOR);
        killAndRestart();
    }

    JMSContext qpid(int mode, String... options) throws IOException {
        return closeLater(Qpid.factory(server, options).createContext(mode));
    }

    JMSContext qpid(String... options) throws IOException {
        return qpid(JMSContext.AUTO_ACKNOWLEDGE, options);
    }

    static void send(JMSContext context, String queue, String... texts) {
        for (String text : texts) {
            context.createProducer().send(context.createQueue(queue), text);
        }
    }

    static JMSConsumer consumer(JMSContext context, String queue) {
        return context.createConsumer(context.createQueue(queue));
    }

    static Message take(JMSConsumer consumer) {
        Message message = consumer.receive(PATIENCE_MILLIS);
        assertNotNull(message);
        return message;
    }

    /** Each is its text and its delivery count, like {@code one#1}. */
    static List<String> take(JMSConsumer consumer, int count) throws JMSException {
        List<String> taken = new ArrayList<>();
        while (taken.size() < count) {
            Message message = take(consumer);
            taken.add(message.getBody(String.class) + "#" + message.getIntProperty("JMSXDeliveryCount"));
        }
        return taken;
    }
}
