package quaymaster.bench;

import com.ibm.mq.MQException;
import com.ibm.mq.MQQueueManager;
import com.ibm.mq.constants.CMQC;
import com.ibm.mq.jakarta.jms.MQConnectionFactory;
import com.ibm.msg.client.jakarta.wmq.WMQConstants;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import org.json.JSONObject;

/** Quaymaster, reached through IBM's client. */
final class QuaymasterServer extends Server {
    static final String CHANNEL = "BENCH.SVRCONN";
    /** All subscriptions share it, so that a wrong match shows as a wrong message. */
    private static final String PUBLICATIONS = "PUBLICATIONS";

    /** More flags for the next start. */
    final List<String> flags = new ArrayList<>();
    /** What the next start runs. Commands and loads always use the one of {@code --binary}. */
    Path program;
    private final String name;
    private final Path binary;
    private final Path script;

    QuaymasterServer(Options options, Layout layout) throws IOException {
        this(options, layout, "QM1");
    }

    QuaymasterServer(Options options, Layout layout, String name) throws IOException {
        super(options);
        this.name = name;
        binary = options.binary.toAbsolutePath();
        program = binary;
        List<String> commands = new ArrayList<>();
        // An ordinary user, so that authority is checked as it would be in production.
        commands.add("DEFINE CHANNEL(%s) CHLTYPE(SVRCONN) MCAUSER('bench')".formatted(CHANNEL));
        commands.add("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('bench') AUTHADD(CONNECT, INQ)");
        commands.add("SET AUTHREC PROFILE('**') OBJTYPE(QUEUE) PRINCIPAL('bench') AUTHADD(ALLMQI, DSP)");
        commands.add("SET AUTHREC PROFILE('**') OBJTYPE(TOPIC) PRINCIPAL('bench') AUTHADD(ALLMQI)");
        if (options.isStreaming) {
            commands.add("ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) DEFPRESP(ASYNC) DEFREADA(YES)");
            commands.add("ALTER QMODEL(SYSTEM.NDURABLE.MODEL.QUEUE) DEFREADA(YES)");
            commands.add("ALTER TOPIC(SYSTEM.BASE.TOPIC) DEFPRESP(ASYNC)");
        }
        layout.queues().forEach(queue -> commands.add("DEFINE QLOCAL(%s) MAXDEPTH(999999999)".formatted(queue)));
        if (!layout.subscriptions().isEmpty()) {
            commands.add("DEFINE QLOCAL(%s)".formatted(PUBLICATIONS));
        }
        for (int index = 0; index < layout.subscriptions().size(); index++) {
            commands.add("DEFINE SUB(SUB.%d) TOPICSTR('%s') DEST(%s)"
                    .formatted(index, layout.subscriptions().get(index), PUBLICATIONS));
        }
        script = Files.write(folder.resolve("objects.mqsc"), commands);
    }

    /** Adds MQSC for the next start. */
    void define(String... commands) throws IOException {
        Files.write(script, List.of(commands), StandardOpenOption.APPEND);
    }

    @Override
    List<String> command() {
        List<String> command = new ArrayList<>(List.of(program.toString(), "run", "--name", name,
                "--data", folder.resolve("data").toString(), "--listen", HOST + ":" + port,
                "--mqsc", script.toString()));
        command.addAll(flags);
        return command;
    }

    @Override
    MQConnectionFactory connectionFactory() throws JMSException {
        return connectionFactory(port);
    }

    static MQConnectionFactory connectionFactory(int port) throws JMSException {
        MQConnectionFactory factory = new MQConnectionFactory();
        factory.setTransportType(WMQConstants.WMQ_CM_CLIENT);
        factory.setHostName(HOST);
        factory.setPort(port);
        factory.setChannel(CHANNEL);
        return factory;
    }

    /** For MQINQ, which JMS lacks. */
    MQQueueManager queueManager() throws MQException {
        return new MQQueueManager(name, new Hashtable<String, Object>(
                Map.of(CMQC.HOST_NAME_PROPERTY, HOST, CMQC.PORT_PROPERTY, port, CMQC.CHANNEL_PROPERTY, CHANNEL)));
    }

    /** Drives the server with {@code quaymaster perf}. */
    Figures perf(Trial trial, double leadIn, double seconds) throws IOException, InterruptedException {
        List<Object> command = new ArrayList<>(List.of(binary, "perf", "REQUEST", "REPLY", "--json",
                "--pairs", RequestReply.QUEUE_PAIRS, "--connect", HOST + ":" + port, "--channel", CHANNEL,
                "--requesters", trial.requesters(), "--size", trial.bytes(), "--server-pid", processes().get(0).pid(),
                "--warm-up", Math.round(1000 * leadIn) + "ms", "--duration", Math.round(1000 * seconds) + "ms"));
        if (trial.mode() == Mode.PERSISTENT) {
            command.add("--persistent");
        }
        if (trial.rate() > 0) {
            command.add("--rate=" + trial.rate());
        }
        JSONObject report = new JSONObject(Programs.run(command.toArray()));
        long count = report.getLong("roundTrips");
        double cpuSeconds = report.getDouble("serverCpuSeconds");
        Window.requireActivity(count, cpuSeconds);
        JSONObject millis = report.getJSONObject("milliseconds");
        return new Figures(count / report.getDouble("seconds"), count / cpuSeconds, millis.getDouble("min"),
                millis.getDouble("p99"));
    }

    void mqsc(String commands) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("commands.mqsc"), commands);
        Process mqsc = new ProcessBuilder(binary.toString(), "mqsc", "--data", folder.resolve("data").toString(),
                file.toString()).redirectErrorStream(true).start();
        String output = new String(mqsc.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (mqsc.waitFor() != 0) {
            throw new IOException("a command failed:\n" + output);
        }
    }

    /** For a replica. */
    boolean isInSync() throws IOException, InterruptedException {
        return new ProcessBuilder(binary.toString(), "replica", "status", "--data", folder.resolve("data").toString())
                .redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() == 0;
    }

    @Override
    String subscriptionQueue(int index) {
        return PUBLICATIONS;
    }
}
