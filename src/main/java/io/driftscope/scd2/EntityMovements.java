package io.driftscope.scd2;

import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.duckdb.Sql;
import io.driftscope.question.Question;
import io.driftscope.rows.Texts;
import io.driftscope.table.Scd2Columns;
import io.driftscope.task.Progress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How entities changed in a period, from its start (exclusive) to its end (inclusive). */
public final class EntityMovements {
    /** The size limit of a transition matrix; the commonest transitions are kept. */
    public static final int MAX_TRANSITIONS = 10_000;

    /** A column's value for an entity, or the lack of a live version. */
    public record State(boolean exists, @Nullable String value) {
        public static final State ABSENT = new State(false, null);
    }

    public record Move(State before, State after, long count) {}

    /** The moves, commonest first, and how many different ones there are in all. */
    public record Matrix(String column, List<Move> moves, long moveCount, Cost cost) {}

    /** An entity that lost its last live version, or that got one again. */
    public record Event(EntityKey key, Instant at, boolean returned) {}

    /** Deletions and returns. The counts are of entities; one may be deleted and return several times. */
    public record Comings(long deleted, long returned, List<Event> events, long eventCount, Cost cost) {}

    private final TableSession session;
    private final Scd2Table history;
    private final long from;
    private final long to;
    private final Question question;

    /** The question gives the filters, which either side of a move may pass, and the time zone. */
    public EntityMovements(TableSession session, Scd2Table history, Instant from, Instant to, Question question) {
        history.requireKey();
        this.session = session;
        this.history = history;
        this.from = Scd2Columns.micros(from);
        this.to = Scd2Columns.micros(to);
        this.question = question;
    }

    /** Counts entities by their value at the start and at the end or, with {@code everyStep}, each change on the way. */
    public Matrix transitions(String column, boolean everyStep, Progress progress) {
        return session.withRows(question.zone(), progress, access -> {
            VersionRows versions = new VersionRows(access, history);
            List<Map.Entry<Move, Long>> found = access.database()
                    .query(
                            "SELECT _was, _before, _is, _after, count(*), count(*) OVER () FROM ("
                                    + moves(versions, column, everyStep)
                                    + ") GROUP BY 1, 2, 3, 4 ORDER BY 5 DESC, 1, 2, 3, 4 LIMIT " + MAX_TRANSITIONS,
                            progress,
                            row -> Map.entry(
                                    new Move(
                                            new State(row.getBoolean(1), row.getString(2)),
                                            new State(row.getBoolean(3), row.getString(4)),
                                            row.getLong(5)),
                                    row.getLong(6)));
            return new Matrix(
                    versions.keyed().layout().path(column, "the column").name(),
                    found.stream().map(Map.Entry::getKey).toList(),
                    found.isEmpty() ? 0 : found.get(0).getValue(),
                    access.cost());
        });
    }

    /** The first entities that made a move. */
    public List<EntityKey> entities(String column, boolean everyStep, Move move, int limit, Progress progress) {
        return session.withRows(question.zone(), progress, access -> {
            VersionRows versions = new VersionRows(access, history);
            KeyedRows keyed = versions.keyed();
            return access.database()
                    .query(
                            "SELECT " + keyed.keysAsText() + " FROM (" + moves(versions, column, everyStep) + ") WHERE "
                                    + is("_was", "_before", move.before()) + " AND " + is("_is", "_after", move.after())
                                    + " GROUP BY " + keyed.keys() + " ORDER BY " + keyed.keys() + " LIMIT " + limit,
                            progress,
                            keyed::readKey);
        });
    }

    private static String is(String exists, String value, State state) {
        String text = state.value();
        return exists + " = " + state.exists() + " AND " + value
                + (text == null ? " IS NULL" : " = " + Sql.string(text));
    }

    /** Where faults leave several versions valid at once, the newest counts. */
    private String moves(VersionRows versions, String column, boolean everyStep) {
        KeyedRows keyed = versions.keyed();
        String rows = live(
                versions, Texts.of(keyed.layout().path(column, "the column").in(RowColumn.ROW)) + " AS _value");
        if (everyStep) {
            return "SELECT " + keyed.keys()
                    + ", true AS _was, lag(_value) OVER in_order AS _before, true AS _is, _value AS _after FROM ("
                    + rows + ")" + versions.windows() + " QUALIFY " + within("_start")
                    + " AND row_number() OVER in_order > 1 AND _before IS DISTINCT FROM _after AND (_passes OR lag(_passes) OVER in_order)";
        }
        String atStart = VersionRows.validAt(Long.toString(from));
        String atEnd = VersionRows.validAt(Long.toString(to));
        String newest = "first(_value ORDER BY _start DESC, _value) FILTER ";
        return "SELECT " + keyed.keys() + ", bool_or" + atStart + " AS _was, " + newest + atStart
                + " AS _before, bool_or" + atEnd + " AS _is, " + newest + atEnd + " AS _after FROM (" + rows
                + ") WHERE " + atStart + " OR " + atEnd + " GROUP BY " + keyed.keys() + " HAVING bool_or(_passes)";
    }

    private String live(VersionRows versions, String value) {
        KeyedRows keyed = versions.keyed();
        return "SELECT * FROM (" + versions.all(List.of(value, keyed.passes(question) + " AS _passes"))
                + ") WHERE NOT _dead AND " + VersionRows.LASTS + " AND " + keyed.hasKey();
    }

    private String within(String micros) {
        return micros + " > " + Math.min(from, to) + " AND " + micros + " <= " + Math.max(from, to);
    }

    /** Deletions and returns, oldest first. A closed version with no successor and a tombstone count alike. */
    public Comings comings(int limit, Progress progress) {
        return session.withRows(question.zone(), progress, access -> {
            VersionRows versions = new VersionRows(access, history);
            KeyedRows keyed = versions.keyed();
            String end = "coalesce(_end, " + Long.MAX_VALUE + ")";
            String seen = "SELECT *, max(" + end + ") OVER earlier AS _reach, greatest(_reach, " + end
                    + ") AS _until, lead(_start) OVER in_order AS _next FROM (" + live(versions, "0 AS _value") + ")"
                    + versions.windows();
            try (ScratchTables tables = new ScratchTables(access)) {
                String events = tables.create("SELECT " + keyed.keys()
                        + ", unnest([_start, _until]) AS _at, unnest([true, false]) AS _returned, unnest([_reach < _start, coalesce(_next > _until, true)]) AS _is FROM ("
                        + seen + ") WHERE _passes AND ((_reach < _start AND " + within("_start")
                        + ") OR (coalesce(_next > _until, true) AND " + within("_until") + "))");
                String real = " FROM " + events + " WHERE _is AND " + within("_at");
                List<Event> listed = access.database()
                        .query(
                                "SELECT " + keyed.keysAsText() + ", _at, _returned" + real + " ORDER BY _at, "
                                        + keyed.keys() + " LIMIT " + limit,
                                progress,
                                row -> new Event(
                                        keyed.readKey(row),
                                        VersionRows.instant(row, "_at").orElseThrow(),
                                        row.getBoolean("_returned")));
                String entities = "count(DISTINCT row(" + keyed.keys() + ")) FILTER ";
                return access.database()
                        .query(
                                "SELECT " + entities + "(NOT _returned), " + entities + "(_returned), count(*)" + real,
                                progress,
                                row -> new Comings(
                                        row.getLong(1), row.getLong(2), listed, row.getLong(3), access.cost()))
                        .get(0);
            }
        });
    }
}
