package io.driftscope.demo.write;

import io.driftscope.demo.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;

/** The commits that engines make, expressed in rows. They go to the main branch unless they name another. */
public final class DemoTable<T> {
    private static final String MAIN = SnapshotRef.MAIN_BRANCH;

    private final Table table;
    private final DemoFiles<T> files;
    private final Function<Job, Map<String, String>> summaryOf;
    private final ExecutorService inline = new InlineExecutor();
    /** By snapshot, so that branches and rollbacks need no bookkeeping of their own. */
    private final Map<Long, List<StoredFile<T>>> filesBySnapshotId = new HashMap<>();

    DemoTable(Table table, DemoFiles<T> files, Function<Job, Map<String, String>> summaryOf) {
        this.table = table;
        this.files = files;
        this.summaryOf = summaryOf;
    }

    public void append(Job job, List<T> rows) {
        List<StoredFile<T>> added = files.writeData(rows);
        AppendFiles append = table.newFastAppend();
        added.forEach(stored -> append.appendFile(stored.file()));
        commit(append, job, MAIN, filesOf(MAIN), added);
    }

    /** Deletes the matching rows by position and adds their replacements, if any, leaving all files in place. */
    public void mergeOnRead(Job job, Predicate<T> matches, List<T> replacements) {
        RowDelta delta = table.newRowDelta().validateFromSnapshot(headOf(MAIN));
        files.writePositionDeletes(filesOf(MAIN), matches).forEach(delta::addDeletes);
        commitDelta(delta, job, matches, replacements);
    }

    /** Replaces rows by key with equality deletes, as a streaming writer does. */
    public void upsert(Job job, List<T> rows, Function<T, ?> key) {
        Set<?> keys = rows.stream().map(key).collect(Collectors.toSet());
        RowDelta delta = table.newRowDelta().addDeletes(files.writeEqualityDeletes(rows));
        commitDelta(delta, job, row -> keys.contains(key.apply(row)), rows);
    }

    /** Offers each file's rows to {@code edit}, oldest file first, and rewrites the files whose rows it changes. */
    public void copyOnWrite(Job job, String branch, UnaryOperator<List<T>> edit) {
        OverwriteFiles overwrite = table.newOverwrite();
        List<StoredFile<T>> kept = new ArrayList<>();
        List<T> rewritten = new ArrayList<>();
        for (StoredFile<T> stored : filesOf(branch)) {
            List<T> rows = stored.liveRows();
            List<T> edited = edit.apply(rows);
            if (edited.equals(rows)) {
                kept.add(stored);
            } else {
                overwrite.deleteFile(stored.file());
                rewritten.addAll(edited);
            }
        }
        List<StoredFile<T>> added = files.writeData(rewritten);
        added.forEach(stored -> overwrite.addFile(stored.file()));
        commit(overwrite, job, branch, kept, added);
    }

    /** Merges the files that hold a matching row into one for each partition. */
    public void compact(Job job, Predicate<T> matches) {
        RewriteFiles rewrite = table.newRewrite().validateFromSnapshot(headOf(MAIN));
        List<StoredFile<T>> kept = new ArrayList<>();
        List<T> rewritten = new ArrayList<>();
        for (StoredFile<T> stored : filesOf(MAIN)) {
            if (stored.positionsOf(matches).isEmpty()) {
                kept.add(stored);
            } else {
                rewrite.deleteFile(stored.file());
                rewritten.addAll(stored.liveRows());
            }
        }
        List<StoredFile<T>> added = files.writeData(rewritten);
        added.forEach(stored -> rewrite.addFile(stored.file()));
        commit(rewrite, job, MAIN, kept, added);
    }

    public void renameColumn(String name, String newName) {
        table.updateSchema().renameColumn(name, newName).commit();
    }

    public void tag(String name) {
        table.manageSnapshots().createTag(name, headOf(MAIN)).commit();
    }

    public void branch(String name) {
        table.manageSnapshots().createBranch(name, headOf(MAIN)).commit();
    }

    public void rollBackLastCommit() {
        table.manageSnapshots().rollbackTo(table.currentSnapshot().parentId()).commit();
    }

    private void commitDelta(RowDelta delta, Job job, Predicate<T> deleted, List<T> inserted) {
        List<StoredFile<T>> added = files.writeData(inserted);
        added.forEach(stored -> delta.addRows(stored.file()));
        commit(
                delta,
                job,
                MAIN,
                filesOf(MAIN).stream().map(stored -> stored.without(deleted)).toList(),
                added);
    }

    private void commit(
            SnapshotUpdate<?> update, Job job, String branch, List<StoredFile<T>> kept, List<StoredFile<T>> added) {
        summaryOf.apply(job).forEach(update::set);
        update.toBranch(branch);
        update.scanManifestsWith(inline);
        update.writeManifestsWith(inline, 1);
        update.commit();
        filesBySnapshotId.put(
                headOf(branch), Stream.concat(kept.stream(), added.stream()).toList());
    }

    private long headOf(String branch) {
        return table.snapshot(branch).snapshotId();
    }

    private List<StoredFile<T>> filesOf(String branch) {
        return table.snapshot(branch) == null
                ? List.of()
                : Objects.requireNonNull(filesBySnapshotId.get(headOf(branch)));
    }
}
