package io.driftscope.ui.catalog;

import io.driftscope.catalog.TableSource;
import io.driftscope.table.DottedName;
import io.driftscope.task.UserException;
import java.util.List;

/**
 * A line of the catalog tree.
 *
 * @param reference what opens a table, or identifies a catalog or a namespace
 * @param detail a fuller name, or the whole of a message
 */
record CatalogLine(Kind kind, String name, String reference, String detail) {
    enum Kind {
        HEADING,
        CATALOG,
        NAMESPACE,
        TABLE,
        UNOPENABLE,
        ADD,
        RECENT,
        MESSAGE,
        PROBLEM
    }

    static CatalogLine heading(String name) {
        return new CatalogLine(Kind.HEADING, name, "", "");
    }

    static CatalogLine message(String text) {
        return new CatalogLine(Kind.MESSAGE, text, "", text);
    }

    static CatalogLine problem(UserException failure) {
        return new CatalogLine(Kind.PROBLEM, failure.problem(), "", String.valueOf(failure.getMessage()));
    }

    static CatalogLine of(TableSource.Kind kind, List<String> names) {
        String name = names.get(names.size() - 1);
        String full = DottedName.format(names);
        return switch (kind) {
            case NAMESPACE -> new CatalogLine(names.size() == 1 ? Kind.CATALOG : Kind.NAMESPACE, name, full, full);
            case TABLE -> new CatalogLine(Kind.TABLE, name, full, full);
            case VIEW ->
                new CatalogLine(
                        Kind.UNOPENABLE,
                        name + " (view)",
                        full,
                        full + " is a view, and has no snapshots. Open a table that it reads.");
            case NOT_ICEBERG ->
                new CatalogLine(
                        Kind.UNOPENABLE,
                        name + " (not Iceberg)",
                        full,
                        full + " is not an Iceberg table, and has no snapshots.");
        };
    }

    boolean opens() {
        return kind == Kind.TABLE || kind == Kind.RECENT;
    }

    boolean hasChildren() {
        return kind == Kind.CATALOG || kind == Kind.NAMESPACE;
    }
}
