package io.driftscope.catalog.metadata;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of a metadata file, and the place in the table's history that it claims. */
record MetadataFileName(String text, Numbering numbering, BigInteger number, int minor) {
    /** Numbers of different kinds say nothing about which file is newer. */
    enum Numbering {
        /** As in {@code v12} and {@code 00012-uuid}. */
        COUNTER,
        /** As in Snowflake's {@code v1760000000000000000}. */
        CLOCK,
        /** A UUID alone, or any other name. */
        NONE
    }

    static final Comparator<MetadataFileName> BY_NUMBER =
            Comparator.comparing(MetadataFileName::number).thenComparingInt(MetadataFileName::minor);

    /** Matches any codec, so that a newest file that cannot be read is reported and not skipped. */
    private static final Pattern ENDING =
            Pattern.compile("\\.metadata\\.json(\\.(gz|gzip|zst|zstd|lz4|snappy|br|bz2|xz|deflate))?$");

    private static final Pattern NUMBER = Pattern.compile("^v?(\\d{1,40})(?:\\.(\\d{1,9}))?(?=[._-])");
    private static final Pattern UUID = Pattern.compile("^\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.");
    private static final BigInteger MIN_CLOCK = BigInteger.valueOf(1_000_000_000);

    static boolean matches(String name) {
        return name.contains(".metadata.json")
                && !name.startsWith(".")
                && ENDING.matcher(name).find();
    }

    static MetadataFileName of(String name) {
        Matcher found = NUMBER.matcher(name);
        if (!found.find() || UUID.matcher(name).find()) {
            return new MetadataFileName(name, Numbering.NONE, BigInteger.valueOf(-1), 0);
        }
        BigInteger number = new BigInteger(found.group(1));
        return new MetadataFileName(
                name,
                number.compareTo(MIN_CLOCK) < 0 ? Numbering.COUNTER : Numbering.CLOCK,
                number,
                found.group(2) == null ? 0 : Integer.parseInt(found.group(2)));
    }

    /** BigQuery leaves a {@code v0} that is not valid metadata. */
    boolean isStubBeside(MetadataFileName other) {
        return number.signum() == 0 && other.number.signum() > 0;
    }

    /** Whether the names alone say that this file is the older one. */
    boolean precedes(MetadataFileName other) {
        return numbering == other.numbering && BY_NUMBER.compare(this, other) < 0;
    }
}
