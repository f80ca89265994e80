package quaymaster.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The engine on one thread, with no socket and no log. */
record CoreAlone(double callsPerSecond, double instructionsPerCall) {
    /** A round is 256 calls. */
    private static final int TIMED_ROUNDS = 5_000;
    private static final int COUNTED_ROUNDS = 50;

    private record Count(long calls, long instructions) {}

    static CoreAlone measure(Options options) throws IOException, InterruptedException {
        Path binary = options.besideBinary("bench-core");
        String[] timed = Programs.run(binary, TIMED_ROUNDS).split(" ");
        // The difference between two runs leaves the setting up out.
        Count few = count(options, binary, COUNTED_ROUNDS);
        Count many = count(options, binary, 2 * COUNTED_ROUNDS);
        return new CoreAlone(Long.parseLong(timed[0]) / Double.parseDouble(timed[1]),
                (double) (many.instructions - few.instructions) / (many.calls - few.calls));
    }

    private static Count count(Options options, Path binary, int rounds) throws IOException, InterruptedException {
        Path profile = Files.createTempFile(options.data, "callgrind-", "");
        try {
            String calls = Programs.run("valgrind", "--quiet", "--tool=callgrind", "--callgrind-out-file=" + profile,
                    binary, rounds).split(" ")[0];
            String total = Files.readAllLines(profile).stream().filter(line -> line.startsWith("totals: ")).findFirst()
                    .orElseThrow();
            return new Count(Long.parseLong(calls), Long.parseLong(total.split(" ")[1]));
        } finally {
            Files.delete(profile);
        }
    }
}
