package io.driftscope.engine.dialect;

/** The functions that engines spell differently. Each takes its arguments as {@code $0}, {@code $1} and {@code $2}. */
public enum SqlFunction {
    IS_NAN,
    LOG10,
    /** A float to the nearest integer, with ties going to the even one. */
    ROUND_HALF_EVEN,

    /** The three trims remove spaces, and no other whitespace. */
    TRIM,
    LTRIM,
    RTRIM,
    /** Of text, in lower-case hexadecimal. */
    MD5,
    STARTS_WITH,
    ENDS_WITH,
    CONTAINS,
    /** Where {@code $1} first occurs in {@code $0}, counting from 1, or 0. */
    POSITION,
    RIGHT,
    /** A part past the end is the empty string. */
    SPLIT_PART,
    /** Whether the pattern {@code $1} matches any part of {@code $0}. */
    REGEXP_MATCHES,
    /** Bytes in hexadecimal. */
    HEX,

    /** NULL for a NULL list. */
    LIST_LENGTH,
    /** Counts from 1, and gives NULL past the end. */
    LIST_ELEMENT,
    /** NULL for a missing key. */
    MAP_VALUE,
    /** A map in a form that can be compared, whatever the order of its entries. */
    COMPARABLE_MAP,
    /** A list, a struct or a comparable map as text that can be grouped and sorted. */
    TO_JSON,

    /** The local time of the instant {@code $0} in the zone {@code $1}. */
    LOCAL_TIME,
    /** The instant of the local time {@code $0} in the zone {@code $1}. */
    INSTANT,
    /** An instant without its fraction of a second. */
    WHOLE_SECOND,
    /** The last day of a date's month. */
    LAST_DAY,
    /** From the date {@code $0} to the date {@code $1}. */
    DAYS_BETWEEN,
    /** The date {@code $0} plus {@code $1} days. */
    ADD_DAYS,
    /** The timestamp {@code $0} in the format {@code $1}. */
    FORMAT_TIME,
    ISO_WEEK,
    ISO_YEAR,
    DAY_OF_YEAR,
    /** Monday is 1, and Sunday 7. */
    ISO_DAY_OF_WEEK,
    /** Sunday is 0, and Saturday 6. */
    DAY_OF_WEEK
}
