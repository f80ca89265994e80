package quaymaster.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A server process and its data folder. Neither outlives the benchmark. */
abstract class ServerProcess implements AutoCloseable, Measured {
    static final String HOST = "127.0.0.1";
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final int STOP_LIMIT_SECONDS = 30;

    final Path folder;
    final int port;
    /** Added to the process's environment. */
    final Map<String, String> environment = new HashMap<>();
    private volatile Process process;

    ServerProcess(Options options) throws IOException {
        port = vacantPort();
        folder = Files.createTempDirectory(options.data, "server-").toAbsolutePath();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    static int vacantPort() throws IOException {
        try (ServerSocket vacant = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
            return vacant.getLocalPort();
        }
    }

    abstract List<String> command();

    final void spawn() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command()).redirectErrorStream(true).redirectOutput(log().toFile());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Returns the time from the spawn until the port accepts a connection. */
    final Duration start() throws IOException, InterruptedException {
        long spawned = System.nanoTime();
        spawn();
        while (!isListening()) {
            if (!process.isAlive() || System.nanoTime() - spawned > START_LIMIT.toNanos()) {
                throw new IOException("the server did not start listening. It wrote:\n" + output());
            }
            Thread.sleep(1);
        }
        return Duration.ofNanos(System.nanoTime() - spawned);
    }

    /** Ends the process in its orderly way, and keeps the data. */
    final void stop() throws IOException, InterruptedException {
        process.destroy();
        if (!process.waitFor(STOP_LIMIT_SECONDS, TimeUnit.SECONDS)) {
            throw new IOException("the server outlasted SIGTERM. It wrote:\n" + output());
        }
    }

    final void signal(String name) throws IOException, InterruptedException {
        Programs.run("sh", "-c", "kill -%s %d".formatted(name, process.pid()));
    }

    final String output() throws IOException {
        return Files.readString(log());
    }

    @Override
    public List<ProcessHandle> processes() {
        return List.of(process.toHandle());
    }

    @Override
    public synchronized void close() {
        if (process != null) {
            // Children first, and while their parent is there to collect them.
            List<ProcessHandle> children = process.children().toList();
            children.forEach(ProcessHandle::destroyForcibly);
            children.forEach(child -> child.onExit().join());
            process.destroyForcibly().onExit().join();
        }
        if (Files.notExists(folder)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException error) {
            throw new UncheckedIOException("cannot remove " + folder, error);
        }
    }

    private Path log() {
        return folder.resolve("output.log");
    }

    final boolean isListening() throws IOException {
        try (Socket socket = new Socket(HOST, port)) {
            // TCP lets a socket connect to itself when it is handed the very port that it calls.
            return socket.getLocalPort() != port;
        } catch (ConnectException refused) {
            return false;
        }
    }
}
