package quaymaster.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** Repeated measurements of one figure. */
record Spread(double least, double median, double most) {
    static <T> Spread of(List<T> measurements, ToDoubleFunction<T> figure) {
        double[] sorted = measurements.stream().mapToDouble(figure).sorted().toArray();
        int last = sorted.length - 1;
        return new Spread(sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
    }
}
