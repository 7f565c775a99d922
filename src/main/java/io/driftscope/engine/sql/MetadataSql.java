package io.driftscope.engine.sql;

import io.driftscope.engine.sql.expression.Casts;
import io.driftscope.engine.sql.expression.Fragment;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Queries on what an engine knows about its tables. Times come back in UTC or with their offset. */
public final class MetadataSql {
    private MetadataSql() {}

    /** Snowflake lists only the snapshots that it has refreshed to, so its newest is the current one. */
    public static String currentSnapshot(Dialect dialect, TableName table) {
        return dialect == Dialect.SNOWFLAKE
                ? "SELECT version_id FROM " + function("GET_TABLE_VERSIONS", table)
                        + " ORDER BY version_created_at DESC LIMIT 1"
                : "SELECT snapshot_id FROM " + table.metadataSql(dialect, "refs") + " WHERE name = 'main'";
    }

    /** Id, time, parent, operation, and the summary as JSON. Snowflake tells no parent; the snapshot before stands in. */
    public static String snapshots(Dialect dialect, TableName table) {
        if (dialect == Dialect.SNOWFLAKE) {
            return "SELECT version_id, CAST(convert_timezone('UTC', CAST(version_created_at AS TIMESTAMP_TZ)) AS TIMESTAMP_NTZ),"
                    + " lag(version_id) OVER (ORDER BY version_created_at), NULL, to_json(object_construct('snowflake-query-id', query_id)) FROM "
                    + function("GET_TABLE_VERSIONS", table);
        }
        return "SELECT snapshot_id, " + utc(dialect, "committed_at") + ", parent_id, operation, "
                + (dialect == Dialect.SPARK ? "summary" : "json_format(CAST(summary AS JSON))") + " FROM "
                + table.metadataSql(dialect, "snapshots");
    }

    /** The id of each snapshot that became current, and when. Snowflake has no such log. */
    public static Optional<String> log(Dialect dialect, TableName table) {
        return dialect == Dialect.SNOWFLAKE
                ? Optional.empty()
                : Optional.of("SELECT snapshot_id, " + utc(dialect, "made_current_at") + " FROM "
                        + table.metadataSql(dialect, "history"));
    }

    /** The name, TAG or BRANCH, and the snapshot's id. */
    public static String references(Dialect dialect, TableName table) {
        return dialect == Dialect.SNOWFLAKE
                ? "SELECT reference_name, reference_type, version_id FROM " + function("GET_TABLE_VERSION_REFS", table)
                : "SELECT name, type, snapshot_id FROM " + table.metadataSql(dialect, "refs");
    }

    /** Each column's name and type, in the first two cells. */
    public static String columns(Dialect dialect, TableName table) {
        if (!dialect.isTrinoLike()) {
            return (dialect == Dialect.SPARK ? "DESCRIBE QUERY SELECT * FROM " : "DESCRIBE TABLE ")
                    + table.sql(dialect);
        }
        List<TableName.Part> parts = table.parts();
        return "SELECT column_name, data_type FROM "
                + informationSchema(dialect, parts.subList(0, Math.max(0, parts.size() - 2)), "columns")
                + " WHERE table_schema = "
                + dialect.string(parts.get(Math.max(0, parts.size() - 2)).text())
                + " AND table_name = "
                + dialect.string(parts.get(parts.size() - 1).text()) + " ORDER BY ordinal_position";
    }

    /** The catalogs, or else the schemas in a catalog, in the first cell. */
    public static String namespaces(Dialect dialect, List<TableName.Part> parent) {
        if (parent.isEmpty()) {
            return dialect == Dialect.SNOWFLAKE
                    ? "SELECT database_name FROM snowflake.information_schema.databases"
                    : "SHOW CATALOGS";
        }
        return dialect == Dialect.SPARK
                ? "SHOW NAMESPACES IN " + new TableName(parent).sql(dialect)
                : "SELECT schema_name FROM " + informationSchema(dialect, parent, "schemata")
                        + " WHERE lower(schema_name) <> 'information_schema'";
    }

    /** The tables in a schema: Spark gives their names second, and the others first with their kind. */
    public static String tables(Dialect dialect, List<TableName.Part> schema) {
        return dialect == Dialect.SPARK
                ? "SHOW TABLES IN " + new TableName(schema).sql(dialect)
                : "SELECT table_name, "
                        + (dialect == Dialect.SNOWFLAKE
                                ? "iff(is_iceberg = 'YES' OR table_type = 'VIEW', table_type, 'NOT ICEBERG')"
                                : "table_type")
                        + " FROM " + informationSchema(dialect, schema.subList(0, 1), "tables")
                        + " WHERE table_schema = "
                        + dialect.string(schema.get(1).text());
    }

    private static String informationSchema(Dialect dialect, List<TableName.Part> catalog, String view) {
        return (catalog.isEmpty() ? "" : new TableName(catalog).sql(dialect) + ".") + "information_schema." + view;
    }

    private static String utc(Dialect dialect, String column) {
        return new Casts(dialect, ZoneOffset.UTC)
                .wallClock(Fragment.atom(column), "UTC")
                .sql();
    }

    private static String function(String name, TableName table) {
        String database =
                table.parts().size() < 3 ? "" : new TableName(table.parts().subList(0, 1)).sql(Dialect.SNOWFLAKE) + ".";
        return "TABLE(" + database + "INFORMATION_SCHEMA." + name + "("
                + Dialect.SNOWFLAKE.string(table.sql(Dialect.SNOWFLAKE)) + "))";
    }
}
