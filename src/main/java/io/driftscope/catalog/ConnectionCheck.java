package io.driftscope.catalog;

import io.driftscope.storage.NetworkFailure;
import io.driftscope.storage.RemoteCalls;
import io.driftscope.storage.RemoteException;
import io.driftscope.table.DottedName;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.io.CloseableIterable;

/** Tries a catalog from end to end, and says at which step it fails. */
public final class ConnectionCheck {
    /** In the order in which they are tried. */
    public enum Step {
        REACH,
        SIGN_IN,
        LIST,
        READ_METADATA,
        READ_DATA;

        public String title() {
            return name().charAt(0)
                    + name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** How a step ended. */
    public enum Status {
        PASSED,
        FAILED,
        NOT_TRIED
    }

    /** One step's result. Only a failure has advice. */
    public record Outcome(Step step, Status status, String detail, String advice) {}

    private static final int TABLES_TRIED = 5;

    private final TableSource source;
    private final Progress progress;
    private final Map<Step, Outcome> outcomes = new EnumMap<>(Step.class);

    private ConnectionCheck(TableSource source, Progress progress) {
        this.source = source;
        this.progress = progress;
    }

    /**
     * Returns an outcome for every step.
     *
     * @param table the namespaces and name of the table to read; empty to try the first few
     */
    public static List<Outcome> run(TableSource source, List<String> table, Progress progress) {
        ConnectionCheck test = new ConnectionCheck(source, progress);
        try (source) {
            test.run(table);
        }
        return Stream.of(Step.values())
                .map(step -> test.outcomes.getOrDefault(step, new Outcome(step, Status.NOT_TRIED, "", "")))
                .toList();
    }

    private void run(List<String> table) {
        List<List<String>> tables;
        try {
            TableWalk.Result listed = TableWalk.below(source, List.of(), table.isEmpty() ? TABLES_TRIED : 0, progress);
            tables = table.isEmpty() ? listed.tables() : List.of(table);
            if (tables.isEmpty() && !listed.problems().isEmpty()) {
                throw listed.problems().get(0);
            }
        } catch (UserException failure) {
            failToList(failure);
            return;
        }
        pass(Step.REACH, "");
        pass(Step.SIGN_IN, "");
        pass(Step.LIST, tables.isEmpty() ? "No Iceberg table is visible, so nothing was read." : "");
        // A user is often allowed only some tables, so the one that gets furthest counts.
        for (List<String> names : tables.subList(0, Math.min(TABLES_TRIED, tables.size()))) {
            if (read(names)) {
                return;
            }
        }
    }

    private void failToList(UserException failure) {
        Step failed = switch (NetworkFailure.of(failure)) {
            case UNREACHABLE, UNTRUSTED, TIMED_OUT, CUT, BUSY -> Step.REACH;
            case SIGN_IN -> Step.SIGN_IN;
            case FORBIDDEN, NOT_FOUND, OTHER -> source instanceof Warehouse ? Step.REACH : Step.LIST;
        };
        if (!(failure instanceof CatalogAccess.MissingSecretException)) {
            Stream.of(Step.values())
                    .limit(EnumSet.range(Step.REACH, failed).size() - 1L)
                    .forEach(step -> pass(step, ""));
        }
        outcomes.put(failed, failure(failed, failure));
    }

    /** Returns whether there is no point in trying another table. */
    private boolean read(List<String> names) {
        String name = DottedName.format(names);
        Step step = Step.READ_METADATA;
        try {
            progress.report("Reading " + name, Progress.UNKNOWN);
            OpenTable table = source.open(names, progress)
                    .orElseThrow(() -> new UserException(
                            "There is no Iceberg table " + name + ".", "Name it as namespace.table."));
            pass(
                    step,
                    name + " has " + Plural.of(table.metadata().snapshots().size(), "snapshot") + "."
                            + table.historyNotice().map(notice -> " " + notice).orElse(""));
            step = Step.READ_DATA;
            Optional<String> file = RemoteCalls.all(
                            List.of(table), ConnectionCheck::readOneFile, "Reading a file of " + name, progress)
                    .get(0);
            if (file.isPresent()) {
                pass(step, "");
            } else {
                outcomes.putIfAbsent(step, new Outcome(step, Status.NOT_TRIED, name + " has no data files.", ""));
            }
            return file.isPresent();
        } catch (UserException failure) {
            outcomes.putIfAbsent(step, failure(step, failure));
            return EnumSet.of(NetworkFailure.UNREACHABLE, NetworkFailure.TIMED_OUT, NetworkFailure.SIGN_IN)
                    .contains(NetworkFailure.of(failure));
        }
    }

    /** The data file is read from the store itself, as a cached one would prove nothing. */
    private static Optional<String> readOneFile(OpenTable table) {
        Snapshot snapshot = table.metadata().currentSnapshot();
        try {
            for (ManifestFile manifest :
                    snapshot == null ? List.<ManifestFile>of() : snapshot.dataManifests(table.io())) {
                try (CloseableIterable<String> paths = ManifestFiles.readPaths(
                        manifest, table.io(), table.metadata().specsById())) {
                    Iterator<String> first = paths.iterator();
                    if (first.hasNext()) {
                        String path = first.next();
                        Optional<String> remote = table.storage().remoteLocation(path);
                        if (remote.isPresent()) {
                            table.storage().remote().orElseThrow().store().read(remote.get(), 0, 1);
                        } else {
                            Files.newInputStream(table.storage().resolve(path)).close();
                        }
                        return Optional.of(path);
                    }
                }
            }
            return Optional.empty();
        } catch (IOException | RuntimeException failure) {
            throw UserException.wrap("Cannot read the files of " + table.fullName(), "", failure);
        }
    }

    private void pass(Step step, String detail) {
        outcomes.put(step, new Outcome(step, Status.PASSED, detail, ""));
    }

    private static Outcome failure(Step step, UserException failure) {
        String advice = failure.advice().equals(NetworkFailure.OTHER.advice())
                ? "Check the catalog's properties."
                : failure.advice();
        boolean storeRefused = step.compareTo(Step.LIST) > 0
                && failure instanceof RemoteException
                && failure.problem().startsWith("Cannot read");
        return new Outcome(
                step,
                Status.FAILED,
                failure.problem(),
                storeRefused
                        ? advice
                                + " The data files need a separate endpoint and credentials: set s3.endpoint and a profile or keys, or let a REST catalog vend them."
                        : advice);
    }
}
