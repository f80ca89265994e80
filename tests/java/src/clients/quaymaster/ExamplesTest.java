package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Runs the examples as their READMEs say, with the client under test. */
class ExamplesTest {
    static String run(String name) throws Exception {
        Path script = Path.of(System.getProperty("quaymaster.formats"), "../../examples", name, "run");
        ProcessBuilder builder = new ProcessBuilder(script.toString()).redirectErrorStream(true);
        builder.environment().put("QUAYMASTER", System.getProperty("quaymaster.binary"));
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process example = builder.start();
        String output = new String(example.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, example.waitFor(), output);
        return output;
    }

    @Test
    void qReplicationGoesBothWaysWithSecurityOn() throws Exception {
        String output = run("q-replication");
        assertLinesMatch("""
                >> the start >>
                Q Apply got: INSERT order 1
                Q Apply got: UPDATE order 1
                Q Apply got: DELETE order 1
                Q Capture heard: applied 3 changes
                Reading the remote queue is refused with 2045
                Putting straight on the transmission queue is refused with 2035
                >> the route >>
                OK: QMA.TO.QMB sends the message, .*
                """.lines(), output.lines(), output);
    }
}
