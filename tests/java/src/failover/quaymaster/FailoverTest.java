package quaymaster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real replicas under load, through {@code -Dfailovers=N} faults. {@code -Dfailover.faults=KILL,BRIDGE} chooses among
 * them, and {@code -Dfailover.seed=N} changes their order. The logs stay in {@code failover-logs} under {@code target}.
 */
@EnabledIfSystemProperty(named = "failovers", matches = ".+")
class FailoverTest {
    /** A group spends most of its time waiting for elections, so several share the faults. */
    private static final int GROUPS = Integer.getInteger("failover.groups", 2);

    private final Random random = new Random(Long.getLong("failover.seed", 0));

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void failoversLoseNothing(@TempDir Path folder) throws Throwable {
        List<Fault> faults = schedule(Integer.parseInt(System.getProperty("failovers")));
        List<CompletableFuture<String>> ordeals = new ArrayList<>();
        for (int number = 0; number < GROUPS; number++) {
            String name = "group-" + number;
            List<Fault> share = faults.subList(faults.size() * number / GROUPS, faults.size() * (number + 1) / GROUPS);
            Random own = new Random(random.nextLong());
            Path disks = Files.createDirectory(folder.resolve(name));
            Path logs = Files.createDirectories(Path.of("failover-logs", name));
            ordeals.add(Fixture.background(() -> Ordeal.run(share, own, disks, logs)).whenComplete(
                    (summary, failure) -> System.out.println(name + ": " + (failure == null ? summary : failure))));
        }
        try {
            CompletableFuture.allOf(ordeals.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException failure) {
            // The cause may say that this machine has to skip the test.
            throw failure.getCause();
        }
    }

    /** Each fault comes once before any comes again. */
    private List<Fault> schedule(int count) {
        String chosen = System.getProperty("failover.faults");
        List<Fault> kinds = new ArrayList<>(chosen == null
                ? List.of(Fault.values()) : Arrays.stream(chosen.split(",")).map(Fault::valueOf).toList());
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < count) {
            Collections.shuffle(kinds, random);
            faults.addAll(kinds);
        }
        return faults.subList(0, count);
    }
}
