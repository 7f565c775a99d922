package io.driftscope.engine.dialect;

/** A way in which an engine fails, or gives another result than a local query. */
public enum EngineLimit {
    NO_EQUALITY_DELETES,
    PARQUET_ONLY,
    /** A filter on a column that was widened from float to double may fail. */
    WIDENED_FLOAT_FILTERS,
    /** NaN fails every comparison, instead of being larger than any number. */
    UNORDERED_NAN,
    /** Dividing two integers drops the fraction. */
    TRUNCATED_INTEGER_DIVISION,
    /** The JDBC driver's text for a timestamp follows the session's format, which drops digits. */
    LOSSY_TIMESTAMP_TEXT
}
