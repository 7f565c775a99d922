package io.driftscope.ui.history;

/** The points in sight: {@code count} of them from {@code first}. */
record Zoom(int first, int count) {
    private static final int FEWEST = 4;
    private static final int AT_FIRST = 16;

    /** The two positions, with enough runs around them for comparison. */
    static Zoom around(int one, int other, int total) {
        int span = Math.abs(one - other) + 1;
        int count = Math.max(AT_FIRST, span * 2);
        return new Zoom(Math.min(one, other) - ((count - span) * 3 / 4), count).within(total);
    }

    int end() {
        return first + count;
    }

    boolean shows(int position) {
        return position >= first && position < end();
    }

    /** The point at {@code fraction} of the width stays where it is. */
    Zoom scaled(double factor, double fraction, int total) {
        int wanted = (int) (factor > 1 ? Math.ceil(count * factor) : Math.floor(count * factor));
        int next = Math.max(FEWEST, wanted);
        return new Zoom((int) Math.round(first + (fraction * (count - next))), next).within(total);
    }

    Zoom shifted(int points, int total) {
        return new Zoom(first + points, count).within(total);
    }

    private Zoom within(int total) {
        int kept = Math.min(count, total);
        return new Zoom(Math.max(0, Math.min(first, total - kept)), kept);
    }
}
