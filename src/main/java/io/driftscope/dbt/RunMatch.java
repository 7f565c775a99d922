package io.driftscope.dbt;

import java.util.Locale;

/**
 * The dbt run that made a commit.
 *
 * @param reason how it was matched, to follow "matched": "by query id"
 */
public record RunMatch(ModelRun run, Basis basis, Confidence confidence, String reason) {

    public enum Basis {
        QUERY_ID,
        INVOCATION_ID,
        RELATION_AND_TIME
    }

    public enum Confidence {
        CERTAIN,
        LIKELY,
        POSSIBLE;

        /** The word for it in a sentence or in JSON. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
