package quaymaster;

import static com.ibm.mq.constants.MQConstants.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.ibm.mq.MQException;
import com.ibm.mq.MQQueue;
import com.ibm.mq.MQQueueManager;
import com.ibm.mq.headers.MQDataException;
import com.ibm.mq.headers.pcf.PCFMessageAgent;
import com.ibm.mq.jakarta.jms.MQConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every door against every kind of user. */
class DoorsTest extends Secured {
    /**
     * OUT is 2035 at connection, and NO is 2035 for the work. Other numbers are HTTP's. Local MQSC is the owner's
     * alone, so its column is what DISPLAY ENTAUTH says of the user there.
     */
    private static final String TABLE = """
            user            password  MQI  JMS  topic  PCF  escape  admin  messaging  local
            -               -         OUT  OUT  OUT    OUT  OUT     401    401        NO
            named           wrong     OUT  OUT  OUT    OUT  OUT     401    401        YES
            admin           wrong     OUT  OUT  OUT    OUT  OUT     401    401        YES
            unknown         right     OUT  OUT  OUT    OUT  OUT     401    401        NO
            outsider        right     OUT  OUT  OUT    OUT  OUT     403    403        NO
            idle            right     NO   NO   NO     NO   NO      NO     403        NO
            named           right     YES  YES  YES    YES  YES     YES    YES        YES
            member          right     YES  YES  YES    YES  YES     YES    YES        YES
            generic         right     YES  YES  YES    YES  YES     YES    YES        YES
            hidden          right     NO   NO   NO     NO   NO      NO     403        NO
            reader          right     NO   NO   NO     YES  NO      NO     403        NO
            administrato    right     YES  YES  YES    YES  YES     YES    YES        YES
            administrator2  right     OUT  OUT  OUT    OUT  OUT     401    401        NO
            member.long.ago right     YES  YES  YES    YES  YES     YES    YES        YES
            admin           right     YES  YES  YES    YES  YES     YES    YES        YES
            """;
    private static final String QUEUE = "PAY.IN";
    private static final String ALTER = "ALTER QLOCAL(PAY.IN) DESCR(changed)";


    private record Visitor(String user, String password) { }

    private interface Work<T> {
        void on(T connection) throws Exception;
    }

    private void grant(String entity, String queues, String topics, boolean allows) throws Exception {
        String start = "SET AUTHREC " + entity + " PROFILE(";
        server.mqsc(start + queues + ") OBJTYPE(QUEUE) AUTHADD(" + (allows ? "ALLMQI,DSP,CHG)" : "NONE)"),
                start + topics + ") OBJTYPE(TOPIC) AUTHADD(" + (allows ? "PUB,SUB)" : "NONE)"));
    }

    private void setUpUsers() throws Exception {
        server.mqsc("DEFINE QLOCAL(PAY.IN)", "DEFINE TOPIC(PAY.NEWS) TOPICSTR('pay')",
                "SET AUTHREC PROFILE(**) OBJTYPE(QUEUE) PRINCIPAL('reader') AUTHADD(DSP,INQ,BROWSE)");
        addUser("outsider");
        // A message descriptor has room for 12 bytes of a name, which would make the second the first.
        addUser("administrato", "mqm");
        for (String user : List.of("administrator2", "idle", "named", "generic", "hidden", "reader")) {
            addUser(user, "senders");
        }
        addUser("member", "senders", "payments");
        addUser("member.long.ago", "senders", "payments");
        grant("PRINCIPAL('named')", QUEUE, "PAY.NEWS", true);
        grant("GROUP('payments')", QUEUE, "PAY.NEWS", true);
        grant("PRINCIPAL('generic','hidden')", "PAY.**", "P?Y.*", true);
        grant("PRINCIPAL('hidden')", "PAY.I*", "PAY.N*", false);
    }

    private static boolean isNotAuthorized(Throwable failure) {
        return failure instanceof MQException call && call.reasonCode == MQRC_NOT_AUTHORIZED
                || failure instanceof MQDataException command && command.reasonCode == MQRC_NOT_AUTHORIZED
                || failure != null && isNotAuthorized(failure.getCause());
    }

    private static <T> String attempt(Callable<T> connect, Work<T> work) throws Exception {
        T connection = null;
        try {
            connection = connect.call();
            work.on(connection);
            return "YES";
        } catch (Exception failure) {
            if (!isNotAuthorized(failure)) {
                throw failure;
            }
            return connection == null ? "OUT" : "NO";
        }
    }

    private String throughMqi(Visitor visitor, Work<MQQueueManager> work) throws Exception {
        return attempt(() -> connectAs(visitor.user, visitor.password), work);
    }

    private String throughJms(Visitor visitor, Function<JMSContext, Destination> name) throws Exception {
        MQConnectionFactory factory = factory();
        factory.setChannel(CHANNEL);
        return attempt(() -> factory.createContext(visitor.user, visitor.password), opened -> {
            try (JMSContext context = opened) {
                JMSConsumer consumer = context.createConsumer(name.apply(context));
                context.createProducer().send(name.apply(context), "paid");
                assertEquals("paid", receive(consumer));
            }
        });
    }

    private HttpResponse<String> post(Visitor visitor, String path, String type, String body) throws Exception {
        Matcher started = Pattern.compile("Started web server on (\\S+)").matcher(server.log());
        assertTrue(started.find());
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(started.group(1) + "/ibmmq/rest/v3" + path))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .headers("ibm-mq-rest-csrf-token", "1", "Content-Type", type);
        if (visitor.user != null) {
            byte[] pair = (visitor.user + ":" + visitor.password).getBytes(StandardCharsets.UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
        }
        // A refusal that leaves the body unread can end its connection, so none is used twice.
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private String throughRestAdministration(Visitor visitor) throws Exception {
        HttpResponse<String> response = post(visitor, "/admin/action/qmgr/QM1/mqsc", "application/json",
                "{\"type\": \"runCommand\", \"parameters\": {\"command\": \"" + ALTER + "\"}}");
        if (response.statusCode() != 200) {
            return String.valueOf(response.statusCode());
        }
        if (response.body().contains("\"reasonCode\":2035")) {
            return "NO";
        }
        return response.body().contains("AMQ8008I") ? "YES" : response.body();
    }

    private String throughRestMessaging(Visitor visitor) throws Exception {
        int status = post(visitor, "/messaging/qmgr/QM1/queue/PAY.IN/message", "text/plain", "paid").statusCode();
        return drain(open(QUEUE), MQGMO_NO_PROPERTIES).equals(List.of("paid")) ? "YES" : String.valueOf(status);
    }

    private String through(String door, Visitor visitor) throws Exception {
        return switch (door) {
            case "MQI" -> throughMqi(visitor, connection -> {
                MQQueue queue = connection.accessQueue(QUEUE, MQOO_OUTPUT | MQOO_INPUT_SHARED);
                put(queue, "paid");
                assertHolds(queue, "paid");
            });
            case "JMS" -> throughJms(visitor, context -> context.createQueue(QUEUE));
            case "topic" -> throughJms(visitor, context -> context.createTopic("pay/today"));
            case "PCF" -> throughMqi(visitor,
                    connection -> assertEquals(1, new PCFMessageAgent(connection).send(inquireQueue(QUEUE)).length));
            case "escape" -> throughMqi(visitor,
                    connection -> assertTrue(escape(new PCFMessageAgent(connection), ALTER).startsWith("AMQ8008I")));
            case "admin" -> throughRestAdministration(visitor);
            case "messaging" -> throughRestMessaging(visitor);
            case "local" -> server.mqsc("DISPLAY ENTAUTH OBJTYPE(QUEUE) OBJNAME(PAY.IN) PRINCIPAL('"
                    + (visitor.user == null ? "nobody" : visitor.user) + "')").contains(",PUT") ? "YES" : "NO";
            default -> throw new IllegalArgumentException(door);
        };
    }

    @TestFactory
    List<DynamicTest> everyDoorTreatsEveryUserAlike() throws Exception {
        setUpUsers();
        List<String[]> rows = TABLE.lines().map(line -> line.split(" +")).toList();
        List<DynamicTest> tests = new ArrayList<>();
        for (String[] row : rows.subList(1, rows.size())) {
            Visitor visitor = row[0].equals("-") ? new Visitor(null, null)
                    : new Visitor(row[0], row[1].equals("right") ? PASSWORD : "guessed");
            for (int column = 2; column < row.length; column++) {
                String door = rows.get(0)[column];
                String expected = row[column];
                String title = row[0] + " with password " + row[1] + " at " + door;
                tests.add(DynamicTest.dynamicTest(title, () -> assertEquals(expected, through(door, visitor), title)));
            }
        }
        return tests;
    }
}
