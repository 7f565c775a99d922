package io.driftscope.scd2;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.driftscope.compute.TableSession;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.rows.Texts;
import io.driftscope.table.Scd2Columns;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares a history table with its replacement, version by version. Tombstones are ignored. */
public final class MigrationCheck {
    /**
     * The differences that are allowed between two tables that agree.
     *
     * @param names the old table's name for each column that is renamed in the replacement
     * @param since only the history from then on counts, as when both began to run side by side
     * @param precision times are cut down to this, in the replacement's zone
     * @param merge whether versions that follow on and agree in every compared column count as one
     */
    public record Rules(
            Map<String, String> names, Optional<Instant> since, Optional<Precision> precision, boolean merge) {}

    public enum Precision {
        SECOND,
        MINUTE,
        HOUR,
        DAY
    }

    private final Scd2Table old;
    private final Scd2Table replacement;
    private final Rules rules;
    private final Map<String, String> oldNames;
    private final List<String> key;
    private final List<String> oldKey;
    private final List<String> columns;

    /** The key may come from either table. */
    public MigrationCheck(Scd2Table old, Scd2Table replacement, Rules rules) {
        this.old = old;
        this.replacement = replacement;
        this.rules = rules;
        SourceTable asSource = new SourceTable(old.version(), rules.names());
        Map<String, String> names = asSource.columnsOf(replacement);
        this.oldNames = names;
        if (old.key().isEmpty()) {
            replacement.requireKey();
        }
        this.oldKey = old.key().isEmpty() ? asSource.keyOf(replacement) : old.key();
        this.key = replacement.key().isEmpty()
                ? old.key().stream()
                        .map(part -> names.entrySet().stream()
                                .filter(pair -> pair.getValue().equals(part))
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElse(part))
                        .toList()
                : replacement.key();
        if (key.size() != oldKey.size()) {
            throw new UserException(
                    "The two tables' keys have different numbers of columns: " + String.join(", ", oldKey) + " against "
                            + String.join(", ", key) + ".",
                    "Name one key for both.");
        }

        this.columns = replacement.attributes().stream()
                .filter(name -> !key.contains(name) && old.attributes().contains(names.getOrDefault(name, "")))
                .toList();
    }

    /** The session may be either table's. */
    public Migration compare(TableSession session, int listed, Progress progress) {
        return session.withRows(replacement.columns().zone(), progress, access -> {
            VersionRows before = new VersionRows(access, old, oldKey);
            VersionRows after = new VersionRows(access, replacement, key);
            KeyedRows keyed = after.keyed();
            keyed.shareKeyTypesWith(before.keyed());
            List<String> inOld = columns.stream()
                    .map(name -> requireNonNull(oldNames.get(name)))
                    .toList();
            List<SqlType> types = IntStream.range(0, columns.size())
                    .mapToObj(i -> keyed.common(
                            before.keyed().column(inOld.get(i)).type(),
                            keyed.column(columns.get(i)).type()))
                    .toList();
            try (ScratchTables tables = new ScratchTables(access)) {
                String newRows = side(after, columns, types);
                String differing = tables.create(
                        "SELECT * EXCLUDE (_sign), CAST(sum(_sign) AS BIGINT) AS _net FROM (SELECT *, -1 AS _sign FROM ("
                                + side(before, inOld, types) + ") UNION ALL SELECT *, 1 FROM (" + newRows
                                + ")) GROUP BY ALL HAVING sum(_sign) <> 0");
                String values = IntStream.range(0, columns.size())
                        .mapToObj(i -> ", " + Texts.of("_v" + i))
                        .collect(joining());
                List<Migration.Difference> differences = access.database()
                        .query(
                                "SELECT " + keyed.keysAsText() + values + ", _start, _end, _net FROM " + differing
                                        + " ORDER BY " + keyed.keys() + ", _start, _net, _end" + values + " LIMIT "
                                        + listed,
                                progress,
                                row -> new Migration.Difference(
                                        keyed.readKey(row),
                                        row.getLong("_net") < 0,
                                        VersionRows.instant(row, "_start"),
                                        VersionRows.instant(row, "_end"),
                                        Texts.read(row, key.size() + 1, columns.size()),
                                        Math.abs(row.getLong("_net"))));
                long all = access.database().number("SELECT count(*) FROM (" + newRows + ")", progress);
                return access.database()
                        .query(
                                "SELECT coalesce(sum(-_net) FILTER (_net < 0), 0), coalesce(sum(_net) FILTER (_net > 0), 0), count(DISTINCT row("
                                        + keyed.keys() + ")) FROM " + differing,
                                progress,
                                row -> new Migration(
                                        old,
                                        replacement,
                                        key,
                                        columns,
                                        unmatched(),
                                        all - row.getLong(2),
                                        row.getLong(1),
                                        row.getLong(2),
                                        row.getLong(3),
                                        differences,
                                        access.cost()))
                        .get(0);
            }
        });
    }

    private List<String> unmatched() {
        return Stream.concat(
                        old.attributes().stream()
                                .filter(name -> !oldNames.containsValue(name) && !oldKey.contains(name)),
                        replacement.attributes().stream()
                                .filter(name -> !oldNames.containsKey(name) && !key.contains(name)))
                .toList();
    }

    private String side(VersionRows versions, List<String> names, List<SqlType> types) {
        String keys = versions.keyed().keys();
        String values =
                IntStream.range(0, names.size()).mapToObj(i -> ", _v" + i).collect(joining());
        String rows = "SELECT * FROM ("
                + versions.all(IntStream.range(0, names.size())
                        .mapToObj(i -> Sql.cast(
                                        versions.keyed().sql(names.get(i)),
                                        types.get(i).name()) + " AS _v" + i)
                        .toList())
                + ") WHERE NOT _dead";
        if (rules.since().isPresent()) {
            long since = Scd2Columns.micros(rules.since().get());
            rows = "SELECT * REPLACE (greatest(_start, " + since + ") AS _start) FROM (" + rows
                    + ") WHERE coalesce(_end > " + since + ", true)";
        }
        if (rules.precision().isPresent()) {
            String unit = Sql.string(rules.precision().get().name());
            UnaryOperator<String> cut = time ->
                    "epoch_us(date_trunc(" + unit + ", timezone('UTC', make_timestamp(" + time + ")))) AS " + time;
            // A version that begins and ends within one unit is one that the coarser table cannot hold.
            rows = "SELECT * FROM (SELECT * REPLACE (" + cut.apply("_start") + ", " + cut.apply("_end") + ") FROM ("
                    + rows + ")) WHERE NOT coalesce(_start = _end, false)";
        }
        if (!rules.merge()) {
            return "SELECT " + keys + values + ", _start, _end FROM (" + rows + ")";
        }
        String same = IntStream.range(0, names.size())
                .mapToObj(i -> " AND lag(_v" + i + ") OVER in_order IS NOT DISTINCT FROM _v" + i)
                .collect(joining());
        String marked = "SELECT *, row_number() OVER in_order AS _place, NOT coalesce(lag(_end) OVER in_order = _start"
                + same + ", false) AS _begins FROM (" + rows + ")" + versions.windows();
        return "SELECT " + keys + values
                + ", min(_start) AS _start, arg_max_null(_end, _place) AS _end FROM (SELECT *, count(*) FILTER (_begins) OVER (PARTITION BY "
                + keys + " ORDER BY _place) AS _run FROM (" + marked + ")) GROUP BY " + keys + values + ", _run";
    }
}
