package io.driftscope.testing.planted;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * What kind of table is generated. With the seed, it decides every row.
 *
 * @param young whether its first commit is a backfill of most of its days, which leaves few runs to judge by
 * @param closedOnSundays whether there is neither a row nor a run for that day
 */
// Ordinals only index arrays and vary the seeds.
@SuppressWarnings("EnumOrdinal")
public record TableDesign(
        long seed,
        Writer writer,
        boolean keyed,
        boolean timed,
        boolean partitioned,
        boolean awkwardNames,
        boolean young,
        boolean closedOnSundays) {
    /** How the rows are committed. All but the last run once a night. */
    public enum Writer {
        APPEND,
        COPY_ON_WRITE,
        POSITION_DELETES,
        EQUALITY_DELETES,
        REBUILD,
        STREAM;

        boolean corrects() {
            return this != APPEND && this != STREAM;
        }
    }

    /** The first design that the seed draws among those that pass a test. */
    public static TableDesign draw(long seed, Predicate<TableDesign> wanted) {
        Random random = randomOf(seed, "design");
        return Stream.generate(() -> next(seed, random))
                .filter(wanted)
                .findFirst()
                .orElseThrow();
    }

    private static TableDesign next(long seed, Random random) {
        // A stream takes several times as long to write, so it is drawn less often.
        Writer writer = random.nextInt(12) == 0 ? Writer.STREAM : Writer.values()[random.nextInt(5)];
        boolean nightly = writer != Writer.STREAM;
        boolean timed = !nightly || random.nextInt(6) > 0;
        boolean mayPartition =
                writer == Writer.APPEND || writer == Writer.COPY_ON_WRITE || writer == Writer.POSITION_DELETES;
        return new TableDesign(
                seed,
                writer,
                writer == Writer.EQUALITY_DELETES || random.nextInt(4) > 0,
                timed,
                timed && mayPartition && random.nextInt(3) == 0,
                random.nextInt(3) == 0,
                nightly && timed && random.nextInt(6) == 0,
                nightly && random.nextInt(5) == 0);
    }

    /** Each purpose has its own numbers, so that a fault changes no row but its own. */
    Random random(String purpose) {
        return randomOf(seed, purpose);
    }

    /** Neighbouring seeds would give {@link Random} nearly the same first numbers. */
    private static Random randomOf(long seed, String purpose) {
        return new Random(new SplittableRandom(31 * seed + purpose.hashCode()).nextLong());
    }

    public List<EventField> fields() {
        return Stream.of(EventField.values())
                .filter(field -> keyed || field != EventField.ID)
                .filter(field -> timed || (field != EventField.DAY && field != EventField.TIME))
                .toList();
    }

    /** With a dot after the struct's name, as findings give it. */
    public String nameOf(EventField field) {
        return (EventField.NESTED.contains(field) ? struct() + "." : "") + field.name(awkwardNames);
    }

    /** Of a column outside the struct. */
    public String sqlOf(EventField field) {
        return '"' + nameOf(field).replace("\"", "\"\"") + '"';
    }

    private String struct() {
        return awkwardNames ? "Ship To" : "shipping";
    }

    Schema schema() {
        List<Types.NestedField> columns = new ArrayList<>();
        List<Types.NestedField> nested = new ArrayList<>();
        for (EventField field : fields()) {
            (EventField.NESTED.contains(field) ? nested : columns)
                    .add(Types.NestedField.optional(field.ordinal() + 1, field.name(awkwardNames), typeOf(field)));
        }
        columns.add(Types.NestedField.optional(EventField.values().length + 1, struct(), Types.StructType.of(nested)));
        return new Schema(columns);
    }

    private static Type typeOf(EventField field) {
        return switch (field) {
            case ID, CUSTOMER -> Types.LongType.get();
            case DAY -> Types.DateType.get();
            case TIME -> Types.TimestampType.withZone();
            case QUANTITY -> Types.IntegerType.get();
            case AMOUNT -> Types.DecimalType.of(14, 2);
            case CHANNEL, PROVIDER, STATUS, COUNTRY, CARRIER -> Types.StringType.get();
        };
    }
}
