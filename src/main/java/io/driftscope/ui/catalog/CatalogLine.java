package io.driftscope.ui.catalog;

import io.driftscope.task.UserException;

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

    boolean opens() {
        return kind == Kind.TABLE || kind == Kind.RECENT;
    }

    boolean hasChildren() {
        return kind == Kind.CATALOG || kind == Kind.NAMESPACE;
    }
}
