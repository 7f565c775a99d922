package io.driftscope.engine.sql;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.expression.TypeFamily;
import io.driftscope.engine.sql.expression.Untranslatable;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** An engine's SQL: how it quotes, and what it calls its types. */
public enum Dialect {
    SPARK("Spark"),
    TRINO("Trino"),
    ATHENA("Athena"),
    SNOWFLAKE("Snowflake");

    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]*");

    /** Words that at least one of the four refuses or misreads as a bare name. */
    private static final Set<String> RESERVED = Set.of("""
            account all alter and anti any array as asc at authorization before between both by case cast check collate \
            collation column connect connection constraint create cross cube current current_catalog current_date \
            current_path current_role current_schema current_time current_timestamp current_user database date \
            deallocate default delete desc describe distinct drop else end escape except execute exists extract false fetch \
            filter following for foreign from full grant group grouping gscluster having ilike in increment inner insert \
            intersect interval into is issue join json_array json_exists json_object json_query json_table json_value \
            lateral leading left like limit listagg localtime localtimestamp minus natural normalize not null of offset on only \
            or order organization outer overlaps prepare primary qualify recursive references regexp revoke right rlike \
            rollup row rows sample schema select semi session_user set skip some start table tablesample then time timestamp to \
            trailing trigger trim true try_cast uescape union unique unknown unnest update user using values view when \
            whenever where window with""".split(" ", -1));

    private final String label;

    Dialect(String label) {
        this.label = label;
    }

    public static Optional<Dialect> named(String name) {
        return Arrays.stream(values())
                .filter(dialect -> dialect.id().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    /** As settings and scripts spell it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    /** Athena's engine is a fork of Trino. */
    public boolean isTrinoLike() {
        return this == TRINO || this == ATHENA;
    }

    /** The one of three spellings that this engine takes. */
    public <T> T pick(T spark, T trino, T snowflake) {
        return this == SPARK ? spark : this == SNOWFLAKE ? snowflake : trino;
    }

    /** A name, in quotes only where it must be. Snowflake folds bare names to capitals, so mixed case needs quotes there. */
    public String identifier(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        boolean folds = this != SNOWFLAKE || name.equals(lower) || name.equals(name.toUpperCase(Locale.ROOT));
        return folds && isBare(name) ? name : quoted(name);
    }

    static boolean isBare(String name) {
        return PLAIN_NAME.matcher(name).matches() && !RESERVED.contains(name.toLowerCase(Locale.ROOT));
    }

    public String quoted(String name) {
        String quote = this == SPARK ? "`" : "\"";
        return quote + name.replace(quote, quote + quote) + quote;
    }

    public String string(String text) {
        if (isTrinoLike()) {
            return "'" + text.replace("'", "''") + "'";
        }
        String escaped = text.replace("\\", "\\\\")
                .replace("'", "\\'")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\0", "\\u0000");
        // Spark fills in ${name} before it parses, inside strings too.
        return "'" + (this == SPARK ? escaped.replace("${", "$\\u007B") : escaped) + "'";
    }

    /** One line of comment, which no text can break out of. Spark continues a comment after a backslash. */
    static String comment(String text) {
        return ("-- "
                        + text.replaceAll("[\\p{Cntrl}\\u0085\\u2028\\u2029]+", " ")
                                .replace("${", "$ {")
                                .replaceFirst("[\\\\\\s]+$", ""))
                .strip();
    }

    public String typeName(SqlType type) {
        return switch (TypeFamily.of(type)) {
            case INTEGER ->
                switch (type.name()) {
                    case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" -> type.name();
                    default -> "DECIMAL(38, 0)";
                };
            case DECIMAL, DOUBLE, BOOLEAN, DATE -> type.name();
            case FLOAT -> pick("FLOAT", "REAL", "DOUBLE");
            case TEXT -> pick("STRING", "VARCHAR", "VARCHAR");
            case TIMESTAMP ->
                pick("TIMESTAMP_NTZ", type.name().endsWith("_NS") ? "TIMESTAMP(9)" : "TIMESTAMP(6)", "TIMESTAMP_NTZ");
            default -> throw new Untranslatable("a cast to " + type.name());
        };
    }
}
