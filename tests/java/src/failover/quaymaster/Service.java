package quaymaster;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** When each node is known to have served, and whether two ever did at once. */
final class Service {
    /**
     * One connection, which ends when its node stops leading. So the node led from the end of the first call that it
     * answered to the start of the last.
     */
    static final class Span {
        private final String node;
        private final long from;
        private volatile long to;

        private Span(String node, long from) {
            this.node = node;
            this.from = from;
            to = from;
        }

        void answered(long callBegan) {
            to = callBegan;
        }
    }

    private final List<Span> spans = new CopyOnWriteArrayList<>();

    /** Times are in nanoseconds. */
    Span connected(String node, long now) {
        Span span = new Span(node, now);
        spans.add(span);
        return span;
    }

    List<String> violations() {
        List<String> violations = new ArrayList<>();
        for (Span earlier : spans) {
            for (Span later : spans) {
                if (!earlier.node.equals(later.node) && earlier.from < later.from && later.from < earlier.to) {
                    violations.add("two leaders: %s answered a call made %d ms after %s had answered one"
                            .formatted(earlier.node, (earlier.to - later.from) / 1_000_000, later.node));
                }
            }
        }
        return violations;
    }
}
