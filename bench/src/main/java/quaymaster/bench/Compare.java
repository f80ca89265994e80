package quaymaster.bench;

import java.util.List;
import quaymaster.bench.Turns.Entrant;

/** Two binaries as single nodes, to show whether a change has made one slower. */
final class Compare {
    private final Options options;

    Compare(Options options) {
        this.options = options;
    }

    void run() throws Exception {
        System.out.printf("## Two binaries%n%n%s%nThe same binary makes the load on both.%n%n", Turns.method(options));
        try (QuaymasterServer baseline = new QuaymasterServer(options, RequestReply.LAYOUT);
                QuaymasterServer current = new QuaymasterServer(options, RequestReply.LAYOUT)) {
            baseline.program = options.baseline.toAbsolutePath();
            baseline.start();
            current.start();
            List<Entrant> entrants = List.of(new Entrant("`--baseline`", baseline), new Entrant("`--binary`", current));
            for (Mode mode : options.modes) {
                Turns.measure(options, mode, entrants);
            }
        }
    }
}
