package io.driftscope.findings.detect.series;

import java.util.stream.IntStream;

/**
 * What a {@link PeriodScan} came to, in few enough numbers to be cached. It holds none of the table's values.
 *
 * @param isNew whether the load added the period
 * @param isFirstPublished whether the load gave it some of its first values, which the next loads may yet revise
 * @param worst for each measure and {@link Deviation}, the highest score of any entity
 * @param sums the same for the sum of the entities
 * @param relabelled for each label, the share of the entities that lost or changed it
 * @param absent the share that the absent entities had of the period before
 * @param newcomers the share that new entities have of this one
 * @param repeated how many values are as in the period before, although they had always changed
 * @param gap as {@link PeriodRows#gap} gives it
 */
// The arrays hold many numbers, and are never compared.
@SuppressWarnings("ArrayRecordComponent")
record PeriodSummary(
        long period,
        boolean isNew,
        boolean isFirstPublished,
        float[][] worst,
        float[][] sums,
        float[] relabelled,
        double absent,
        double newcomers,
        long repeated,
        double gap) {

    static PeriodSummary of(SeriesLayout layout, PeriodScan scan) {
        int measures = layout.measures().size();
        float[][] worst = new float[measures][Deviation.values().length];
        float[][] sums = new float[measures][Deviation.values().length];
        for (int measure = 0; measure < measures; measure++) {
            PeriodScan.Scores scores = scan.scores(measure);
            for (int deviation = 0; deviation < worst[measure].length; deviation++) {
                sums[measure][deviation] = finite(scores.sum()[deviation]);
                for (double[] entity : scores.entities().values()) {
                    worst[measure][deviation] = Math.max(worst[measure][deviation], finite(entity[deviation]));
                }
            }
        }
        float[] relabelled = new float[layout.labels().size()];
        for (int label = 0; label < relabelled.length; label++) {
            relabelled[label] = (float) scan.rows().relabelled(measures + label, scan::isNewRow).length
                    / scan.cells().size();
        }
        boolean isNew = scan.isNewPeriod();
        return new PeriodSummary(
                scan.cells().period(),
                isNew,
                isNew
                        || scan.cells()
                                .entities()
                                .anyMatch(entity -> IntStream.range(0, measures)
                                        .anyMatch(measure -> scan.isFirstValue(measure, entity))),
                worst,
                sums,
                relabelled,
                isNew ? scan.rows().share(scan.previous(), scan.rows().absent()) : 0,
                isNew ? scan.rows().share(scan.cells(), scan.rows().newcomers()) : 0,
                isNew ? scan.rows().restlessValues(scan.rows().repeating()) : 0,
                isNew ? scan.rows().gap() : 0);
    }

    private static float finite(double score) {
        return (float) Math.min(score, Float.MAX_VALUE);
    }
}
