package quaymaster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What applications did and were told, and whether the queues agree with it. */
final class History {
    enum Outcome { COMMITTED, BACKED_OUT, UNKNOWN }

    /** Each sender's serial numbers count up. */
    record Sent(String queue, int priority, int sender, int serial) { }

    /** A unit whose outcome is unknown has puts, which show what became of it. */
    record Unit(List<Sent> puts, List<Sent> gets, Outcome outcome) { }

    private final Queue<Unit> units = new ConcurrentLinkedQueue<>();

    void add(Unit unit) {
        units.add(unit);
    }

    long count(Outcome outcome) {
        return units.stream().filter(unit -> unit.outcome() == outcome).count();
    }

    /** The broken promises, given every queue's messages in the order of a browse. */
    List<String> violations(List<Sent> queued) {
        Set<Sent> seen = new HashSet<>(queued);
        units.forEach(unit -> seen.addAll(unit.gets()));
        Set<Sent> owed = new HashSet<>();
        List<Sent> accounted = new ArrayList<>(queued);
        for (Unit unit : units) {
            if (unit.outcome() == Outcome.COMMITTED
                    || unit.outcome() == Outcome.UNKNOWN && unit.puts().stream().anyMatch(seen::contains)) {
                owed.addAll(unit.puts());
                accounted.addAll(unit.gets());
            }
        }
        List<String> violations = new ArrayList<>();
        seen.stream().filter(sent -> !owed.contains(sent)).forEach(sent -> violations.add("never committed: " + sent));
        Set<Sent> once = new HashSet<>();
        accounted.stream().filter(sent -> !once.add(sent)).forEach(sent -> violations.add("doubled: " + sent));
        owed.stream().filter(sent -> !once.contains(sent)).forEach(sent -> violations.add("lost: " + sent));

        Comparator<Sent> byPriority = Comparator.comparing(Sent::queue).thenComparing(sent -> -sent.priority());
        Comparator<Sent> bySender = byPriority.thenComparing(Sent::sender);
        // The sort is stable, so it keeps each sender's messages in the order of the browse.
        if (!isSorted(queued, byPriority)
                || !isSorted(queued.stream().sorted(bySender).toList(), bySender.thenComparing(Sent::serial))) {
            violations.add("out of order: " + queued);
        }
        return violations;
    }

    private static boolean isSorted(List<Sent> messages, Comparator<Sent> order) {
        return messages.equals(messages.stream().sorted(order).toList());
    }
}
