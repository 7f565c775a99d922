package io.driftscope.findings.detect.series;

import io.driftscope.findings.detect.Usual;
import io.driftscope.findings.effect.AmountForecast;
import io.driftscope.findings.effect.Uncertain;
import io.driftscope.findings.profile.Placeholders;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One entity's values of one measure, or their sum over the entities, in the periods before the one that is judged. */
// Ordinals stand for the constants in arrays and in our own SQL.
@SuppressWarnings("EnumOrdinal")
final class OwnSeries {
    /** With fewer earlier amounts, nothing is known to be unusual. */
    private static final int MIN_AMOUNTS = 5;
    /** With this many, the highest may itself be an incident, and the second highest counts. */
    private static final int MIN_AMOUNTS_TO_SKIP_ONE = 10;

    private static final int WEEK = 7;
    private static final int FORTNIGHT = 14;
    private static final int SEASONS = 3;
    /** A small entity must move by this share of what an average one does, as its own past says little. */
    private static final double SHARE_OF_AVERAGE = 0.1;
    /** The same, for how near to zero is as good as zero. */
    private static final double NEAR_ZERO = 0.02;
    /** A level may always move by this share of itself. */
    private static final double LEVEL_SLACK = 0.02;
    /** A zero is out of place only among counts of this many times the slack. */
    private static final int CLEAR_OF_ZERO = 4;
    /** A value within this factor of its forecast is ordinary, however steady the series. */
    private static final double MIN_FACTOR = 1.6;
    /** No forecast is trusted to be nearer than this, in logarithms. */
    private static final double MIN_ERROR = 0.03;

    private final double[] values;
    /** A flow's values, or else the steps. A step across a gap is spread over it. */
    private final double[] amounts;

    private final Nature nature;
    private final int season;
    private final int known;
    private int lastKnown = -1;
    private @Nullable AmountForecast forecast;

    /** @param values oldest first, with NaN where there is none */
    OwnSeries(double[] values, Nature nature, int season) {
        this.values = values;
        this.nature = nature;
        this.season = season;
        this.amounts = new double[values.length];
        int count = 0;
        for (int position = 0; position < values.length; position++) {
            amounts[position] = amountOf(values[position], position);
            count += Double.isNaN(amounts[position]) ? 0 : 1;
            lastKnown = Double.isNaN(values[position]) ? lastKnown : position;
        }
        this.known = count;
    }

    static OwnSeries of(List<PeriodCells> periods, int measure, int entity, Nature nature, int season) {
        double[] values = new double[periods.size()];
        Arrays.setAll(values, at -> periods.get(at).value(measure, entity));
        return new OwnSeries(values, nature, season);
    }

    /** A rough forecast that costs little. */
    double nearby() {
        return nature.isFlow() || lastKnown < 0
                ? AmountForecast.median(amounts, values.length, WEEK)
                : values[lastKnown];
    }

    /** The values, with the nearest earlier one in each gap, or else the first. */
    double[] withoutGaps() {
        double[] filled = values.clone();
        double last = Arrays.stream(values).filter(Double::isFinite).findFirst().orElse(0);
        for (int at = 0; at < filled.length; at++) {
            last = Double.isNaN(filled[at]) ? last : filled[at];
            filled[at] = last;
        }
        return filled;
    }

    private double amountOf(double value, int position) {
        if (nature.isFlow()) {
            return value;
        }
        return lastKnown < 0 ? Double.NaN : (value - values[lastKnown]) / (position - lastKnown);
    }

    boolean isKnown() {
        return known >= MIN_AMOUNTS;
    }

    /** Whether each of the last week's periods has a value. */
    boolean isAlwaysFilled() {
        return values.length >= MIN_AMOUNTS && !Double.isNaN(lowest(values, WEEK, true));
    }

    /** The largest amount that is usual, whatever its sign. */
    double high() {
        double first = 0;
        double second = 0;
        for (double amount : amounts) {
            double size = Math.abs(amount);
            if (size > second) {
                second = Math.min(size, first);
                first = Math.max(size, first);
            }
        }
        return known >= MIN_AMOUNTS_TO_SKIP_ONE ? second : first;
    }

    /**
     * How far the next value lies outside the series, for each {@link Deviation}.
     *
     * @param slack how much a value varies by chance however small it is, as counts do
     * @param average the mean of all entities' {@link #high}, or 0 for their sum
     */
    double[] scores(double next, double slack, double average) {
        double[] scores = new double[Deviation.values().length];
        double amount = amountOf(next, values.length);
        double noise = slack + SHARE_OF_AVERAGE * average;
        double zero = slack + NEAR_ZERO * average;
        double worst = lowest(amounts, amounts.length, false);
        if (nature == Nature.LEVEL) {
            scores[Deviation.UP.ordinal()] =
                    Math.abs(amount) / (high() + noise + LEVEL_SLACK * Math.abs(values[lastKnown]));
        } else if (nature == Nature.NET_FLOW) {
            scores[Deviation.UP.ordinal()] = Math.abs(amount) / (high() + noise);
        } else if (amount < 0) {
            scores[Deviation.FALL.ordinal()] = -amount
                    / (Math.max(Math.abs(AmountForecast.median(amounts, values.length, FORTNIGHT)), -worst) + noise);
        } else {
            scores[Deviation.UP.ordinal()] = amount / (high() + noise);
            scores[Deviation.DOWN.ordinal()] = worst < 0 && nature == Nature.FLOW ? 0 : low() / (amount + zero);
        }
        if (nature == Nature.FLOW && amount >= 0 && worst > 0) {
            scores[Deviation.OFF_FORECAST.ordinal()] = offForecast(amount, zero);
        }
        double least = lowest(values, FORTNIGHT, true);
        boolean isOutOfPlace = next == 0
                ? least > CLEAR_OF_ZERO * slack + NEAR_ZERO * average
                : Placeholders.isNumber(next)
                        && (next < 0 ? least >= 0 && nature != Nature.NET_FLOW : scores[Deviation.UP.ordinal()] > 1);
        scores[Deviation.PLACEHOLDER.ordinal()] = isOutOfPlace ? 1 : 0;
        for (int index = 0; index < scores.length; index++) {
            scores[index] = Double.isFinite(scores[index]) ? Math.max(0, scores[index]) : 0;
        }
        return scores;
    }

    /** A quiet Sunday does not excuse a quiet Wednesday. */
    private double low() {
        double sameSeason = Double.POSITIVE_INFINITY;
        for (int back = 1; back <= SEASONS; back++) {
            int position = values.length - back * season;
            sameSeason = Math.min(sameSeason, season > 1 && position >= 0 ? amounts[position] : Double.NaN);
        }
        double recent = lowest(amounts, Math.max(FORTNIGHT, season), false);
        return sameSeason / 2 > recent ? sameSeason / 2 : recent;
    }

    private double offForecast(double amount, double zero) {
        double least = Math.log(MIN_FACTOR);
        int end = values.length;
        // Most values are near the last one of their season, which spares the forecasts.
        if (known < FORTNIGHT || (end >= season && miss(amount, amounts[end - season], zero) < least / 2)) {
            return 0;
        }
        double off = miss(amount, amountsAhead().at(end), zero);
        if (!(off >= least)) {
            return 0;
        }
        double usual = Usual.highest(IntStream.range(Math.min(Math.max(WEEK, season), end - WEEK), end)
                .mapToDouble(at -> miss(amounts[at], amountsAhead().hindcast(at), zero))
                .filter(Double::isFinite));
        return off / (usual + MIN_ERROR);
    }

    private static double miss(double amount, double expected, double zero) {
        return Math.abs(Math.log((amount + zero) / (expected + zero)));
    }

    /** The value that the series leads one to expect, this many periods on. The next period is 1. */
    Uncertain forecast(int periods) {
        int end = values.length;
        double error = amountsAhead().error();
        if (nature.isFlow()) {
            return new Uncertain(amountsAhead().at(end + periods - 1), error);
        } else if (lastKnown < 0) {
            return new Uncertain(Double.NaN, 0);
        }
        double steps = nature == Nature.LEVEL
                ? 0
                : IntStream.range(lastKnown + 1, end + periods)
                        .mapToDouble(amountsAhead()::at)
                        .filter(Double::isFinite)
                        .sum();
        return new Uncertain(values[lastKnown] + steps, error * Math.sqrt((double) end + periods - 1 - lastKnown));
    }

    private AmountForecast amountsAhead() {
        if (forecast == null) {
            forecast = new AmountForecast(amounts, season);
        }
        return forecast;
    }

    /** Of the last so many numbers. It is NaN if they must all be there and one is not. */
    private static double lowest(double[] numbers, int count, boolean needsAll) {
        double lowest = Double.POSITIVE_INFINITY;
        for (int position = Math.max(0, numbers.length - count); position < numbers.length; position++) {
            lowest = needsAll || !Double.isNaN(numbers[position]) ? Math.min(lowest, numbers[position]) : lowest;
        }
        return lowest;
    }
}
