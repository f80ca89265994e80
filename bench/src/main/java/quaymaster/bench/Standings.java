package quaymaster.bench;

import static quaymaster.bench.Contender.ARTEMIS;
import static quaymaster.bench.Contender.ECHO;
import static quaymaster.bench.Contender.IBM_JMS;
import static quaymaster.bench.Contender.NATIVE;
import static quaymaster.bench.Contender.RABBIT;
import static quaymaster.bench.Mode.NON_PERSISTENT;
import static quaymaster.bench.Mode.PERSISTENT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The figures of {@link Speed}, and how they stand against the targets. */
final class Standings {
    /** Two puts and two gets. */
    private static final int CALLS_PER_ROUND_TRIP = 4;

    record Case(Mode mode, int bytes, int syncDelayMillis, boolean isHalfOfPeak) {
        static Case peak(Mode mode) {
            return sized(mode, Trial.USUAL_BYTES);
        }

        static Case sized(Mode mode, int bytes) {
            return new Case(mode, bytes, 0, false);
        }

        static Case halfOfPeak(Mode mode) {
            return new Case(mode, Trial.USUAL_BYTES, 0, true);
        }

        static Case delayed(int millis) {
            return new Case(PERSISTENT, Trial.USUAL_BYTES, millis, false);
        }

        @Override
        public String toString() {
            return mode + (bytes == Trial.USUAL_BYTES ? "" : ", " + bytes / 1024 + " KB")
                    + (syncDelayMillis == 0 ? "" : ", " + syncDelayMillis + " ms added to each sync")
                    + (isHalfOfPeak ? ", at half of peak" : "");
        }
    }

    private final Map<Case, Map<Contender, Figures>> results = new TreeMap<>(Comparator.comparing(Case::bytes)
            .thenComparing(Case::mode).thenComparing(Case::syncDelayMillis).thenComparing(Case::isHalfOfPeak));
    private final Map<Contender, Double> megabytes = new EnumMap<>(Contender.class);

    /** It also goes to standard error, so that a late failure loses nothing. */
    void add(Case which, Contender contender, Figures figures) {
        System.err.printf("%s, %s: %s%n", contender.title, which, figures);
        results.computeIfAbsent(which, absent -> new EnumMap<>(Contender.class)).put(contender, figures);
    }

    void setMegabytes(Contender contender, double peak) {
        megabytes.put(contender, peak);
    }

    void printTargets(CoreAlone core, double connectionKilobytes) {
        Table table = new Table("Measure | Quaymaster | Peer | Ratio | Target | Met", "%s | %s | %s | %s | %s | %s");
        for (Mode mode : Mode.values()) {
            Map<Contender, Double> rates = values(Case.peak(mode), Figures::perCpuSecond);
            String measure = "Round trips per CPU-second, " + mode;
            compare(table, measure, rates.get(NATIVE), ARTEMIS, rates.get(ARTEMIS), true, 4);
            compare(table, "The same with IBM's JMS client", rates.get(IBM_JMS), ARTEMIS, rates.get(ARTEMIS), true, 4);
        }
        for (Case which : persistentPeaks()) {
            Map<Contender, Double> rates = values(which, Figures::perSecond);
            Contender best = rates.get(ARTEMIS) > rates.get(RABBIT) ? ARTEMIS : RABBIT;
            compare(table, "Round trips a second, " + which, rates.get(NATIVE), best, rates.get(best), true, 1);
        }
        Map<Contender, Double> rates = values(Case.peak(NON_PERSISTENT), Figures::perCpuSecond);
        compare(table, "MQI calls per CPU-second, non-persistent", CALLS_PER_ROUND_TRIP * rates.get(NATIVE), ECHO,
                rates.get(ECHO), true, 0.7);
        for (Mode mode : Mode.values()) {
            Map<Contender, Double> times = values(Case.halfOfPeak(mode), Figures::p99Millis);
            compare(table, "p99 (ms), " + Case.halfOfPeak(mode), times.get(NATIVE), ARTEMIS, times.get(ARTEMIS), false,
                    1);
        }
        compare(table, "Peak memory (MB)", Math.max(megabytes.get(NATIVE), megabytes.get(IBM_JMS)), ARTEMIS,
                megabytes.get(ARTEMIS), false, 0.1);
        table.row("Calls a second in the core alone, at " + number(core.instructionsPerCall()) + " instructions each",
                number(core.callsPerSecond()), "", "", "2,000,000", verdict(core.callsPerSecond() >= 2e6));
        table.row("Memory for each of " + number(Speed.CONNECTIONS) + " connections (KB)", number(connectionKilobytes),
                "", "", "under 50", verdict(connectionKilobytes < 50));
        table.end();
    }

    void printCases() {
        List<Contender> servers = List.of(NATIVE, IBM_JMS, ARTEMIS, RABBIT, ECHO);
        Table table = new Table("Messages | " + String.join(" | ", servers.stream().map(it -> it.title).toList()),
                "%s" + " | %s".repeat(servers.size()));
        results.forEach((which, figures) -> {
            List<String> cells = new ArrayList<>(List.of(which.toString()));
            servers.forEach(server -> cells.add(figures.containsKey(server) ? cell(figures.get(server)) : ""));
            table.row(cells.toArray());
        });
        List<String> cells = new ArrayList<>(List.of("Peak memory (MB)"));
        servers.forEach(server -> cells.add(megabytes.containsKey(server) ? number(megabytes.get(server)) : ""));
        table.row(cells.toArray());
        table.end();
    }

    Chart chart() {
        Chart chart = new Chart();
        for (Mode mode : Mode.values()) {
            Map<Contender, Double> rates = values(Case.peak(mode), Figures::perCpuSecond);
            rates.computeIfPresent(ECHO, (echo, exchanges) -> exchanges / CALLS_PER_ROUND_TRIP);
            chart.group("Round trips per server CPU-second, " + mode, rates);
        }
        for (Case which : persistentPeaks()) {
            chart.group("Round trips a second, " + which, values(which, Figures::perSecond));
        }
        return chart;
    }

    private List<Case> persistentPeaks() {
        return results.keySet().stream().filter(which -> which.equals(Case.delayed(which.syncDelayMillis))).toList();
    }

    private Map<Contender, Double> values(Case which, ToDoubleFunction<Figures> figure) {
        Map<Contender, Double> values = new EnumMap<>(Contender.class);
        results.get(which).forEach((contender, figures) -> values.put(contender, figure.applyAsDouble(figures)));
        return values;
    }

    private static void compare(Table table, String measure, double ours, Contender peer, double theirs,
            boolean isMoreBetter, double target) {
        double ratio = ours / theirs;
        table.row(measure, number(ours), peer.title + ", " + number(theirs), String.format(Locale.ROOT, "%.2f", ratio),
                (isMoreBetter ? "at least " : "at most ") + target,
                verdict(isMoreBetter ? ratio >= target : ratio <= target));
    }

    private static String cell(Figures figures) {
        String rates = number(figures.perSecond()) + " / " + number(figures.perCpuSecond());
        return Double.isNaN(figures.p99Millis()) ? rates : rates + " / " + number(figures.p99Millis());
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
    }

    private static String verdict(boolean isMet) {
        return isMet ? "yes" : "**no**";
    }
}
