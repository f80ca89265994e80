package quaymaster.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Threads that each repeat one step. A step that fails ends the benchmark. */
final class Load implements AutoCloseable {
    interface Step {
        void run(long serial) throws Exception;
    }

    private static final long MAX_STEPS = 1_000_000_000;

    private final Recorder latencies = new Recorder(3);
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final CompletableFuture<Void> allEnded;
    private final int perSecond;
    private final long startNanos = System.nanoTime();
    private final AtomicLong scheduled = new AtomicLong();
    private volatile boolean isRunning = true;

    /** Each step begins as soon as its last has ended. */
    Load(List<Step> steps) {
        this(steps, 0);
    }

    /**
     * With a rate, the steps share one schedule, and each is timed from when it was due. So a stall shows in every step
     * that it held up.
     */
    Load(List<Step> steps, int perSecond) {
        this.perSecond = perSecond;
        allEnded = CompletableFuture.allOf(steps.stream()
                .map(step -> CompletableFuture.runAsync(() -> repeat(step), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Lets the load run unmeasured, and then measures one window. */
    Window measure(Measured server, double leadInSeconds, double seconds) throws IOException, InterruptedException {
        runFor(leadInSeconds);
        latencies.reset();
        Duration cpuBefore = server.cpuTime();
        long began = System.nanoTime();
        runFor(seconds);
        Histogram nanos = takeLatencies();
        double elapsed = (System.nanoTime() - began) / 1e9;
        double cpuSeconds = server.cpuTime().minus(cpuBefore).toNanos() / 1e9;
        return new Window(nanos, elapsed, cpuSeconds, server.peakResidentMegabytes());
    }

    /** The nanoseconds of each step that has ended since the last call. */
    Histogram takeLatencies() {
        return latencies.getIntervalHistogram();
    }

    void runFor(double seconds) throws InterruptedException {
        try {
            failure.get(Math.round(seconds * 1000), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failed) {
            throw new IllegalStateException("a client failed", failed.getCause());
        } catch (TimeoutException noFailure) {
            return;
        }
    }

    /** Lets every step in progress finish. */
    @Override
    public void close() {
        isRunning = false;
        allEnded.orTimeout(2 * Client.PATIENCE_MILLIS, TimeUnit.MILLISECONDS).join();
        failure.getNow(null);
    }

    private long awaitTurn() {
        if (perSecond == 0) {
            return System.nanoTime();
        }
        long due = startNanos + (long) (scheduled.getAndIncrement() * 1e9 / perSecond);
        while (System.nanoTime() - due < 0) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
        return due;
    }

    private void repeat(Step step) {
        try {
            for (long serial = 0; isRunning && serial < MAX_STEPS; serial++) {
                long due = awaitTurn();
                step.run(serial);
                latencies.recordValue(System.nanoTime() - due);
            }
        } catch (Exception error) {
            failure.completeExceptionally(error);
        }
    }
}
