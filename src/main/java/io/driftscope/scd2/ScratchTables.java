package io.driftscope.scd2;

import io.driftscope.compute.changes.RowAccess;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tables that last for one piece of work. */
public final class ScratchTables implements AutoCloseable {
    private final RowAccess access;
    private final Set<String> names = new HashSet<>();

    public ScratchTables(RowAccess access) {
        this.access = access;
    }

    public String create(String query) {
        String name = access.database().newTableName("scd2");
        names.add(name);
        access.database().execute("CREATE TABLE " + name + " AS " + query, access.progress());
        return name;
    }

    /** Creates a table from a query that may read the old one, and then drops the old one. */
    public String replace(String old, String query) {
        String name = create(query);
        drop(old);
        return name;
    }

    void drop(String name) {
        access.database().drop(name);
        names.remove(name);
    }

    @Override
    public void close() {
        List.copyOf(names).forEach(this::drop);
    }
}
