package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Topic;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** AMQP channels, and whom they admit. */
@DisabledIfSystemProperty(named = "client.version", matches = AmqpFixture.OTHER_VERSIONS)
class AmqpChannelTest extends AmqpFixture {
    private static final String PASSWORD = "passw0rd";

    private void alter(String attributes) throws Exception {
        server.mqsc("ALTER CHANNEL(AMQP) CHLTYPE(AMQP) " + attributes);
    }

    /** Whom a client runs as, OUT if it is not admitted, or NO if it may not use the queue. */
    private static String runsAs(JmsConnectionFactory factory, String user, String password) throws JMSException {
        String refusal = "OUT";
        try (JMSContext context = factory.createContext(user, password)) {
            context.start();
            refusal = "NO";
            send(context, Q1, "who");
            return take(consumer(context, Q1)).getStringProperty("JMSXUserID");
        } catch (JMSSecurityRuntimeException refused) {
            return refusal;
        }
    }

    private void secure() throws Exception {
        server.mqsc(SecureFixture.DEFAULT_AUTHINFO + " FAILDLAY(0)",
                "SET AUTHREC OBJTYPE(QMGR) GROUP('staff') PRINCIPAL('idle') AUTHADD(CONNECT)",
                "SET AUTHREC OBJTYPE(QUEUE) PROFILE(" + Q1 + ") GROUP('staff') AUTHADD(PUT,GET)");
        server.run(PASSWORD, "user", "add", "ann", "--group", "staff");
        server.run("", "user", "add", "robot", "--group", "staff", "--no-password");
        server.run("", "user", "add", "idle", "--no-password");
        server.arguments.remove("--dev");
        server.killAndRestart();
    }

    @Test
    void admissionIsThatOfEveryChannel() throws Exception {
        secure();
        JmsConnectionFactory plain = Qpid.factory(server);
        assertEquals("ann", runsAs(plain, "ann", PASSWORD));
        assertEquals("OUT", runsAs(plain, "ann", "guessed"));
        assertEquals("OUT", runsAs(plain, null, null));
        assertEquals("OUT", runsAs(Qpid.factory(server, "amqp.saslLayer=false"), null, null));
        assertTrue(server.run("", "why").contains("user 'nobody'"));
        assertFalse(server.log().contains("guessed"));

        alter("USECLTID(YES)");
        assertEquals("robot", runsAs(Qpid.factory(server, "jms.clientID=robot"), null, null));
        assertEquals("OUT", runsAs(Qpid.factory(server, "jms.clientID=ann"), null, null));
        assertEquals("OUT", runsAs(Qpid.factory(server, "jms.clientID=mqm"), null, null));
        alter("USECLTID(NO) MCAUSER('idle')");
        assertEquals("NO", runsAs(plain, null, null));
        alter("MCAUSER('robot')");
        assertEquals("robot", runsAs(Qpid.factory(server, "amqp.saslLayer=false"), null, null));
        try (JMSContext context = plain.createContext()) {
            assertThrows(JMSSecurityRuntimeException.class, () -> consumer(context, Q2));
            Topic topic = context.createTopic("closed");
            assertThrows(JMSSecurityRuntimeException.class, () -> context.createConsumer(topic));
            assertThrows(JMSSecurityRuntimeException.class, () -> context.createProducer().send(topic, ""));
            assertThrows(JMSSecurityRuntimeException.class, context::createTemporaryQueue);
        }
        server.mqsc("SET CHLAUTH(AMQP) TYPE(ADDRESSMAP) ADDRESS('127.*') USERSRC(NOACCESS)");
        assertEquals("OUT", runsAs(plain, "ann", PASSWORD));
    }

    @Test
    void aCertificateNamesItsUser() throws Exception {
        Certificates keys = Certificates.make(Files.createDirectory(folder.resolve("keys")));
        server.mqsc("ALTER QMGR SSLKEYR('%s')".formatted(keys.path("repository")),
                "SET CHLAUTH(AMQP) TYPE(SSLPEERMAP) SSLPEER('CN=app1') MCAUSER('robot')");
        alter("SSLCIPH(ANY_TLS12_OR_HIGHER) CERTLABL('qm')");
        secure();
        assertEquals("robot", runsAs(overTls(keys, "app1", "amqp.saslMechanisms=EXTERNAL"), null, null));
        assertEquals("OUT", runsAs(overTls(keys, "app2", "amqp.saslMechanisms=EXTERNAL"), null, null));
        assertThrows(JMSRuntimeException.class, () -> runsAs(overTls(keys, null), "ann", PASSWORD));
        alter("SSLCAUTH(OPTIONAL)");
        assertEquals("ann", runsAs(overTls(keys, null), "ann", PASSWORD));
        assertThrows(JMSRuntimeException.class, () -> runsAs(Qpid.factory(server), "ann", PASSWORD));
        assertTrue(server.run("", "why").contains("it offered no TLS"));
    }

    private JmsConnectionFactory overTls(Certificates keys, String identity, String... options) throws Exception {
        JmsConnectionFactory factory = Qpid.factory("amqps", Qpid.port(server), options);
        factory.setSslContext(keys.context("ca", identity));
        return factory;
    }

    @Test
    void aChannelRunsOnItsOwnTerms() throws Exception {
        int port;
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(Server.HOST))) {
            port = taken.getLocalPort();
            server.mqsc("DEFINE TOPIC(ROOT) TOPICSTR('branch')", "DEFINE QMODEL(SHORT) MAXDEPTH(7)",
                    "DEFINE CHANNEL(OWN) CHLTYPE(AMQP) PORT(" + port + ") TPROOT(ROOT) TMPMODEL(SHORT) "
                            + "TMPQPRFX('OWN.') MAXINST(1)");
            assertTrue(assertThrows(AssertionError.class, () -> server.mqsc("START CHANNEL(OWN)")).getMessage()
                    .contains("another PORT"));
        }
        server.mqsc("START CHANNEL(OWN)");
        killAndRestart();
        until(() -> server.mqsc("DISPLAY CHSTATUS(OWN) ALL").contains(Server.HOST + ":" + port));
        JMSContext qpid = closeLater(Qpid.factory("amqp", port).createContext());
        BlockingQueue<JMSException> failures = new LinkedBlockingQueue<>();
        qpid.setExceptionListener(failures::add);
        String temporary = qpid.createTemporaryQueue().getQueueName();
        assertTrue(temporary.startsWith("OWN."), temporary);
        assertEquals(7, manager.accessQueue(temporary, MQOO_INQUIRE).getMaximumDepth());
        JMSContext ibm = context();
        JMSConsumer subscriber = ibm.createConsumer(ibm.createTopic("branch/leaf"));
        qpid.createProducer().send(qpid.createTopic("leaf"), "below");
        assertEquals("below", receive(subscriber));
        assertThrows(JMSRuntimeException.class, () -> Qpid.factory("amqp", port).createContext().start());
        assertEquals(2, server.mqsc("DISPLAY CHSTATUS(OWN)").split("CHLTYPE\\(AMQP\\)").length - 1);

        server.mqsc("STOP CHANNEL(OWN)", "STOP CHANNEL(AMQP)");
        assertTrue(next(failures).getMessage().contains("administrator"));
        killAndRestart();
        assertTrue(server.mqsc("DISPLAY CHSTATUS(OWN)").contains("STATUS(STOPPED)"));
        assertThrows(JMSRuntimeException.class, () -> qpid().start());
        server.mqsc("START CHANNEL(AMQP)", "DELETE CHANNEL(OWN)");
        send(qpid(), Q1, "again");
    }
}
