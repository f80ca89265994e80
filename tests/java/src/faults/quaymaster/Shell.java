package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Scripts that use the system's administration tools. */
final class Shell {
    private record Ending(int status, String output) { }

    private Shell() { }

    /** It must succeed. Returns what it printed. */
    static String run(Path folder, String script) throws IOException {
        Ending ending = execute(folder, script);
        assertEquals(0, ending.status(), script + ": " + ending.output());
        return ending.output();
    }

    /** Returns nothing if it succeeds. */
    static String attempt(Path folder, String script) throws IOException {
        Ending ending = execute(folder, script);
        return ending.status() == 0 ? "" : script + ": " + ending.output();
    }

    private static Ending execute(Path folder, String script) throws IOException {
        Process shell = new ProcessBuilder("sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin; " + script)
                .directory(folder.toFile()).redirectErrorStream(true).start();
        String output = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Ending(shell.onExit().join().exitValue(), output);
    }
}
