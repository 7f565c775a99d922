package io.driftscope.engine.dialect;

import io.driftscope.engine.sql.expression.TypeFamily;

/** Athena's SQL. Its engine is a fork of Trino. */
final class AthenaDialect extends TrinoDialect {
    @Override
    public String label() {
        return "Athena";
    }

    @Override
    public String typedLiteral(TypeFamily family, String text) {
        return family == TypeFamily.UUID ? string(text) : super.typedLiteral(family, text);
    }
}
