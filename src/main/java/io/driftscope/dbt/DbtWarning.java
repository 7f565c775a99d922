package io.driftscope.dbt;

import io.driftscope.task.Plural;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** A way in which a model may be, or become, wrong. */
public record DbtWarning(Kind kind, String node, String problem, String advice) {

    public enum Kind {
        NO_UNIQUE_KEY,
        NO_INCREMENTAL_FILTER,
        LATE_ROWS_OUTSIDE_WINDOW,
        STALE_SOURCE;

        /** The name in JSON, such as {@code no-unique-key}. */
        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** These replace whole partitions, so a rerun cannot add copies. */
    private static final Set<String> REPLACING = Set.of("insert_overwrite", "microbatch", "replace_where");
    /** These adapters append when no strategy is set. */
    private static final Set<String> APPENDING_ADAPTERS = Set.of("spark", "trino");

    static List<DbtWarning> aboutConfig(DbtNode model, DbtManifest manifest) {
        if (!model.isIncremental()) {
            return List.of();
        }
        List<DbtWarning> warnings = new ArrayList<>();
        String name = model.name();
        String adapter = manifest.adapter().orElse("");
        String strategy =
                model.setting("incremental_strategy").orElse(APPENDING_ADAPTERS.contains(adapter) ? "append" : "");
        if (model.uniqueKey().isEmpty() && !REPLACING.contains(strategy)) {
            warnings.add(new DbtWarning(
                    Kind.NO_UNIQUE_KEY,
                    name,
                    name + " is incremental and has no unique_key, so a row that is read twice is stored twice.",
                    "Set unique_key, with the merge or delete+insert strategy."));
        } else if (strategy.equals("append")) {
            warnings.add(new DbtWarning(
                    Kind.NO_UNIQUE_KEY,
                    name,
                    name
                            + " uses the append strategy, which ignores its unique_key, so a row that is read twice is stored twice.",
                    "Set incremental_strategy to merge."));
        }
        // A Python model uses dbt.is_incremental, and a SQL model may call is_incremental() through a macro.
        boolean filtered = strategy.equals("microbatch")
                || IncrementalWindow.withoutComments(model.code()).contains("is_incremental")
                || manifest.macrosOf(model).values().stream().anyMatch(DbtManifest.Macro::asksIfIncremental);
        if (!filtered && !model.code().isEmpty()) {
            warnings.add(new DbtWarning(
                    Kind.NO_INCREMENTAL_FILTER,
                    name,
                    name
                            + " is incremental but never calls is_incremental(), so every run writes all its selected rows again.",
                    "Filter its input inside {% if is_incremental() %}, or make it a table."));
        }
        return warnings;
    }

    static Optional<DbtWarning> aboutLateRows(
            DbtNode model, String eventColumn, Map<LocalDate, Long> rowsByDay, LocalDate latestDay) {
        return model.window()
                .filter(window -> window.followsEventTime(eventColumn))
                .flatMap(window -> {
                    // Only whole days before the window count, so that the warning is never wrong.
                    LocalDate firstRead =
                            latestDay.atStartOfDay().minus(window.lookback()).toLocalDate();
                    SortedMap<LocalDate, Long> missed = new TreeMap<>(rowsByDay).headMap(firstRead);
                    if (missed.isEmpty()) {
                        return Optional.empty();
                    }
                    long rows =
                            missed.values().stream().mapToLong(Long::longValue).sum();
                    long days = ChronoUnit.DAYS.between(missed.firstKey(), latestDay);
                    String reach = window.lookback().isZero()
                            ? "reads only the newest " + window.column()
                            : "looks back " + words(window.lookback()) + " on " + window.column();
                    return Optional.of(new DbtWarning(
                            Kind.LATE_ROWS_OUTSIDE_WINDOW,
                            model.name(),
                            model.name() + " " + reach + ", and " + Plural.of(rows, "late row")
                                    + (rows == 1 ? " is" : " are") + " older than that, by up to "
                                    + Plural.of(ChronoUnit.DAYS.between(missed.firstKey(), firstRead), "day")
                                    + ". Its incremental runs skip such rows.",
                            "Run it once with --full-refresh, and look back at least " + Plural.of(days, "day")
                                    + " or filter on the load time."));
                });
    }

    static DbtWarning aboutStaleSource(DbtNode source, Freshness check) {
        return new DbtWarning(
                Kind.STALE_SOURCE,
                source.name(),
                "The source " + source.name() + " was stale when dbt checked it"
                        + check.age()
                                .map(age -> ": its newest row was " + words(age) + " old.")
                                .orElse("."),
                "Check the job that loads it, and expect late rows when the job catches up.");
    }

    private static String words(Duration span) {
        if (span.toDays() > 2 || (span.toDays() > 0 && span.toHoursPart() == 0)) {
            return Plural.of(span.toDays(), "day");
        }
        return span.toHours() > 0 ? Plural.of(span.toHours(), "hour") : Plural.of(span.toMinutes(), "minute");
    }
}
