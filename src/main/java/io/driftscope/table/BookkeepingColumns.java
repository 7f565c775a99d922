package io.driftscope.table;

import java.util.regex.Pattern;

/** Knows by name the columns that dbt's adapters and data loaders add, which say nothing about an entity. */
public final class BookkeepingColumns {
    private static final Pattern OF_ADAPTERS = Pattern.compile(
            "(?i)dbt_(unique_key(_\\d+)?|change_type|snapshot_at|scd_id|updated_at|valid_from|valid_to)|is_current_record"
                    + "|_fivetran_(start|end|active)|_dlt_valid_(from|to)");
    private static final Pattern OF_LOADERS =
            Pattern.compile("(?i)_(fivetran|airbyte|ab_cdc|sdc|dlt|hoodie|peerdb)_.+|__hevo_.+");

    private BookkeepingColumns() {}

    static boolean includes(String name) {
        return OF_ADAPTERS.matcher(name).matches() || describesLoad(name);
    }

    /** Whether a loader added it to the source. Its mark for a deleted row does not count: that is a fact about the entity. */
    public static boolean describesLoad(String name) {
        return OF_LOADERS.matcher(name).matches()
                && !OF_ADAPTERS.matcher(name).matches()
                && !name.matches("(?i).*_deleted(_at)?");
    }
}
