package io.driftscope.roles;

import static java.util.stream.Collectors.toSet;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.table.Comparison;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;

/** Guesses from names and partitioning which column says when a row's event happened. */
public final class EventTimes {
    private static final Pattern OTHER_TIME = Pattern.compile(
            "(?i)_.*|dbt_.*|.*(load|ingest|etl|updat|modif|sync|extract|process|birth|valid_|expir|delet|due).*");
    private static final Pattern EVENT =
            Pattern.compile("(?i).*(event|order|occur|happen|transact|creat|start).*|date|day|dt|ds|ts|time|timestamp");

    private EventTimes() {}

    /** The columns that could be it, the likeliest first. */
    public static List<String> candidates(Comparison comparison) {
        Schema schema = comparison.schemaB();
        Set<String> partitioned = comparison.b().table().metadata().spec().fields().stream()
                .map(field -> schema.findColumnName(field.sourceId()))
                .filter(Objects::nonNull)
                .collect(toSet());
        return new ColumnRoles(schema)
                .columns().stream()
                        .filter(column -> column.isDate() || column.isTimestamp())
                        .sorted(Comparator.comparing((ColumnRoles.Column column) -> isOtherTime(column.name()))
                                .thenComparing(column -> !partitioned.contains(column.name()))
                                .thenComparing(
                                        column -> !EVENT.matcher(column.name()).matches()))
                        .map(ColumnRoles.Column::name)
                        .toList();
    }

    /** Empty where the only times say when a row was loaded or changed. */
    public static Optional<String> likeliest(Comparison comparison) {
        return likeliestAmong(comparison, name -> true);
    }

    static Optional<String> likeliestAmong(Comparison comparison, Predicate<String> allowed) {
        return candidates(comparison).stream()
                .filter(name -> allowed.test(name) && !isOtherTime(name))
                .findFirst();
    }

    /** The date or timestamp column of this name, in any case. */
    public static ColumnRoles.Column named(Comparison comparison, String name) {
        List<ColumnRoles.Column> columns = new ColumnRoles(comparison.schemaB()).columns();
        ColumnRoles.Column found = Stream.<Predicate<String>>of(name::equals, name::equalsIgnoreCase)
                .flatMap(same -> columns.stream().filter(column -> same.test(column.name())))
                .findFirst()
                .orElseThrow(() -> new UserException(
                        "Cannot use " + name + " as the event time: there is no such column at B.",
                        Spelling.advice(name, candidates(comparison))));
        if (!found.isDate() && !found.isTimestamp()) {
            throw new UserException(
                    "Cannot use " + name + " as the event time: it is of type " + found.type() + ".",
                    "Pick a date or a timestamp.");
        }
        return found;
    }

    /** Whether the name says that the column is the time of a load or a change, not of an event. */
    public static boolean isOtherTime(String name) {
        return OTHER_TIME.matcher(name).matches();
    }
}
