package io.driftscope.demo.write;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.PartitionSpec;

/** A table's name and shape, and how to turn a row of type {@code T} into its values, in the schema's order. */
public record TableDefinition<T>(
        String namespace, String name, int formatVersion, PartitionSpec spec, Function<T, List<?>> values) {

    public Path folderIn(Path warehouse) {
        return warehouse.resolve(namespace).resolve(name);
    }
}
