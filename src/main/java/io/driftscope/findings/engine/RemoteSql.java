package io.driftscope.findings.engine;

import static java.util.stream.Collectors.joining;

import io.driftscope.engine.dialect.StandardSql;
import io.driftscope.engine.sql.Source;
import io.driftscope.engine.sql.Target;
import io.driftscope.engine.sql.ValueText;
import io.driftscope.engine.sql.expression.Casts;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.Literals;
import io.driftscope.engine.sql.expression.TypeFamily;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.profile.DayRanges;
import io.driftscope.findings.read.EventDays;
import io.driftscope.findings.read.SampleRule;
import io.driftscope.table.Version;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the parts of an engine's queries for the rows of one snapshot. */
record RemoteSql(Target target, RemoteColumns columns, ZoneId zone) {
    /** Engines limit the arguments of a function. A hash of fewer columns is still equal for equal rows. */
    private static final int MAX_HASHED_COLUMNS = 100;

    /** The version must have a snapshot. */
    String select(Version version, List<String> items, List<Fragment> filters) {
        return "SELECT " + String.join(", ", items) + " "
                + String.join("\n", new Source(target, version).clauses(filters));
    }

    /** SELECT items for the columns under their slots, after some other items. */
    List<String> items(Version version, List<TableColumn> wanted, String... leading) {
        return Stream.concat(
                        Stream.of(leading),
                        wanted.stream()
                                .map(column -> columns.sent(version, column).sql() + " AS " + column.slot()))
                .toList();
    }

    String dataFile() {
        return StandardSql.identifier(
                target.sql(), target.sql().dataFileColumn().orElseThrow());
    }

    Fragment isIn(List<String> files) {
        return test(dataFile() + files.stream().map(target.sql()::string).collect(joining(", ", " IN (", ")")));
    }

    Fragment hash(Version version, List<TableColumn> hashed) {
        return target.sql()
                .hash(hashed.stream()
                        .limit(MAX_HASHED_COLUMNS)
                        .map(column -> columns.sent(version, column))
                        .toList());
    }

    /** No filter, or one. */
    List<Fragment> sampled(Version version, SampleRule sample) {
        if (sample.rate() == 1) {
            return List.of();
        }
        Fragment hash = sample.isByTime()
                ? target.sql()
                        .hash(withinQuarterHour(
                                columns.sent(version, sample.columns().get(0))))
                : hash(version, sample.columns());
        return List.of(test(hash.sql() + " % " + sample.rate() + " = 0"));
    }

    /** From the text of a time, which has the minutes at position 15 and the seconds at 18. */
    private List<Fragment> withinQuarterHour(Fragment time) {
        Fragment text = time.cast(target.sql().typeName(Casts.TEXT));
        return List.of(
                Fragment.of(target.sql().tryCast(TypeFamily.TEXT) + "(substr($0, 15, 2) AS INTEGER) % 15", text),
                Fragment.of("substr($0, 18)", text));
    }

    /** It compares the bare column with constants, so that the engine can skip files. */
    Fragment isOn(Version version, EventDays days) {
        TableColumn time = days.time();
        if (!time.isTime() && !time.type().isText()) {
            return Fragment.atom("true");
        }
        String value = columns.value(version, time).sql();
        // Text may end in an offset, which moves it to the day before or after.
        int margin = time.isTime() ? 0 : 1;
        return new Fragment(
                days.ranges().stream()
                        .map(range -> value + " >= " + startOf(range.first().minusDays(margin), time)
                                + Optional.of(range.last().plusDays(1L + margin))
                                        .filter(end -> DayRanges.isOrdinary(end.toEpochDay()))
                                        .map(end -> " AND " + value + " < " + startOf(end, time))
                                        .orElse(""))
                        .collect(joining(" OR ")),
                Fragment.Binding.OR);
    }

    private String startOf(LocalDate day, TableColumn time) {
        String text = TypeFamily.of(time.type()) == TypeFamily.INSTANT
                ? ValueText.wallClock(day.atStartOfDay(zone)
                        .withZoneSameInstant(ZoneOffset.UTC)
                        .toLocalDateTime())
                : day.toString();
        return Literals.of(target.sql(), time.type(), text).sql();
    }

    /** A value that is equal only for times of one event day. */
    Fragment dayOf(Version version, TableColumn time) {
        Fragment value = columns.value(version, time);
        return switch (TypeFamily.of(time.type())) {
            case INSTANT ->
                new Casts(target.sql(), zone).wallClock(value, zone.getId()).cast("DATE");
            case TIMESTAMP -> value.cast("DATE");
            case TEXT -> Fragment.of("substr($0, 1, 13)", value);
            default -> value;
        };
    }

    static Fragment test(String comparison) {
        return new Fragment(comparison, Fragment.Binding.COMPARISON);
    }

    static String union(List<String> selects) {
        return "(" + String.join("\nUNION ALL\n", selects) + ") united";
    }
}
