package io.driftscope.scd2;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.duckdb.Sql;
import io.driftscope.question.Question;
import io.driftscope.rows.StagedTable;
import io.driftscope.rows.Texts;
import io.driftscope.scd2.audit.Fault;
import io.driftscope.scd2.audit.FaultQueries;
import io.driftscope.task.Progress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up entities: one through time, or all at an instant. */
public final class Entities {
    public static final int MAX_VERSIONS = 10_000;

    private static final int MAX_SOURCE_ROWS = 10;
    private static final int MAX_KEY_CANDIDATES = 6;
    private static final double NEARLY_UNIQUE = 0.9;

    /** Some rows of a state, with how many it has in all. */
    public record Page(List<StagedTable.Column> columns, List<List<@Nullable String>> rows, long total, Cost cost) {}

    private final TableSession session;
    private final Scd2Table history;

    public Entities(TableSession session, Scd2Table history) {
        this.session = session;
        this.history = history;
    }

    public Entity find(EntityKey key, Optional<SourceTable> source, ZoneId zone, Progress progress) {
        history.requireKey();
        return session.withRows(zone, progress, access -> {
            VersionRows versions = new VersionRows(access, history);
            Optional<SourceRows> sourceRows = source.map(table -> new SourceRows(access, table, versions));
            KeyedRows keyed = versions.keyed();
            FaultQueries queries = new FaultQueries(versions, Optional.empty());
            List<String> columns = versions.sql(history.attributes());
            String rows = "SELECT * FROM (" + versions.of(history.version(), keyed.slicesOf(key), queries.values())
                    + ") WHERE " + keyed.is(key);
            String repeatedId = history.columns()
                    .versionId()
                    .map(keyed::sql)
                    .map(id -> "count(" + id + ") OVER (PARTITION BY " + id + ") > 1")
                    .orElse("false");
            List<Map.Entry<Entity.Stage, Long>> found = access.database()
                    .query(
                            "SELECT "
                                    + columns.stream()
                                            .map(column -> Texts.of(column) + ", ")
                                            .collect(joining())
                                    + "_start, _end, _dead, _reach, coalesce(array_to_string(_faults, ' '), '') AS _names, "
                                    + repeatedId + " AS _repeated, count(*) OVER () AS _count FROM ("
                                    + queries.marked(rows)
                                    + ") ORDER BY _start NULLS LAST, _end NULLS LAST, _names LIMIT " + MAX_VERSIONS,
                            progress,
                            row -> Map.entry(stage(row, columns.size()), row.getLong("_count")));
            return new Entity(
                    key,
                    history.attributes(),
                    withChanges(found.stream().map(Map.Entry::getKey).toList()),
                    found.isEmpty() ? 0 : found.get(0).getValue(),
                    sourceRows.map(other -> inSource(access, keyed, other, key)),
                    access.cost());
        });
    }

    private static Entity.Stage stage(ResultSet row, int columns) throws SQLException {
        List<Fault> faults = new ArrayList<>(Stream.of(row.getString("_names").split(" ", -1))
                .filter(name -> !name.isEmpty())
                .map(Fault::valueOf)
                .toList());
        if (row.getBoolean("_repeated")) {
            faults.add(Fault.REPEATED_ID);
        }
        boolean endsGap = faults.remove(Fault.GAP);
        return new Entity.Stage(
                VersionRows.instant(row, "_start"),
                VersionRows.instant(row, "_end"),
                row.getBoolean("_dead"),
                Texts.read(row, 1, columns),
                List.of(),
                List.copyOf(faults),
                endsGap ? VersionRows.instant(row, "_reach") : Optional.empty());
    }

    /** A tombstone's values are ignored, so each live version is compared with the previous live one. */
    private static List<Entity.Stage> withChanges(List<Entity.Stage> versions) {
        List<Entity.Stage> result = new ArrayList<>();
        Optional<Entity.Stage> last = Optional.empty();
        for (Entity.Stage version : versions) {
            List<Integer> changed = last.filter(before -> !version.tombstone())
                    .map(before -> IntStream.range(0, version.values().size())
                            .filter(i -> !Objects.equals(
                                    before.values().get(i), version.values().get(i)))
                            .boxed()
                            .toList())
                    .orElse(List.of());
            result.add(new Entity.Stage(
                    version.from(),
                    version.to(),
                    version.tombstone(),
                    version.values(),
                    changed,
                    version.faults(),
                    version.gapFrom()));
            last = version.tombstone() ? last : Optional.of(version);
        }
        return result;
    }

    private List<Map<String, @Nullable String>> inSource(
            RowAccess access, KeyedRows keyed, SourceRows source, EntityKey key) {
        Map<String, String> values = new LinkedHashMap<>();
        source.tracked().forEach(name -> values.put(name, keyed.sql(name)));
        source.table()
                .changeTimeOf(history)
                .ifPresent(name -> values.putIfAbsent(history.changeTime().orElseThrow(), "_changed"));
        return access.database()
                .query(
                        "SELECT "
                                + values.values().stream()
                                        .map(value -> Texts.of(value) + ", ")
                                        .collect(joining()) + "0 FROM ("
                                + source.of(
                                        source.table().version(), source.keyed().slicesOf(key)) + ") WHERE "
                                + keyed.is(key) + " ORDER BY ALL LIMIT " + MAX_SOURCE_ROWS,
                        access.progress(),
                        row -> {
                            Map<String, @Nullable String> read = new LinkedHashMap<>();
                            for (String name : values.keySet()) {
                                read.put(name, row.getString(read.size() + 1));
                            }
                            return read;
                        });
    }

    /** Stages the rows that are valid at an instant and pass the question's filters, in the order of the key. */
    public <T> T state(Instant at, Question question, Progress progress, Function<StagedTable, T> reader) {
        return session.withRows(question.zone(), progress, access -> {
            try (ScratchTables tables = new ScratchTables(access)) {
                return reader.apply(new StagedTable(access, tables.create(stateSql(access, at, question))));
            }
        });
    }

    /** Some of those rows, without keeping the others. */
    public Page page(Instant at, Question question, long offset, int size, Progress progress) {
        return session.withRows(question.zone(), progress, access -> {
            try (ScratchTables tables = new ScratchTables(access)) {
                String rows = stateSql(access, at, question);
                StagedTable page =
                        new StagedTable(access, tables.create(rows + " LIMIT " + size + " OFFSET " + offset));
                return new Page(
                        page.columns(),
                        page.page(0, size),
                        access.database().number("SELECT count(*) FROM (" + rows + ")", progress),
                        access.cost());
            }
        });
    }

    private String stateSql(RowAccess access, Instant at, Question question) {
        VersionRows versions = new VersionRows(access, history);
        KeyedRows keyed = versions.keyed();
        List<String> columns = versions.everyColumn();
        List<String> names = Sql.distinctNames(
                keyed.layout().columns().stream().map(RowColumn::name).toList());
        String rows = versions.all(Stream.concat(columns.stream(), Stream.of(keyed.passes(question) + " AS _passes"))
                .toList());
        return IntStream.range(0, names.size())
                .mapToObj(i -> "v." + columns.get(i) + " AS " + Sql.identifier(names.get(i)))
                .collect(joining(
                        ", ",
                        "SELECT ",
                        " FROM (" + rows + ") v WHERE v._passes AND " + VersionRows.validAt(at) + " ORDER BY "
                                + (history.key().isEmpty()
                                        ? columns.stream()
                                                .map(column -> "v." + column)
                                                .collect(joining(", "))
                                        : keyed.eachKey(name -> "v." + name, ", ") + ", v._start")));
    }

    /**
     * The likeliest key: the first column, or pair of columns, that is nearly unique among the open versions. May be
     * empty.
     */
    public List<String> suggestKey(Progress progress) {
        List<ColumnRoles.Column> columns = new ColumnRoles(history.version().schema())
                .columns().stream()
                        .filter(column -> history.attributes().contains(column.name())
                                && column.type().isPrimitiveType()
                                && !column.isTimestamp())
                        .toList();
        List<String> names = Stream.concat(
                        columns.stream().filter(ColumnRoles.Column::isKey),
                        columns.stream().filter(column -> !column.isMeasure()))
                .map(ColumnRoles.Column::name)
                .distinct()
                .limit(MAX_KEY_CANDIDATES)
                .toList();
        List<List<String>> candidates =
                new ArrayList<>(names.stream().map(List::of).toList());
        IntStream.range(0, names.size())
                .forEach(first -> names.subList(first + 1, names.size())
                        .forEach(second -> candidates.add(List.of(names.get(first), second))));
        return session.withRows(history.columns().zone(), progress, access -> {
            VersionRows versions = new VersionRows(access, history, List.of());
            String rows = versions.all(versions.sql(names));
            return candidates.stream()
                    .filter(key -> {
                        String values = "row(" + String.join(", ", versions.sql(key)) + ")";
                        // A surrogate key is unique among the open versions too, but among the closed ones as well.
                        return access.database()
                                        .number(
                                                "SELECT CAST(count(DISTINCT " + values + ") FILTER (_end IS NULL) >= "
                                                        + NEARLY_UNIQUE
                                                        + " * count(*) FILTER (_end IS NULL) AND (count(DISTINCT "
                                                        + values + ") < count(*) OR count(_end) = 0) AS INTEGER) FROM ("
                                                        + rows + ")",
                                                progress)
                                == 1;
                    })
                    .findFirst()
                    .orElse(List.of());
        });
    }
}
