package io.driftscope.report.scd2;

import static java.util.stream.Collectors.joining;

import io.driftscope.dbt.RunMatch;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.Authors;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.report.Moments;
import io.driftscope.report.RowGrids;
import io.driftscope.scd2.audit.Audit;
import io.driftscope.scd2.audit.Fault;
import io.driftscope.scd2.audit.FaultKeys;
import io.driftscope.scd2.audit.FaultOrigin;
import io.driftscope.task.Plural;
import io.driftscope.timeline.Commit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An audit in words and grids.
 *
 * @param authors those of the history table's commits
 */
public record AuditText(Audit audit, Authors authors, Moments moments) {
    public String headline() {
        String of = Plural.of(audit.size().entities(), "key") + " in "
                + Plural.of(audit.size().versions(), "version");
        String have = audit.faultyKeys() == 1 ? " has" : " have";
        // Keys that only the source has are not among the table's.
        if (audit.keys(Fault.MISSING_KEY) > 0) {
            return Plural.of(audit.faultyKeys(), "key") + have + " a fault. The table has " + of + ".";
        }
        return audit.fails()
                ? Figures.count(audit.faultyKeys()) + " of " + of + have + " a fault."
                : "No fault among " + of + ".";
    }

    public Grid counts() {
        return new Grid(
                List.of(Column.text("fault"), Column.number("keys"), Column.text("kind"), Column.text("the key has")),
                audit.findings().stream()
                        .map(finding -> List.of(
                                Cell.of(finding.fault().id()),
                                RowGrids.count(finding.keys()),
                                Cell.of(finding.fault().isNotice() ? "notice" : "fault"),
                                Cell.of(finding.fault().meaning())))
                        .toList());
    }

    public Grid cases(FaultKeys finding) {
        return new Grid(
                List.of(
                        Column.text(String.join(", ", audit.history().key())),
                        Column.text("at"),
                        Column.text("detail"),
                        Column.text("commit")),
                finding.cases().stream()
                        .map(found -> List.of(
                                Cell.of(found.key().toString()),
                                Scd2Grids.time(found.at(), "", moments),
                                Cell.of(detail(found)),
                                Cell.of(found.origin().map(this::brief).orElse(""))))
                        .toList());
    }

    public static String detail(FaultKeys.Case found) {
        return Stream.of(found.columns(), found.symptom().label())
                .filter(text -> !text.isEmpty())
                .collect(joining("; "));
    }

    /** The time of the commit to blame. */
    public String brief(FaultOrigin origin) {
        return !origin.exact()
                ? "by " + moments.brief(origin.commit().time())
                : origin.run().map(run -> moments.brief(run.time())).orElse("no run yet");
    }

    /** Which commit brought a fault, as a sentence. */
    public String sentence(FaultOrigin origin) {
        String commit = "commit " + origin.commit().id() + " of "
                + moments.brief(origin.commit().time());
        if (!origin.exact()) {
            return "Already there at " + (origin.inSource() ? "the source's " : "") + commit
                    + ", the oldest that was looked at.";
        }
        if (!origin.inSource()) {
            return "Brought in by " + commit + by(origin.commit()) + ".";
        }
        return "Changed in the source by " + commit
                + origin.missedBy()
                        .map(run -> ", and first missed by commit " + run.id() + " of " + moments.brief(run.time())
                                + by(run))
                        .orElse("; the snapshot has not run since")
                + ".";
    }

    private String by(Commit commit) {
        return writer(commit).map(name -> " (" + name + ")").orElse("");
    }

    /** Who made a commit to the history table, with dbt's invocation where that is known. */
    public Optional<String> writer(Commit commit) {
        Author author = authors.of(commit);
        return Optional.of(author)
                .filter(Author::isKnown)
                .map(known -> known.name()
                        + known.dbt()
                                .flatMap(run -> run.match()
                                        .run()
                                        .invocationId()
                                        .map(id -> (run.match().confidence() == RunMatch.Confidence.POSSIBLE
                                                        ? ", possibly dbt invocation "
                                                        : ", invocation ")
                                                + id))
                                .orElse(""));
    }
}
