package io.driftscope.ui.question;

import io.driftscope.compute.columns.ColumnRoles;

/** An entry in a term's picker. */
sealed interface Suggestion {
    String title();

    String detail();

    /** A whole term. */
    record Whole(String title, String detail, String text) implements Suggestion {}

    /** A column whose values or range are picked next. */
    record ByColumn(String title, String detail, ColumnRoles.Column column) implements Suggestion {}

    /** Takes the place of the word that is being typed. */
    record Completion(String title, String detail, int start, int end) implements Suggestion {}
}
