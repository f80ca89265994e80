package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One replica: the real binary on a host and a disk of its own, and what can happen to it. */
final class Node implements AutoCloseable {
    static final int PORT = 1414;
    static final int REPLICA_PORT = 9414;
    private static final String BINARY = System.getProperty("quaymaster.binary");

    final Network.Host host;
    final Disk disk;
    /** For the next start. */
    String name;
    private final Path log;
    private Process process;
    private boolean isMeantToRun;
    private boolean isFrozen;

    Node(String name, Network.Host host, Path folder, Path logs) throws IOException {
        this.name = name;
        this.host = host;
        disk = new Disk(Files.createDirectory(folder.resolve(name)));
        log = Files.writeString(logs.resolve(name + ".log"), "");
    }

    String connectionName() {
        return "%s(%d)".formatted(host.address, PORT);
    }

    /** Does nothing if it runs. {@code whenItLeads} is called each time it opens its port. */
    void start(String peers, Path keys, Runnable whenItLeads) throws IOException {
        if (isMeantToRun) {
            return;
        }
        ProcessBuilder builder = command("run", "--listen", host.address + ":" + PORT, "--replica", name,
                "--peers", peers, "--replica-keys", keys.toString(), "--replica-key-label", "qm-ec");
        Process started = builder.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile())).start();
        process = started;
        isMeantToRun = true;
        Fixture.background(() -> {
            started.inputReader().lines().filter(line -> line.contains("listening on"))
                    .forEach(line -> whenItLeads.run());
            return null;
        });
    }

    /** Runs one of the binary's commands on this node. It must succeed. */
    void run(String standardInput, String... words) throws IOException {
        assertEquals("", attempt(standardInput, words));
    }

    /** Returns nothing if the command succeeds. */
    String attempt(String standardInput, String... words) throws IOException {
        Process command = command(words).redirectErrorStream(true).start();
        try (OutputStream input = command.getOutputStream()) {
            input.write(standardInput.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(command.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return command.onExit().join().exitValue() == 0 ? "" : String.join(" ", words) + ": " + output;
    }

    /** What it knows of its group. The control socket is asked, since a command costs too much to poll. */
    View view() {
        Path address = disk.data.resolve("control.sock");
        try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(address))) {
            socket.write(StandardCharsets.UTF_8.encode("\"Group\"\n"));
            return View.parse(new BufferedReader(Channels.newReader(socket, StandardCharsets.UTF_8)).readLine());
        } catch (IOException notRunning) {
            return View.parse(null);
        }
    }

    void assertHasNotCrashed() {
        assertTrue(!isMeantToRun || process.isAlive(),
                () -> "%s ended with status %d; see %s".formatted(name, process.exitValue(), log.toAbsolutePath()));
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    long snapshotsTaken() throws IOException {
        return log().lines().filter(line -> line.contains("has taken the leader's snapshot")).count();
    }

    /** SIGTERM. */
    void stop() throws InterruptedException {
        isMeantToRun = false;
        process.toHandle().destroy();
        assertTrue(process.waitFor(Fixture.PATIENCE_MILLIS, TimeUnit.MILLISECONDS), name + " outlasted SIGTERM");
        assertEquals(0, process.exitValue());
    }

    void kill() {
        assertHasNotCrashed();
        end();
    }

    /** From now on it may end by itself. The result is its exit status. */
    CompletableFuture<Integer> expectEnd() {
        isMeantToRun = false;
        return process.onExit().thenApply(Process::exitValue);
    }

    void freeze() throws IOException {
        Shell.run(log.getParent(), "kill -STOP " + process.pid());
        isFrozen = true;
    }

    void thaw() throws IOException {
        if (isFrozen) {
            assertHasNotCrashed();
            Shell.run(log.getParent(), "kill -CONT " + process.pid());
            isFrozen = false;
        }
    }

    @Override
    public void close() throws IOException {
        if (process != null) {
            end();
        }
        disk.close();
    }

    @Override
    public String toString() {
        return name;
    }

    private void end() {
        isMeantToRun = false;
        isFrozen = false;
        process.destroyForcibly().onExit().join();
    }

    private ProcessBuilder command(String... words) {
        ProcessBuilder builder = new ProcessBuilder(host.launcher().toArray(String[]::new));
        builder.command().add(BINARY);
        builder.command().addAll(List.of(words));
        builder.command().addAll(List.of("--data", disk.data.toString()));
        builder.environment().keySet().removeIf(variable -> variable.startsWith("MQ_"));
        return builder;
    }
}
