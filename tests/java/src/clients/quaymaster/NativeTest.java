package quaymaster;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TextMessage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The C and COBOL programs in examples/mqi, on our C library, with IBM's JMS client at the other end. */
class NativeTest extends Fixture {
    private static final Path ROOT = Path.of(System.getProperty("quaymaster.formats")).resolve("../..").normalize();

    @TempDir
    static Path installed;

    @BeforeAll
    static void install() throws Exception {
        Path library = Path.of(System.getProperty("quaymaster.binary")).resolveSibling("libmqm_r.so");
        outputOf(command(ROOT + "/crates/libmqm/install", installed.toString(), library.toString()).start());
    }

    private static ProcessBuilder command(String... words) {
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().put("LD_LIBRARY_PATH", installed + "/lib64");
        return builder;
    }

    private static String outputOf(Process process) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output;
    }

    private Process start(String... words) throws Exception {
        ProcessBuilder builder = command(words);
        builder.environment().put("MQSERVER", Server.CHANNEL + "/TCP/" + Server.HOST + "(" + server.port() + ")");
        Process process = builder.start();
        closeLater(process::destroyForcibly);
        return process;
    }

    @Test
    void jmsAnswersTheCProgram() throws Exception {
        outputOf(command("cc", "-Wall", "-Wextra", "-Werror", "-I" + installed + "/inc", "-o", folder + "/request",
                ROOT + "/examples/mqi/request.c", "-L" + installed + "/lib64", "-lmqm_r").start());
        Process requester = start(folder + "/request", "QM1", Q1, "price of tea");

        JMSContext context = context();
        Message request = context.createConsumer(context.createQueue(Q1)).receive(PATIENCE_MILLIS);
        assertEquals("price of tea", request.getBody(String.class));
        assertEquals(1, request.getObjectProperty("attempt"));
        context.createProducer().setJMSCorrelationID(request.getJMSMessageID()).setDeliveryMode(NON_PERSISTENT)
                .setProperty("currency", "<€>").setProperty("price", 3.25).setProperty("inStock", true)
                .send(request.getJMSReplyTo(), "thé");

        assertEquals(Set.of("thé", "currency=<€>", "price=3.25", "inStock=TRUE"),
                outputOf(requester).lines().collect(Collectors.toSet()));
    }

    @Test
    void theCobolProgramAnswersJms() throws Exception {
        outputOf(command("cobc", "-x", "-fstatic-call", "-fbinary-byteorder=native", "-I" + installed + "/inc/cobcpy64",
                "-o", folder + "/reply", ROOT + "/examples/mqi/reply.cbl", "-L" + installed + "/lib64", "-lmqmcb")
                .start());
        Process replier = start(folder + "/reply", "QM1", Q1);

        JMSContext context = context();
        TemporaryQueue replies = context.createTemporaryQueue();
        TextMessage request = context.createTextMessage("price of tea");
        context.createProducer().setJMSReplyTo(replies).setDeliveryMode(NON_PERSISTENT)
                .send(context.createQueue(Q1), request);

        assertEquals("", outputOf(replier));
        Message reply = context.createConsumer(replies).receive(PATIENCE_MILLIS);
        assertEquals("PRICE OF TEA", reply.getBody(String.class));
        assertEquals(request.getJMSMessageID(), reply.getJMSCorrelationID());
    }
}
