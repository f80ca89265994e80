package quaymaster.bench;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code bench/run}. */
@Command(name = "bench/run", sortOptions = false, showDefaultValues = true, usageHelpWidth = 120,
        description = "Measures Quaymaster beside its peers on 127.0.0.1, and prints Markdown tables.")
public final class Bench implements Callable<Integer> {
    enum Workload {
        SPEED,
        REQUEST_REPLY,
        TLS,
        START_UP,
        DEPTH,
        FAN_OUT,
        MATCH,
        DEFINITIONS,
        CHANNEL,
        AMQP,
        REPLIER,
        REPLICATION,
        COMPARE;

        @Override
        public String toString() {
            return Options.spelling(this);
        }
    }

    @Parameters(paramLabel = "WORKLOAD", description = "Any of: ${COMPLETION-CANDIDATES}.")
    private List<Workload> workloads = List.of(Workload.REQUEST_REPLY, Workload.START_UP);

    @Mixin
    private Options options;

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Print this help.")
    private boolean wantsHelp;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        options.check(workloads.contains(Workload.COMPARE));
        System.out.printf("Server and driver share %d CPUs. Linux %s, Java %s.%n%n",
                Runtime.getRuntime().availableProcessors(), System.getProperty("os.version"), Runtime.version());
        for (Workload workload : workloads) {
            switch (workload) {
                case SPEED -> new Speed(options).run();
                case REQUEST_REPLY -> new RequestReply(options).run();
                case TLS -> new Tls(options).run();
                case START_UP -> new StartUp(options).run();
                case DEPTH -> new Depth(options).run();
                case FAN_OUT -> new FanOut(options).run();
                case MATCH -> new Match(options).run();
                case DEFINITIONS -> new Definitions(options).run();
                case CHANNEL -> new Channel(options).run();
                case AMQP -> new Amqp(options).run();
                case REPLIER -> new Replier(options).run();
                case REPLICATION -> new Replication(options).run();
                case COMPARE -> new Compare(options).run();
            }
        }
        return 0;
    }
}
