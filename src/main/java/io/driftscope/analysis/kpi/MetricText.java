package io.driftscope.analysis.kpi;

import io.driftscope.duckdb.Sql;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A metric as it is typed, taken apart: the SQL, and around it its periods, its number format and its name. */
public record MetricText(String sql, Optional<String> periods, Optional<String> format, Optional<String> name) {
    private static final Pattern NAMED =
            Pattern.compile("(?is)(.*\\S)\\s+AS\\s+(?:\"((?:[^\"]|\"\")++)\"|([\\p{L}_][\\p{L}\\p{N}_]*+))");
    private static final Pattern FORMATTED = Pattern.compile("(?s)shown_as\\((.*), '((?:[^']|'')*+)'\\)");
    private static final String COLUMN = "(?:\"(?:[^\"]|\"\")++\"|[\\p{L}\\p{N}_.])++";
    private static final String DAY = "DATE '\\d{4}-\\d\\d-\\d\\d'";
    /** Only what {@link PeriodColumn} writes. A condition that says anything more is part of the user's SQL. */
    private static final Pattern PERIODS = Pattern.compile("(?s)period_change\\((.*), ("
            + String.join(
                            "|",
                            "(?<date>" + COLUMN + ") BETWEEN # AND #, \\k<date> BETWEEN # AND #",
                            "(?<time>" + COLUMN + ") >= # AND \\k<time> < #, \\k<time> >= # AND \\k<time> < #",
                            "CAST\\((?<cast>" + COLUMN
                                    + ") AS DATE\\) BETWEEN # AND #, CAST\\(\\k<cast> AS DATE\\) BETWEEN # AND #")
                    .replace("#", DAY)
            + ")\\)");

    public static MetricText of(String text) {
        Optional<MatchResult> named = whole(NAMED, text.strip());
        String rest = named.map(found -> found.group(1)).orElse(text.strip());
        Optional<MatchResult> formatted = whole(FORMATTED, rest);
        String inner = formatted.map(found -> found.group(1)).orElse(rest);
        Optional<MatchResult> compared = whole(PERIODS, inner);
        return new MetricText(
                compared.map(found -> found.group(1)).orElse(inner),
                compared.map(found -> found.group(2)),
                formatted.map(found -> found.group(2).replace("''", "'")),
                named.map(found ->
                        found.group(2) == null ? found.group(3) : found.group(2).replace("\"\"", "\"")));
    }

    private static Optional<MatchResult> whole(Pattern pattern, String text) {
        return Optional.of(pattern.matcher(text)).filter(Matcher::matches).map(Matcher::toMatchResult);
    }

    /** The column that its periods go by. */
    Optional<PeriodColumn> periodColumn() {
        Matcher found = PERIODS.matcher("period_change(, " + periods.orElse("") + ")");
        if (!found.matches()) {
            return Optional.empty();
        }
        if (found.group("date") != null) {
            return Optional.of(new PeriodColumn(found.group("date"), PeriodColumn.Form.DATES));
        }
        return Optional.of(
                found.group("time") != null
                        ? new PeriodColumn(found.group("time"), PeriodColumn.Form.MIDNIGHTS)
                        : new PeriodColumn(found.group("cast"), PeriodColumn.Form.LOCAL_DAYS));
    }

    public MetricText shownAs(Optional<String> other) {
        return new MetricText(sql, periods, other, other.isPresent() ? Optional.of(name.orElse(sql)) : name);
    }

    public MetricText named(String other) {
        return new MetricText(sql, periods, format, Optional.of(other));
    }

    @Override
    public String toString() {
        String compared =
                periods.map(both -> "period_change(" + sql + ", " + both + ")").orElse(sql);
        return format.map(pattern -> "shown_as(" + compared + ", " + Sql.string(pattern) + ")")
                        .orElse(compared)
                + name.map(text -> " AS " + Sql.identifier(text)).orElse("");
    }

    /** Its name, where its SQL is too long to stand for it. */
    public Optional<String> title() {
        return name.filter(text -> periods.isPresent() || format.isPresent());
    }
}
