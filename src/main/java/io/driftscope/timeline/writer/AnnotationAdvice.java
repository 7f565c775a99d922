package io.driftscope.timeline.writer;

import java.util.List;
import java.util.Locale;

/**
 * How a pipeline can leave its name in its commits.
 *
 * @param code an example to copy; empty where the engine has no way
 */
public record AnnotationAdvice(String engine, String advice, String code) {

    /** The advice for this writer's engine, or for every engine if it is not known. */
    public static List<AnnotationAdvice> forWriter(CommitWriter writer) {
        String engine = writer.engine().orElse("");
        return all().stream()
                .filter(advice -> engine.isEmpty() || advice.appliesTo(engine))
                .toList();
    }

    private boolean appliesTo(String written) {
        String family = engine.split(" ", -1)[0];
        return written.toLowerCase(Locale.ROOT).startsWith(family.toLowerCase(Locale.ROOT));
    }

    /** PyIceberg and DuckDB come first, as they are the writers known to leave no keys at all. */
    private static List<AnnotationAdvice> all() {
        return List.of(
                new AnnotationAdvice(
                        "PyIceberg",
                        "Pass snapshot properties to append or overwrite.",
                        "table.append(rows, snapshot_properties={\"job\": \"load_orders\"})"),
                new AnnotationAdvice(
                        "DuckDB",
                        "It records nothing about the writer. Match the commit's time against the job's log.",
                        ""),
                new AnnotationAdvice(
                        "Spark DataFrame",
                        "Add a write option for each annotation.",
                        "df.writeTo(\"db.orders\").option(\"snapshot-property.job\", \"load_orders\").append()"),
                new AnnotationAdvice(
                        "Spark SQL",
                        "From Iceberg 1.11, set a session property before the statement. A DELETE that only drops whole files ignores it.",
                        "SET spark.sql.iceberg.snapshot-property.job=load_orders"),
                new AnnotationAdvice(
                        "Flink",
                        "Set a property on the sink's builder.",
                        ".setSnapshotProperty(\"job\", \"load_orders\")"),
                new AnnotationAdvice(
                        "Trino or Athena",
                        "It does not support annotations. Look the commit's query id up in the query history, or load dbt's target folder.",
                        ""));
    }
}
