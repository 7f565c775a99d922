package io.driftscope.explain;

import io.driftscope.catalog.Comparison;
import io.driftscope.diff.ChangeSet;
import io.driftscope.diff.ColumnRoles;
import io.driftscope.diff.MetricDiff;
import io.driftscope.diff.MetricParts;
import io.driftscope.diff.RemoteTable;
import io.driftscope.diff.RowAccess;
import io.driftscope.diff.TableSession;
import io.driftscope.duckdb.Sql;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What every step of one explanation works on.
 *
 * @param question has the one metric that is explained
 */
record Inquest(
        TableSession session,
        Comparison comparison,
        Question question,
        MetricParts parts,
        Basis basis,
        Hints hints,
        Progress progress) {
    /** Other metrics by other dimensions, under the same filters. */
    MetricDiff diff(List<String> metrics, List<String> dimensions) {
        return session.diff(comparison, asking(metrics, dimensions), progress);
    }

    Question asking(List<String> metrics, List<String> dimensions) {
        return new Question(metrics, dimensions, question.filters(), question.zone());
    }

    <T> T withRows(Function<RowAccess, T> work) {
        return session.withRows(question.zone(), progress, work);
    }

    ChangeSet changes(RowAccess access) {
        return access.changes(comparison, basis.matching(), question);
    }

    List<ColumnRoles.Column> columns() {
        return new ColumnRoles(comparison.schemaB()).columns();
    }

    Optional<ColumnRoles.Column> column(String name) {
        return columns().stream().filter(column -> column.name().equals(name)).findFirst();
    }

    String sqlOf(String name) {
        return column(name).map(ColumnRoles.Column::sql).orElseGet(() -> Sql.identifier(name));
    }

    boolean onlyOwnDimensions() {
        return hints.onlyOwnDimensions() && !question.dimensions().isEmpty();
    }

    /** The engine that answers in place of this machine, if any. */
    Optional<RemoteTable> engine() {
        return session.remote().filter(RemoteTable.class::isInstance).map(RemoteTable.class::cast);
    }

    /** How many values each column has. */
    Map<String, Long> valueCounts(List<String> columns) {
        return engine().isPresent()
                ? new EngineCounts(session, comparison, question.zone(), progress).values(columns)
                : withRows(access -> new ValueCounts(access, comparison).of(columns));
    }
}
