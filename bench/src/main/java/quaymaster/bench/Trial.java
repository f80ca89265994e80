package quaymaster.bench;

/** One case of the request and reply workload. A rate of zero means as fast as possible. */
record Trial(Mode mode, int bytes, int requesters, int rate) {
    static final int USUAL_BYTES = 2048;

    Trial(Mode mode, int bytes, int requesters) {
        this(mode, bytes, requesters, 0);
    }

    Trial at(double perSecond) {
        return new Trial(mode, bytes, requesters, Math.max(1, (int) perSecond));
    }
}
