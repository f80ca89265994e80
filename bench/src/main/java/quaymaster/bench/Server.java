package quaymaster.bench;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.io.IOException;

/** A server that JMS reaches. */
abstract class Server extends ServerProcess {
    Server(Options options) throws IOException {
        super(options);
    }

    /** The product's own client, on its default settings. */
    abstract ConnectionFactory connectionFactory() throws JMSException;

    /** The JMS queue that gets the publications of the layout's subscription with this index. */
    abstract String subscriptionQueue(int index);
}
