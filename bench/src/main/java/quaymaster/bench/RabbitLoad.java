package quaymaster.bench;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.MessageProperties;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Request and reply on quorum queues, as RabbitMQ's users write it: each publication is confirmed, and each delivery is
 * acknowledged afterwards. It has no selectors, so each requester has a reply queue of its own.
 */
final class RabbitLoad implements AutoCloseable {
    private static final int PREFETCH = 10;

    private record Party(Channel channel, BlockingQueue<Delivery> deliveries) {
        void publish(String queue, AMQP.BasicProperties properties, byte[] body) throws Exception {
            channel.basicPublish("", queue, properties, body);
            channel.waitForConfirmsOrDie(Client.PATIENCE_MILLIS);
        }

        void acknowledge(Delivery delivery) throws IOException {
            channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        }
    }

    private final RabbitServer server;
    private final List<Connection> connections = new ArrayList<>();

    private RabbitLoad(RabbitServer server) {
        this.server = server;
    }

    static Window drive(RabbitServer server, Trial trial, double leadIn, double seconds) throws Exception {
        try (RabbitLoad load = new RabbitLoad(server)) {
            List<Load.Step> requesters = new ArrayList<>();
            List<Load.Step> responders = new ArrayList<>();
            for (int number = 0; number < trial.requesters(); number++) {
                responders.add(load.responder(number));
                requesters.add(load.requester(number, trial.bytes()));
            }
            return RequestReply.measure(server, requesters, responders, trial.rate(), leadIn, seconds);
        }
    }

    @Override
    public void close() throws IOException {
        for (Connection connection : connections) {
            connection.close();
        }
    }

    private Load.Step requester(int number, int bytes) throws IOException, TimeoutException {
        String replies = "REPLY." + number;
        Party party = consume(replies);
        AMQP.BasicProperties properties = MessageProperties.PERSISTENT_BASIC.builder().replyTo(replies).build();
        byte[] body = RequestReply.body(number, bytes);
        return serial -> {
            ByteBuffer.wrap(body).putLong(serial);
            party.publish(RequestReply.requestQueue(number), properties, body);
            Delivery reply = party.deliveries.poll(Client.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            if (reply == null || !Arrays.equals(body, reply.getBody())) {
                throw new IllegalStateException("no reply, or the wrong one, came on " + replies);
            }
            party.acknowledge(reply);
        };
    }

    private Load.Step responder(int number) throws IOException, TimeoutException {
        Party party = consume(RequestReply.requestQueue(number));
        return serial -> {
            Delivery request = party.deliveries.poll(RequestReply.RESPONDER_WAIT_MILLIS, TimeUnit.MILLISECONDS);
            if (request != null) {
                party.publish(request.getProperties().getReplyTo(), MessageProperties.PERSISTENT_BASIC,
                        request.getBody());
                party.acknowledge(request);
            }
        };
    }

    private Party consume(String queue) throws IOException, TimeoutException {
        Connection connection = server.connectionFactory().newConnection();
        connections.add(connection);
        Party party = new Party(connection.createChannel(), new LinkedBlockingQueue<>());
        party.channel.queueDeclare(queue, true, false, false, Map.of("x-queue-type", "quorum"));
        party.channel.confirmSelect();
        party.channel.basicQos(PREFETCH);
        party.channel.basicConsume(queue, false, (tag, delivery) -> party.deliveries.add(delivery), tag -> {});
        return party;
    }
}
