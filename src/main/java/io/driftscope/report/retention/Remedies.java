package io.driftscope.report.retention;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.TableName;
import io.driftscope.engine.sql.Target;
import io.driftscope.report.Moments;
import io.driftscope.report.page.Block;
import io.driftscope.table.Version;
import io.driftscope.task.Plural;
import io.driftscope.timeline.TypedDuration;
import io.driftscope.timeline.retention.Parents;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** SQL that keeps a snapshot or goes back to it. Driftscope never runs it. */
public record Remedies(Target target, Instant now) {
    /** A statement, and what to know before running it. */
    public record Remedy(String sql, List<String> caveats) {
        public List<Block> blocks() {
            return Stream.concat(
                            Stream.<Block>of(new Block.Code(sql)),
                            caveats.stream().map(Block::note))
                    .toList();
        }
    }

    /** Keeps the version for this long from now. It must have a snapshot. */
    public Remedy tag(Version version, Duration keep) {
        Dialect dialect = target.dialect();
        if (dialect.isTrinoLike()) {
            Remedy inSpark =
                    new Remedies(new Target(Dialect.SPARK, target.names(), false, Map.of()), now).tag(version, keep);
            return new Remedy(
                    inSpark.sql(),
                    Stream.concat(
                                    Stream.of(dialect.label()
                                            + " has no known statement that creates a tag, so this one is for Spark."),
                                    inSpark.caveats().stream())
                            .toList());
        }
        Instant committed = version.committed().orElseThrow();
        long days = Duration.between(committed, now.plus(keep)).minusMillis(1).toDays() + 1;
        String name = tagName(version, committed);
        String table = target.nameOf(version.table()).sql(dialect);
        boolean spark = dialect == Dialect.SPARK;
        return new Remedy(
                (spark
                                ? "ALTER TABLE " + table + " CREATE TAG "
                                : "ALTER ICEBERG TABLE " + table + " CREATE VERSION_TAG ")
                        + name + "\n  AS OF VERSION " + version.id() + " RETAIN " + days + " DAYS;",
                List.of(
                        "RETAIN counts from the snapshot's commit, not from today: " + Plural.of(days, "day")
                                + " keeps it for another " + TypedDuration.format(keep)
                                + ". A tag keeps that one snapshot, and none before it; once those expire it can be read by id, but not by time.",
                        spark
                                ? "Spark needs Iceberg's SQL extensions for this."
                                : "Tags are a preview feature in Snowflake, whose managed tables follow DATA_RETENTION_TIME_IN_DAYS.",
                        "On Amazon S3 Tables, any tag makes automatic expiry fail for the whole table."));
    }

    /** The time of the commit, and its id as well where another commit shares that second. It is no name that the table has. */
    private static String tagName(Version version, Instant committed) {
        TableMetadata metadata = version.table().metadata();
        long inThatSecond = metadata.snapshots().stream()
                .filter(snapshot -> Math.floorDiv(snapshot.timestampMillis(), 1000) == committed.getEpochSecond())
                .count();
        String name = "audit_" + new Moments(TimeZones.UTC).format("uuuuMMdd_HHmmss", committed)
                + (inThatSecond > 1
                        ? "_"
                                + Long.toUnsignedString(
                                        version.snapshot().orElseThrow().snapshotId())
                        : "");
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? name : name + "_" + number)
                .filter(free -> metadata.refs().keySet().stream().noneMatch(free::equalsIgnoreCase))
                .findFirst()
                .orElseThrow();
    }

    /** Makes the version current again. It must have a snapshot. */
    public Remedy rollBack(Version version) {
        Dialect dialect = target.dialect();
        TableName name = target.nameOf(version.table());
        String effect =
                "Every reader of the table loses the later commits, which can then expire. Tag the current snapshot first, and stop the jobs that write.";
        if (dialect == Dialect.TRINO) {
            return new Remedy(
                    "ALTER TABLE " + name.sql(dialect) + " EXECUTE rollback_to_snapshot(" + version.id() + ");",
                    List.of(
                            effect,
                            "Older releases of Trino have the procedure system.rollback_to_snapshot(schema, table, id) instead."));
        }
        Snapshot current = version.table().metadata().currentSnapshot();
        boolean ancestor = current != null
                && Parents.of(version.table().metadata(), current)
                        .contains(version.snapshot().orElseThrow());
        List<TableName.Part> parts = name.parts();
        int inCatalog = parts.size() > 2 ? 1 : 0;
        List<String> caveats = new ArrayList<>();
        if (dialect != Dialect.SPARK) {
            caveats.add(dialect.label() + " has no known statement for a rollback, so this one is for Spark.");
        }
        caveats.add(effect);
        if (!ancestor) {
            caveats.add(
                    "The snapshot is not known to be an ancestor of the current one, so rollback_to_snapshot would refuse it.");
        }
        caveats.add("On Spark 3, procedures need Iceberg's SQL extensions.");
        return new Remedy(
                "CALL " + (inCatalog == 1 ? new TableName(parts.subList(0, 1)).sql(Dialect.SPARK) + "." : "")
                        + "system." + (ancestor ? "rollback_to_snapshot" : "set_current_snapshot") + "("
                        + Dialect.SPARK.string(new TableName(parts.subList(inCatalog, parts.size())).sql(Dialect.SPARK))
                        + ", " + version.id() + ");",
                caveats);
    }
}
