package io.driftscope.explain.pattern;

import io.driftscope.explain.Contribution;
import io.driftscope.explain.blame.Author;
import java.util.Map;
import java.util.Optional;

/**
 * A known pattern that the change follows.
 *
 * @param finding the part of the change that shows it, if it moved the metric
 * @param facts its evidence, under the names in {@link Fact}
 */
public record Diagnosis(
        Kind kind, Optional<Contribution> finding, Optional<Author> began, long rows, Map<Fact, String> facts) {
    /** Whose problem a pattern is. */
    public enum Category {
        DATA_ARRIVAL,
        MODEL_LOGIC,
        CATALOG_STATE
    }

    /** The patterns. Their ids are promised to scripts. */
    public enum Kind {
        REPLAYED_BATCH(Category.DATA_ARRIVAL),
        LATE_ARRIVALS(Category.DATA_ARRIVAL),
        DROPPED_PARTITION(Category.DATA_ARRIVAL),
        NULL_FLOOD(Category.DATA_ARRIVAL),
        DELETED_ROWS(Category.MODEL_LOGIC),
        RESTATEMENT(Category.MODEL_LOGIC),
        RELABELLED_CATEGORY(Category.MODEL_LOGIC),
        UNIT_CHANGE(Category.MODEL_LOGIC),
        SCHEMA_CHANGE(Category.CATALOG_STATE),
        ROLLBACK(Category.CATALOG_STATE),
        EMPTY_REWRITE(Category.CATALOG_STATE);

        private final Category category;

        Kind(Category category) {
            this.category = category;
        }
    }

    /** The kinds of evidence. */
    public enum Fact {
        COLUMN,
        FROM,
        TO,
        FACTOR,
        PARTITION,
        /** Present, and empty, where B has no rows at all. */
        EMPTIED
    }

    public String fact(Fact name) {
        return facts.getOrDefault(name, "");
    }

    public boolean emptiedTable() {
        return facts.containsKey(Fact.EMPTIED);
    }

    /** Whatever it looks like, what new code brought about is the model's doing. */
    public Category category() {
        return kind.category != Category.CATALOG_STATE
                        && began.filter(Author::ranNewCode).isPresent()
                ? Category.MODEL_LOGIC
                : kind.category;
    }
}
