package quaymaster.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A bare TCP echo server, which shows what the machine allows. */
final class EchoServer extends ServerProcess {
    private final Path binary;

    EchoServer(Options options) throws IOException {
        super(options);
        binary = options.besideBinary("bench-echo");
    }

    @Override
    List<String> command() {
        return List.of(binary.toString(), "serve", HOST + ":" + port);
    }

    /** Counts exchanges, and does not time them. */
    Figures drive(int connections, int bytes, int seconds) throws IOException, InterruptedException {
        Duration cpuBefore = cpuTime();
        long exchanges = Long.parseLong(Programs.run(binary, "load", HOST + ":" + port, connections, bytes, seconds));
        double cpuSeconds = cpuTime().minus(cpuBefore).toNanos() / 1e9;
        Window.requireActivity(exchanges, cpuSeconds);
        return new Figures((double) exchanges / seconds, exchanges / cpuSeconds, Double.NaN, Double.NaN);
    }
}
