package io.driftscope.compute.partial;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.BoundQuestion;
import io.driftscope.compute.BoundSide;
import io.driftscope.compute.LruCache;
import io.driftscope.compute.SessionState;
import io.driftscope.compute.lookup.LookupStore;
import io.driftscope.duckdb.Database;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.scan.Relation;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keeps the partial results of recent questions within a bound. Files never change, so these never go stale. */
public final class PartialStore {
    private static final int MAX_TABLES = 200;

    private final SessionState state;
    private final Database database;
    private final LruCache<ResultKey, PartialTable> tables = new LruCache<>(PartialTable::drop);

    public PartialStore(SessionState state) {
        this.state = state;
        this.database = state.database();
    }

    public boolean isIn(Database current) {
        return database.equals(current);
    }

    /** The joins are those of {@link LookupStore#joins}. */
    PartialTable tableFor(BoundQuestion question, BoundSide side, String joins, SplitMetrics split) {
        List<Expression> partials = split.partials();
        String keys = Stream.concat(Stream.of(Relation.SLICE), question.keys().stream())
                .collect(joining(", "));
        String aggregates = IntStream.range(0, partials.size())
                .mapToObj(i -> ", " + DuckDbRenderer.render(partials.get(i)) + " AS " + SplitMetrics.column(i))
                .collect(joining());
        UnaryOperator<String> query = relation ->
                "SELECT " + keys + aggregates + " FROM (" + question.keyedRows(relation) + ") GROUP BY " + keys;
        ResultKey key = ResultKey.of(question, side, query.apply(""), joins);
        return tables.get(
                key,
                () -> new PartialTable(
                        database,
                        query,
                        !question.keys().isEmpty(),
                        side.noRows(),
                        state.limits(),
                        new StoredTable(state, key, side)));
    }

    /** To be called between questions. */
    public void saveAndTrim() {
        tables.values().forEach(PartialTable::saveIfWorthIt);
        tables.evictIf(PartialTable::isOverfull);
        tables.evictWhile(() -> tables.size() > MAX_TABLES
                || tables.values().stream().mapToLong(PartialTable::weight).sum()
                        > state.limits().maxRows());
    }
}
