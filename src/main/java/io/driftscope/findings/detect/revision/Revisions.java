package io.driftscope.findings.detect.revision;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.profile.LoadProfile;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.shape.TableShape;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One kind of change, as every load's profile counts it.
 *
 * @param column present for the updates of one column
 */
public record Revisions(RowKind kind, Optional<TableColumn> column, Set<UpdateKind> updates) {
    public static Revisions of(RowKind kind) {
        return new Revisions(kind, Optional.empty(), Set.of());
    }

    public static Revisions of(TableColumn column, Set<UpdateKind> updates) {
        return new Revisions(RowKind.UPDATED, Optional.of(column), updates);
    }

    public Stream<LoadProfile.Changes> in(LoadProfile profile) {
        return column.map(updated -> profile.ofUpdates(updated, updates)).orElseGet(() -> profile.ofRows(kind));
    }

    /** SQL over a table of changes. */
    public String test(TableShape shape) {
        return column.map(updated ->
                        UpdateKind.test(updates, updated, shape.measures().contains(updated)))
                .orElseGet(kind::test);
    }
}
