package io.driftscope.explain.blame;

import io.driftscope.dbt.CodeChange;
import io.driftscope.dbt.RunMatch;
import io.driftscope.table.Lookup;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.writer.CommitWriter;
import java.util.Optional;

/**
 * A commit, with whoever made it.
 *
 * @param operation that of the commit's whole run
 * @param lookup present where the commit is to a lookup's table, and not to the table in question
 */
public record Author(
        Commit commit, String operation, CommitWriter writer, Optional<DbtRun> dbt, Optional<Lookup> lookup) {
    /**
     * The dbt run that a commit was matched to.
     *
     * @param title as in "dbt model fct_orders"
     * @param code against the run before
     */
    public record DbtRun(String title, RunMatch match, CodeChange code) {}

    /** For a sentence. A run that is only a possible match does not get the blame. */
    public String name() {
        return dbt.filter(run -> run.match().confidence() != RunMatch.Confidence.POSSIBLE)
                .map(DbtRun::title)
                .orElseGet(writer::name);
    }

    /** Whether the name says more than that nobody is known. */
    public boolean isKnown() {
        return !writer.isAnonymous() || writer.engine().isPresent() || !name().equals(writer.name());
    }

    public boolean ranNewCode() {
        return dbt.filter(run -> run.code().state() == CodeChange.State.CHANGED).isPresent();
    }
}
