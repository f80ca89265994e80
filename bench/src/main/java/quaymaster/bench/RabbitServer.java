package quaymaster.bench;

import com.rabbitmq.client.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Debian's RabbitMQ on its defaults, with ports and files of its own. It touches no installed service. */
final class RabbitServer extends ServerProcess {
    static final Path SCRIPT = Path.of("/usr/lib/rabbitmq/bin/rabbitmq-server");

    /** Unless it finds one, Erlang starts a port mapper that outlives it. */
    private final ServerProcess portMapper;

    RabbitServer(Options options) throws IOException, InterruptedException {
        super(options);
        portMapper = new ServerProcess(options) {
            @Override
            List<String> command() {
                return List.of("epmd", "-address", HOST, "-port", Integer.toString(port));
            }
        };
        portMapper.start();
        Path configuration = Files.writeString(folder.resolve("rabbitmq.conf"), """
                listeners.tcp.1 = %s:%d
                distribution.listener.interface = %s
                """.formatted(HOST, port, HOST));
        environment.putAll(Map.of(
                "HOME", folder.toString(),
                "ERL_EPMD_ADDRESS", HOST,
                "ERL_EPMD_PORT", Integer.toString(portMapper.port),
                "RABBITMQ_NODENAME", "bench@localhost",
                "RABBITMQ_DIST_PORT", Integer.toString(vacantPort()),
                "RABBITMQ_CONFIG_FILE", configuration.toString(),
                "RABBITMQ_CONF_ENV_FILE", Files.createFile(folder.resolve("rabbitmq-env.conf")).toString(),
                "RABBITMQ_ENABLED_PLUGINS_FILE", Files.writeString(folder.resolve("plugins"), "[].").toString(),
                "RABBITMQ_MNESIA_BASE", folder.resolve("data").toString(),
                "RABBITMQ_LOG_BASE", folder.resolve("log").toString()));
    }

    @Override
    List<String> command() {
        return List.of(SCRIPT.toString());
    }

    ConnectionFactory connectionFactory() {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(HOST);
        factory.setPort(port);
        return factory;
    }

    /** The script runs the server as its child. */
    @Override
    public List<ProcessHandle> processes() {
        return super.processes().get(0).children().toList();
    }

    @Override
    public synchronized void close() {
        super.close();
        portMapper.close();
    }
}
