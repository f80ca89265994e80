package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** One replica: the real binary on a host and a disk of its own, and what can happen to it. */
final class Node implements AutoCloseable {
    static final int PORT = 1414;
    static final int REPLICA_PORT = 9414;
    private static final String BINARY = System.getProperty("quaymaster.binary");
    private static final int DISK_MEGABYTES = 512;
    /** Past a segment's header, and among its first frames, so that damage there is no torn tail. */
    private static final int DAMAGE_FROM = 128;
    private static final int DAMAGE_TO = 2048;

    final Network.Host host;
    /** For the next start. */
    String name;
    private final Volume volume;
    private final Path data;
    private final Path log;
    private Process process;
    private boolean isMeantToRun;
    private boolean isFrozen;

    Node(String name, Network.Host host, Path folder, Path logs) throws IOException {
        this.name = name;
        this.host = host;
        volume = new Volume(Files.createDirectory(folder.resolve(name)), DISK_MEGABYTES);
        data = volume.root.resolve("data");
        log = Files.writeString(logs.resolve(name + ".log"), "");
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
        Process command = command(words).redirectErrorStream(true).start();
        try (OutputStream input = command.getOutputStream()) {
            input.write(standardInput.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(command.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, command.onExit().join().exitValue(), output);
    }

    /** What it knows of its group. The control socket is asked, since a command costs too much to poll. */
    View view() {
        try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(data.resolve("control.sock")))) {
            socket.write(StandardCharsets.UTF_8.encode("\"Group\"\n"));
            return View.parse(new BufferedReader(Channels.newReader(socket, StandardCharsets.UTF_8)).readLine());
        } catch (IOException notRunning) {
            return View.parse(null);
        }
    }

    void assertHasNotCrashed() {
        assertTrue(!isMeantToRun || process.isAlive(), () -> name + " ended by itself; see " + log.toAbsolutePath());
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

    void freeze() throws IOException {
        Shell.run(volume.root, "kill -STOP " + process.pid());
        isFrozen = true;
    }

    void thaw() throws IOException {
        if (isFrozen) {
            Shell.run(volume.root, "kill -CONT " + process.pid());
            isFrozen = false;
        }
    }

    /** It must have been killed. */
    void loseUnsyncedWrites() throws IOException {
        volume.cutPower();
    }

    void wipe() throws IOException {
        Shell.run(volume.root, "rm -r data; sync --file-system .");
    }

    /** Flips a bit in each segment. */
    void damage(Random random) throws IOException {
        Shell.run(data, "rm -rf log.damaged");
        try (DirectoryStream<Path> segments = Files.newDirectoryStream(data.resolve("log"), "*.log")) {
            for (Path segment : segments) {
                try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rws")) {
                    int place = random.nextInt(DAMAGE_FROM, DAMAGE_TO);
                    file.seek(place);
                    int sound = file.read();
                    if (sound >= 0) {
                        file.seek(place);
                        file.write(sound ^ 1 << random.nextInt(Byte.SIZE));
                    }
                }
            }
        }
    }

    boolean hasSetItsLogAside() {
        return Files.exists(data.resolve("log.damaged"));
    }

    @Override
    public void close() throws IOException {
        if (process != null) {
            end();
        }
        volume.close();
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
        builder.command().addAll(List.of("--data", data.toString()));
        builder.environment().keySet().removeIf(variable -> variable.startsWith("MQ_"));
        return builder;
    }
}
