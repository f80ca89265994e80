package quaymaster.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Running servers that take turns under {@code quaymaster perf}, so that the machine's drift touches all alike. */
final class Turns {
    record Entrant(String title, QuaymasterServer server) {}

    private Turns() {}

    static String method(Options options) {
        return """
                `quaymaster perf` sends 2,048 bytes from %d requesters to as many responders. The servers take turns at
                %d windows of %d s, and each figure is their median. A ratio is to the first row, within one round."""
                .formatted(Speed.REQUESTERS, options.rounds, options.window);
    }

    static void measure(Options options, Mode mode, List<Entrant> entrants) throws IOException, InterruptedException {
        Trial trial = new Trial(mode, Trial.USUAL_BYTES, Speed.REQUESTERS);
        List<Figures[]> rounds = new ArrayList<>();
        for (int round = 0; round < options.rounds; round++) {
            Figures[] figures = new Figures[entrants.size()];
            for (int turn = 0; turn < figures.length; turn++) {
                // Each goes first as often as the others.
                int index = (round + turn) % figures.length;
                figures[index] = entrants.get(index).server().perf(trial, options.settling(), options.window);
            }
            rounds.add(figures);
        }
        Table table = new Table("Messages | Server | Round trips/s | p99 (ms) | Per server CPU-second | Its ratio"
                + " | Least and most ratio", "%s | %s | %,.0f | %.1f | %,.0f | %.2f | %4s");
        IntStream.range(0, entrants.size()).forEach(index -> {
            Spread ratio = Spread.of(rounds, round -> round[index].perCpuSecond() / round[0].perCpuSecond());
            table.row(mode, entrants.get(index).title(),
                    Spread.of(rounds, round -> round[index].perSecond()).median(),
                    Spread.of(rounds, round -> round[index].p99Millis()).median(),
                    Spread.of(rounds, round -> round[index].perCpuSecond()).median(),
                    ratio.median(), String.format(Locale.ROOT, "%.2f to %.2f", ratio.least(), ratio.most()));
        });
        table.end();
    }
}
