package quaymaster.bench;

/** What a trial measured, whichever program drove it. */
record Figures(double perSecond, double perCpuSecond, double leastMillis, double p99Millis) {
    static Figures of(Window window) {
        return new Figures(window.perSecond(), window.perCpuSecond(), window.millisAt(0), window.millisAt(99));
    }
}
