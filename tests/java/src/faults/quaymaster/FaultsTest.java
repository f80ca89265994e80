package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.ibm.mq.MQQueueManager;
import com.ibm.mq.jakarta.jms.MQXAConnectionFactory;
import jakarta.jms.XAJMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The real binary under load, with real faults. {@code -Dfault.rounds=N} repeats the kills and the power cuts. */
class FaultsTest extends Fixture {
    private interface Fault {
        void strike() throws Exception;
    }

    private static final int ROUNDS = Integer.getInteger("fault.rounds", 2);
    /** They write more than a segment. */
    private static final int COMMITS = 50;

    private final Load load = new Load();

    /** Replaces the queue manager with a new one on a file system of its own. */
    private Volume moveToVolume() throws Exception {
        server.close();
        Volume volume = closeLater(new Volume(folder, 192));
        Files.createSymbolicLink(folder.resolve("QM2"), Files.createDirectory(volume.root.resolve("data")));
        server = closeLater(new Server(folder, "QM2"));
        return volume;
    }

    private void breakSyncs(Map<String, String> how) throws Exception {
        Path library = folder.resolve("syncs.so");
        Path source = Path.of(System.getProperty("quaymaster.formats"), "../faults/syncs.c");
        assertEquals(0, new ProcessBuilder("cc", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o",
                library.toString(), source.toString()).inheritIO().start().waitFor());
        server.environment.put("LD_PRELOAD", library.toString());
        server.environment.putAll(how);
        server.killAndRestart();
        server.environment.clear();
    }

    private List<String> violationsAfter(Fault fault, int commits) throws Exception {
        load.start(server);
        load.awaitCommits(commits);
        server.close();
        fault.strike();
        load.awaitEnd();
        server.start();
        return load.violations(server);
    }

    private XAJMSContext xaContext() throws Exception {
        return closeLater(aim(new MQXAConnectionFactory(), server.port()).createXAContext());
    }

    /** A prepared branch waits through every round, while the log around it is reclaimed. */
    private void survives(Fault fault) throws Exception {
        server.mqsc("ALTER QLOCAL(DEV.QUEUE.1) MAXDEPTH(999999)", "ALTER QLOCAL(DEV.QUEUE.2) MAXDEPTH(999999)");
        InDoubt.prepare(xaContext(), Q3);
        for (int round = 0; round < ROUNDS; round++) {
            assertEquals(List.of(), violationsAfter(fault, COMMITS));
        }
        manager = new MQQueueManager(server.name, properties(server.port()));
        this.<AutoCloseable>closeLater(manager::disconnect);
        assertHolds(open(Q3));
        InDoubt.commit(xaContext());
        assertHolds(open(Q3), InDoubt.TEXT);
    }

    @Test
    void killsLoseNothing() throws Exception {
        survives(() -> { });
    }

    @Test
    void powerCutsLoseNothing() throws Exception {
        survives(moveToVolume()::cutPower);
    }

    @Test
    void withoutItsSyncsAPowerCutIsNoticed() throws Exception {
        Volume volume = moveToVolume();
        List<String> violations = List.of();
        // Another program's sync(2) can save the data of one attempt.
        for (int attempt = 0; attempt < 5 && violations.isEmpty(); attempt++) {
            breakSyncs(Map.of("SYNCS_THAT_WORK", "0"));
            try {
                violations = violationsAfter(volume::cutPower, 8);
            } catch (AssertionError refusedStart) {
                assertTrue(server.log().contains("is damaged at byte"), refusedStart::toString);
                return;
            }
        }
        assertTrue(violations.stream().anyMatch(text -> text.startsWith("lost")), violations.toString());
    }

    @Test
    void aFailedSyncStopsTheQueueManager() throws Exception {
        Volume volume = moveToVolume();
        breakSyncs(Map.of("SYNCS_THAT_WORK", "40", "SYNCS_FAIL", "1"));
        load.start(server);
        load.awaitEnd();
        assertTrue(server.log().contains("Input/output error"), server.log());
        server.close();
        volume.cutPower();
        server.start();
        assertEquals(List.of(), load.violations(server));
    }

    @Test
    void aFullDiskRefusesPutsLetsQueuesDrainAndRecovers() throws Exception {
        Volume volume = moveToVolume();
        load.start(server);
        load.awaitCommits(COMMITS);
        Path filler = volume.fill();
        until(() -> load.refusedPuts.get() > 0);
        server.close();
        load.awaitEnd();
        server.start();
        assertEquals(List.of(), load.violations(server));
        assertTrue(load.drain(server) > 0);
        Files.delete(filler);
        assertEquals(List.of(), violationsAfter(volume::cutPower, 10));
    }
}
