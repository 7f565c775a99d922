package io.driftscope.duckdb;

import java.util.regex.Pattern;

/** A type as DuckDB spells it. */
public record SqlType(String name) {
    private static final Pattern EXACT = Pattern.compile("U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|DECIMAL\\(.*\\)");

    public boolean isExactNumber() {
        return EXACT.matcher(name).matches();
    }

    public boolean isFloating() {
        return name.equals("FLOAT") || name.equals("DOUBLE");
    }

    public boolean isNumber() {
        return isExactNumber() || isFloating();
    }

    public boolean isBoolean() {
        return name.equals("BOOLEAN");
    }

    public boolean isText() {
        return name.equals("VARCHAR");
    }

    public boolean isNested() {
        return name.endsWith("]") || name.startsWith("STRUCT(") || name.startsWith("MAP(");
    }

    public boolean isDate() {
        return name.equals("DATE");
    }

    public boolean isTimestamp() {
        return name.startsWith("TIMESTAMP") && !name.endsWith("]");
    }
}
