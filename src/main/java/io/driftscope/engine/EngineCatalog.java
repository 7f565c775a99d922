package io.driftscope.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.catalog.TableSource;
import io.driftscope.engine.dialect.EngineTraits;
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

/** An engine login as a source of tables, for those who can reach neither the catalog nor the files. */
public record EngineCatalog(Engine engine) implements TableSource {
    @Override
    public String name() {
        return engine.profile().name();
    }

    @Override
    public List<Entry> list(List<String> namespace, Progress progress) {
        EngineTraits traits = engine.profile().traits();
        boolean nests = traits.nestsNamespaces();
        List<TableName.Part> path = path(namespace).parts();
        List<Entry> entries = new ArrayList<>();
        if (path.size() < 2 || nests) {
            for (String name : column(listing(traits.namespaces(path), path.size() >= 2, progress), 0)) {
                List<TableName.Part> parts =
                        nests ? TableName.parse(name).parts() : List.of(new TableName.Part(name, false));
                entries.add(new Entry(parts.get(parts.size() - 1).text(), Kind.NAMESPACE));
            }
        }
        if (path.size() == 2 || (path.size() > 2 && nests)) {
            engine.query(traits.tables(path), progress).rows().forEach(row -> entries.add(traits.listedTable(row)));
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
            columns = engine.query(engine.profile().traits().queriesAbout(table).columns(), progress);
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
