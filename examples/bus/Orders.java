import com.ibm.mq.jakarta.jms.MQConnectionFactory;
import com.ibm.msg.client.jakarta.wmq.WMQConstants;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.Objects;
import org.apache.qpid.jms.JmsConnectionFactory;

/** Requests and replies between Qpid JMS on the bus and IBM's JMS on QM2. The arguments are their ports. */
public final class Orders {
    private static final String PRICES = "europe/wholesale/pricing-service/requests for a price";
    private static final String REPLIES =
            "europe/wholesale/order-service/replies to requests for a price, from the warehouse in Rotterdam (v2)";
    private static final String STOCK =
            "europe/wholesale/order-service/questions about stock, which the warehouse's MQ programs ask";
    private static final long PATIENCE_MILLIS = 60_000;

    private Orders() {
    }

    public static void main(String[] ports) throws JMSException {
        MQConnectionFactory factory = new MQConnectionFactory();
        factory.setTransportType(WMQConstants.WMQ_CM_CLIENT);
        factory.setConnectionNameList("127.0.0.1(" + ports[1] + ")");
        factory.setChannel("DEV.APP.SVRCONN");
        try (JMSContext bus = new JmsConnectionFactory("amqp://127.0.0.1:" + ports[0]).createContext();
                JMSContext mq = factory.createContext()) {
            exchange(bus, "bus://QM2/Q2", REPLIES, mq, "Q2");
            exchange(bus, "bus://QM1/Q2@QM2", REPLIES, mq, "Q2");
            exchange(bus, PRICES, REPLIES, mq, "Q2");
            exchange(mq, "queue://ORDBUS/STOCK", "ANSWERS", bus, STOCK);
        }
    }

    /** Neither side knows what the other is: the replier answers wherever JMSReplyTo says. */
    private static void exchange(JMSContext requester, String address, String replyTo, JMSContext replier, String inbox)
            throws JMSException {
        requester.createProducer().setJMSReplyTo(requester.createQueue(replyTo))
                .send(requester.createQueue(address), "a question");
        Message request = receive(replier, inbox);
        replier.createProducer().setJMSCorrelationID(request.getJMSMessageID())
                .send(request.getJMSReplyTo(), "an answer to " + request.getBody(String.class));
        System.out.println("Sent to " + address);
        System.out.println("  the replier saw " + ((Queue) request.getJMSReplyTo()).getQueueName());
        System.out.println("  the requester got " + receive(requester, replyTo).getBody(String.class));
    }

    private static Message receive(JMSContext context, String queue) {
        try (JMSConsumer consumer = context.createConsumer(context.createQueue(queue))) {
            return Objects.requireNonNull(consumer.receive(PATIENCE_MILLIS), "nothing arrived on " + queue);
        }
    }
}
