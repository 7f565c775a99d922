package io.driftscope.question;

import java.util.Arrays;
import java.util.Optional;

/** The parts of SQL that are syntax and not a function. */
public enum Operator {
    EQUAL("COMPARE_EQUAL"),
    NOT_EQUAL("COMPARE_NOTEQUAL"),
    LESS("COMPARE_LESSTHAN"),
    LESS_OR_EQUAL("COMPARE_LESSTHANOREQUALTO"),
    GREATER("COMPARE_GREATERTHAN"),
    GREATER_OR_EQUAL("COMPARE_GREATERTHANOREQUALTO"),
    DISTINCT_FROM("COMPARE_DISTINCT_FROM"),
    NOT_DISTINCT_FROM("COMPARE_NOT_DISTINCT_FROM"),
    AND("CONJUNCTION_AND"),
    OR("CONJUNCTION_OR"),
    NOT("OPERATOR_NOT"),
    IS_NULL("OPERATOR_IS_NULL"),
    IS_NOT_NULL("OPERATOR_IS_NOT_NULL"),
    /** The value, then the candidates. */
    IN("COMPARE_IN"),
    NOT_IN("COMPARE_NOT_IN"),
    /** The value, the lower bound, the upper bound. */
    BETWEEN("COMPARE_BETWEEN"),
    /** Conditions and results in turn, then the ELSE. */
    CASE("CASE_EXPR"),
    COALESCE("OPERATOR_COALESCE"),
    TRY("OPERATOR_TRY"),
    INDEX("ARRAY_EXTRACT"),
    SLICE("ARRAY_SLICE"),
    ARRAY("ARRAY_CONSTRUCTOR"),
    /** The value, then the field's name as a string. */
    FIELD("STRUCT_EXTRACT"),
    /** The value, then the collation's name as a string. */
    COLLATE("COLLATE");

    private final String duckDbName;

    Operator(String duckDbName) {
        this.duckDbName = duckDbName;
    }

    static Optional<Operator> named(String duckDbName) {
        return Arrays.stream(values())
                .filter(operator -> operator.duckDbName.equals(duckDbName))
                .findFirst();
    }
}
