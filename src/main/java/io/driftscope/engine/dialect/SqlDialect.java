package io.driftscope.engine.dialect;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.TypeFamily;
import io.driftscope.engine.sql.expression.Untranslatable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How one engine spells SQL so that it gives what DuckDB gives. There are no default methods, so the compiler lists what
 * a new dialect must decide. A template is filled in by {@link Fragment#of}.
 */
public interface SqlDialect {
    /** The engine's name in messages. */
    String label();

    boolean supports(SqlFeature feature);

    /** Whether a name would be refused or misread without quotes. */
    boolean needsQuotes(String name);

    String quoted(String name);

    String string(String text);

    /** A regular expression for one string or one quoted name. */
    String quotedTextPattern();

    /** What follows a struct to read one of its fields. */
    String fieldAccess(String field);

    /** What follows a table's name to read one snapshot. */
    String atSnapshot(String id);

    /** The same for a time, with {@code %s} for the time in UTC. Empty if the engine always takes a snapshot id. */
    Optional<String> atTime();

    /** Comments for whoever runs a query. */
    List<String> remarks();

    /** Throws {@link Untranslatable} for a type that the engine lacks. */
    String typeName(SqlType type);

    /** The keyword of a cast from this type that gives NULL instead of failing, or else {@code CAST}. */
    String tryCast(TypeFamily from);

    Fragment exactLiteral(BigDecimal number);

    /** The text is DuckDB's, and may be {@code nan}, {@code inf} or {@code -inf}. */
    Fragment floatingLiteral(SqlType type, String text);

    /** A UUID, bytes in hexadecimal, a date, a time, a timestamp, or an instant as its time in UTC. */
    String typedLiteral(TypeFamily family, String text);

    String template(SqlFunction function);

    /** {@code greatest} or {@code least} of two or more values, skipping NULLs. */
    Fragment extreme(String name, List<Fragment> values);

    /** An evenly spread integer that is equal for equal values, and never NULL. It need not be DuckDB's hash. */
    Fragment hash(List<Fragment> values);

    /** Several values as one that {@code count(DISTINCT …)} takes. It is never NULL, and NULLs within it are equal. */
    Fragment tuple(List<Fragment> values);

    /** The name of the hidden column that has the path of a row's data file. Without one, there are no findings. */
    Optional<String> dataFileColumn();

    /** The remainder, with the sign of the dividend. */
    Fragment remainder(Fragment dividend, Fragment divisor);

    /** The template that divides {@code $0} by {@code $1} and drops the fraction. */
    String integerDivision(SqlType type);

    /** The engine's name for {@code bool_and} or {@code bool_or}. */
    String booleanAggregate(String name);

    /** The template for the exact, interpolated percentile {@code $1} of {@code $0}, if the engine has one. */
    Optional<String> percentile();

    /** The template that extracts the year, quarter, month, day, hour, minute or second of {@code $0}. */
    String extract(String unit);

    /** The template that truncates the timestamp {@code $0}, which has no zone. Weeks start on Monday. */
    String truncate(String unit);

    /** The template that adds {@code $0} months, days or seconds to the timestamp {@code $1}. */
    String add(String unit);

    /** A date or timestamp column plus a fixed length of time. */
    String plus(String column, Duration length);

    /** The codes of {@link SqlFunction#FORMAT_TIME}, by those of {@code strftime}. Any other is refused. */
    Map<String, String> formatCodes();
}
