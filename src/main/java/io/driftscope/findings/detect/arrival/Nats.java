package io.driftscope.findings.detect.arrival;

/** How much evidence a finding needs, once the number of places that were searched has been paid for. */
final class Nats {
    /** For what the world hardly ever imitates, such as the total loss of a segment or a column. */
    static final double TOTAL_FAULT = 2;
    /** For what is large, but might be a freak. */
    static final double STRIKING = 6;

    static final double LARGE = 9;
    /** For what a storm or a holiday can imitate: a partial loss, or a modest shift. */
    static final double PARTIAL_FAULT = 18;

    private Nats() {}
}
