package io.driftscope.bundle.redaction;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.bundle.BundleSection;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.duckdb.Database;
import io.driftscope.scan.Slice;
import io.driftscope.table.Comparison;
import io.driftscope.table.Lookup;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.Timeline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;

/**
 * Finds which phrases of some texts are values of a dropped column. It looks in every snapshot from the state before
 * the oldest commit that the bundle names up to the newest, in the compared tables and in their lookups.
 */
public final class DroppedValues {
    /** The files of a snapshot that no other scan covers, and which of its columns are dropped. */
    private record Scan(Version version, List<Slice> slices, Predicate<String> isDropped) {}

    private DroppedValues() {}

    /** Returns each phrase with the length of the longest value that it stands for. */
    public static Map<String, Integer> find(
            Collection<String> texts, List<BundleSection> parts, AnalysisService service, Progress progress) {
        Map<String, Integer> found = new HashMap<>();
        for (BundleSection part : parts) {
            part.redaction()
                    .literals()
                    .map(literal -> new SearchedText(literal).asValue())
                    .forEach(value -> found.merge(value.getKey(), value.getValue(), Math::max));
            if (part.redaction().names().isEmpty() || texts.stream().allMatch(String::isBlank)) {
                continue;
            }
            progress.report("Looking for dropped values in notes and job names", Progress.UNKNOWN);
            try (TableSession session = service.open(part.comparison().a().table())) {
                session.withRows(
                                part.redaction().asked().zone(),
                                progress,
                                access -> search(access, scans(access, part), texts))
                        .forEach(value -> found.merge(value.getKey(), value.getValue(), Math::max));
            }
        }
        return found;
    }

    private static List<Scan> scans(RowAccess access, BundleSection part) {
        List<Version> sides = List.of(part.comparison().a(), part.comparison().b());
        List<Lookup> lookups =
                sides.stream().flatMap(side -> side.lookups().stream()).toList();
        Stream<Version> named = Stream.concat(
                        part.commits().stream().map(part.authors()::of), part.explanation().authors().stream())
                .map(author -> {
                    OpenTable table = author.lookup()
                            .map(Lookup::table)
                            .orElse(part.comparison().b().table());
                    return new Version(
                            table,
                            Optional.ofNullable(
                                    table.metadata().snapshot(author.commit().id())));
                });
        List<Version> ends = Stream.concat(
                        sides.stream().map(Version::whole), lookups.stream().map(Lookup::version))
                .toList();
        List<Scan> scans = new ArrayList<>();
        Stream.concat(ends.stream(), named)
                .collect(groupingBy(version -> version.table().metadataLocation()))
                .forEach((location, versions) -> {
                    Predicate<String> isDropped = column -> part.redaction().hides(column)
                            || lookups.stream()
                                    .filter(lookup ->
                                            lookup.table().metadataLocation().equals(location))
                                    .anyMatch(lookup -> part.redaction().hides(lookup.alias() + "." + column));
                    scans.addAll(scans(access, snapshotsAround(versions), ends, isDropped));
                });
        return scans;
    }

    /** A file is read in the oldest snapshot that has it, as later ones only delete from it. A and B may have forked. */
    private static List<Scan> scans(
            RowAccess access, List<Version> oldestFirst, List<Version> ends, Predicate<String> isDropped) {
        List<Scan> scans = new ArrayList<>();
        Map<List<?>, Set<Object>> readByColumns = new HashMap<>();
        for (Version version : oldestFirst) {
            List<?> columns = version.schema().columns().stream()
                    .filter(column -> isDropped.test(column.name()))
                    .toList();
            if (columns.isEmpty()) {
                continue;
            }
            Set<Object> read = readByColumns.computeIfAbsent(columns, unread -> new HashSet<>());
            boolean isEnd = ends.contains(version);
            List<Slice> unread = access.slices(version).stream()
                    .filter(slice -> !read.contains(isEnd ? slice.id() : slice.path()))
                    .toList();
            unread.forEach(slice -> read.addAll(List.of(slice.id(), slice.path())));
            if (!unread.isEmpty()) {
                scans.add(new Scan(version, unread, isDropped));
            }
        }
        return scans;
    }

    /** Oldest first. A snapshot is left out if the next one only adds to it or compacts it. */
    private static List<Version> snapshotsAround(List<Version> versions) {
        OpenTable table = versions.get(0).table();
        Timeline timeline = new Timeline(table);
        LongSummaryStatistics times = versions.stream()
                .flatMap(version ->
                        Stream.concat(Stream.of(version), timeline.runAt(version).flatMap(Run::before).stream()))
                .flatMap(version -> version.snapshot().stream())
                .mapToLong(Snapshot::timestampMillis)
                .summaryStatistics();
        List<Snapshot> within = table.metadata().snapshots().stream()
                .filter(snapshot ->
                        snapshot.timestampMillis() >= times.getMin() && snapshot.timestampMillis() <= times.getMax())
                .sorted(Comparator.comparingLong(Snapshot::sequenceNumber).thenComparingLong(Snapshot::timestampMillis))
                .toList();
        Set<String> covered = within.stream()
                .filter(next -> DataOperations.APPEND.equals(next.operation())
                        || DataOperations.REPLACE.equals(next.operation()))
                .map(next -> next.parentId() + " " + next.schemaId())
                .collect(toSet());
        return within.stream()
                .filter(snapshot -> !covered.contains(snapshot.snapshotId() + " " + snapshot.schemaId()))
                .map(snapshot -> new Version(table, Optional.of(snapshot)))
                .toList();
    }

    private static List<Map.Entry<String, Integer>> search(
            RowAccess access, List<Scan> scans, Collection<String> texts) {
        Database database = access.database();
        String phrases = database.newTableName("phrases");
        database.execute("CREATE TABLE " + phrases + " (phrase VARCHAR)", access.progress());
        try {
            database.append(phrases, appender -> {
                for (String text : texts) {
                    for (String phrase : new SearchedText(text).phrases()) {
                        appender.beginRow();
                        appender.append(phrase);
                        appender.endRow();
                    }
                }
            });
            List<Map.Entry<String, Integer>> found = new ArrayList<>();
            for (Scan scan : scans) {
                found.addAll(database.query(
                        "SELECT left(_value, " + SearchedText.MAX_PHRASE_LENGTH
                                + ") AS _phrase, max(length(_value)) FROM (SELECT "
                                + SearchedText.reduced("_text") + " AS _value FROM (" + values(access, scan)
                                + ")) WHERE _phrase IN (FROM " + phrases + ") GROUP BY _phrase",
                        access.progress(),
                        row -> Map.entry(row.getString(1), row.getInt(2))));
                access.release();
            }
            return found;
        } finally {
            database.drop(phrases);
        }
    }

    private static String values(RowAccess access, Scan scan) {
        RowLayout layout = access.layout(new Comparison(scan.version(), scan.version()));
        List<RowColumn> columns = layout.columns().stream()
                .filter(column -> scan.isDropped().test(column.name()))
                .toList();
        return "SELECT unnest("
                + ValueSpellings.ofAll(columns.stream()
                        .map(column -> ValueSpellings.of(
                                column.in(RowColumn.ROW),
                                column.bound().b().field().shape())))
                + ") AS _text FROM (" + access.rows(layout, scan.version(), scan.slices(), columns) + ")";
    }
}
