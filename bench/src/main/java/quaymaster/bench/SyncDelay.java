package quaymaster.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The time that {@code bench/sync_delay.c} adds to each of one server's syncs. */
final class SyncDelay {
    private final Path setting;

    /** For a server that has not started. */
    SyncDelay(ServerProcess server) throws IOException, InterruptedException {
        Path library = server.folder.resolve("sync_delay.so");
        Programs.run("cc", "-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o", library,
                Options.ROOT.resolve("bench/sync_delay.c"));
        setting = Files.write(server.folder.resolve("sync-delay"), new byte[Integer.BYTES]);
        server.environment.put("LD_PRELOAD", library.toString());
        server.environment.put("SYNC_DELAY_FILE", setting.toString());
    }

    void set(int millis) throws IOException {
        ByteBuffer micros = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.nativeOrder()).putInt(1000 * millis);
        // The server has the file mapped, so it must not be truncated.
        Files.write(setting, micros.array(), StandardOpenOption.WRITE);
    }
}
