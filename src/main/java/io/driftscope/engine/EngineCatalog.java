package io.driftscope.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.catalog.TableSource;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.MetadataSql;
import io.driftscope.engine.sql.TableName;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** An engine login as a source of tables, for those who can reach neither the catalog nor the files. */
public record EngineCatalog(Engine engine) implements TableSource {
    @Override
    public String name() {
        return engine.profile().name();
    }

    @Override
    public List<Entry> list(List<String> namespace, Progress progress) {
        Dialect dialect = engine.dialect();
        List<TableName.Part> path = path(namespace).parts();
        List<Entry> entries = new ArrayList<>();
        // Only Spark nests namespaces, and it names them in full.
        if (path.size() < 2 || dialect == Dialect.SPARK) {
            for (String name : column(listing(MetadataSql.namespaces(dialect, path), path.size() >= 2, progress), 0)) {
                List<TableName.Part> parts = dialect == Dialect.SPARK
                        ? TableName.parse(name).parts()
                        : List.of(new TableName.Part(name, false));
                entries.add(new Entry(parts.get(parts.size() - 1).text(), Kind.NAMESPACE));
            }
        }
        if (path.size() == 2 || (path.size() > 2 && dialect == Dialect.SPARK)) {
            for (List<@Nullable String> row :
                    engine.query(MetadataSql.tables(dialect, path), progress).rows()) {
                String kind = dialect == Dialect.SPARK ? "" : String.valueOf(row.get(1));
                entries.add(new Entry(
                        String.valueOf(row.get(dialect == Dialect.SPARK ? 1 : 0)),
                        kind.contains("VIEW")
                                ? Kind.VIEW
                                : kind.equals("NOT ICEBERG") ? Kind.NOT_ICEBERG : Kind.TABLE));
            }
        }
        return entries;
    }

    /** Catalogs that have no nested namespaces may refuse to be asked for them. */
    private Rows listing(String sql, boolean optional, Progress progress) {
        try {
            return engine.query(sql, progress);
        } catch (UserException refused) {
            if (!optional) {
                throw refused;
            }
            return new Rows(List.of(), List.of(), Optional.empty());
        }
    }

    @Override
    public Optional<OpenTable> open(List<String> names, Progress progress) {
        TableName table = path(names);
        if (table.parts().size() < 3) {
            return Optional.empty();
        }
        Rows columns;
        try {
            columns = engine.query(MetadataSql.columns(engine.dialect(), table), progress);
        } catch (EngineException failure) {
            if (failure.isMissingTable()) {
                return Optional.empty();
            }
            throw failure;
        }
        if (columns.rows().isEmpty()) {
            return Optional.empty();
        }
        List<String> fullName = Stream.concat(Stream.of(name()), names.stream()).toList();
        TableMetadata metadata = new EngineMetadata(engine, table).load(String.join(".", fullName), columns, progress);
        String state = metadata.snapshots().size() + " " + new TreeMap<>(metadata.refs()) + " "
                + metadata.schema().asStruct();
        return Optional.of(OpenTable.withoutFiles(
                fullName, name() + " " + UUID.nameUUIDFromBytes(state.getBytes(UTF_8)), metadata));
    }

    private TableName path(List<String> names) {
        return engine.profile().nameOfListed(names);
    }

    private static List<String> column(Rows rows, int position) {
        return rows.rows().stream()
                .map(row -> String.valueOf(row.get(position)))
                .toList();
    }

    @Override
    public void close() {
        engine.close();
    }
}
