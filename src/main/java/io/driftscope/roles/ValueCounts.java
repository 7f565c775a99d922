package io.driftscope.roles;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.driftscope.compute.Values;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.compute.changes.RowPath;
import io.driftscope.scan.Slice;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Estimates how many values columns have, from the first rows of files across the table. It yields no figure. */
public record ValueCounts(RowAccess access, Comparison comparison) {
    private static final int COLUMNS_PER_QUERY = 100;
    private static final int FILES = 8;
    private static final int ROWS_PER_FILE = 20_000;

    public Map<String, Long> of(List<String> names) {
        Map<String, Long> counts = new HashMap<>();
        RowLayout layout = access.layout(comparison);
        for (int start = 0; start < names.size(); start += COLUMNS_PER_QUERY) {
            counts.putAll(of(names.subList(start, Math.min(names.size(), start + COLUMNS_PER_QUERY)), layout));
        }
        return counts;
    }

    private Map<String, Long> of(List<String> names, RowLayout layout) {
        Version version = access.slices(comparison.b()).isEmpty() ? comparison.a() : comparison.b();
        List<Slice> slices = access.slices(version);
        if (slices.isEmpty()) {
            return Map.of();
        }
        List<RowPath> paths =
                names.stream().map(name -> layout.path(name, "a dimension")).toList();
        List<RowColumn> columns = paths.stream().map(RowPath::column).distinct().toList();
        int files = Math.min(FILES, slices.size());
        String sample = IntStream.range(0, files)
                .mapToObj(i ->
                        "(" + access.rows(layout, version, List.of(slices.get(i * slices.size() / files)), columns)
                                + " LIMIT " + ROWS_PER_FILE + ")")
                .collect(joining(" UNION ALL "));
        List<@Nullable String> counts = Values.querySql(
                        access.database(),
                        paths.stream()
                                .map(path -> "count(DISTINCT " + path.in(RowColumn.ROW) + ")")
                                .toList(),
                        "FROM (" + sample + ")",
                        access.progress())
                .get(0);
        return IntStream.range(0, names.size())
                .boxed()
                .collect(toMap(names::get, i -> Long.valueOf(requireNonNull(counts.get(i)))));
    }
}
