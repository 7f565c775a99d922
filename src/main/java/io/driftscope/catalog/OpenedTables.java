package io.driftscope.catalog;

import io.driftscope.table.OpenTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The tables that this process has opened, each as it was last loaded. Their files may lie outside their folders. */
public final class OpenedTables {
    private final Map<String, OpenTable> byLocation = new ConcurrentHashMap<>();

    public OpenTable add(OpenTable table) {
        byLocation.put(table.location(), table);
        return table;
    }

    public List<OpenTable> all() {
        return List.copyOf(byLocation.values());
    }
}
