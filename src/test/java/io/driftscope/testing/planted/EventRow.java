package io.driftscope.testing.planted;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A generated row, with a value for every {@link EventField} whether or not its table has the column.
 *
 * @param load the index of the load that was due to bring it
 * @param copy tells a duplicate from its original, which the table cannot
 */
// Ordinals only index arrays and vary the seeds.
@SuppressWarnings("EnumOrdinal")
public record EventRow(int load, int copy, List<@Nullable Object> values) {
    public @Nullable Object get(EventField field) {
        return values.get(field.ordinal());
    }

    public long id() {
        return (Long) requireNonNull(get(EventField.ID));
    }

    public LocalDate day() {
        return (LocalDate) requireNonNull(get(EventField.DAY));
    }

    public OffsetDateTime time() {
        return (OffsetDateTime) requireNonNull(get(EventField.TIME));
    }

    /** Zero where it is NULL. */
    public BigDecimal amount() {
        return get(EventField.AMOUNT) instanceof BigDecimal amount ? amount : BigDecimal.ZERO;
    }

    public static BigDecimal amountOf(List<EventRow> rows) {
        return rows.stream().map(EventRow::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    EventRow with(EventField field, @Nullable Object value) {
        List<@Nullable Object> changed = new ArrayList<>(values);
        changed.set(field.ordinal(), value);
        return new EventRow(load, copy, changed);
    }

    EventRow at(OffsetDateTime time) {
        return with(EventField.TIME, time).with(EventField.DAY, time.toLocalDate());
    }

    EventRow times(double factor) {
        return get(EventField.AMOUNT) == null
                ? this
                : with(
                        EventField.AMOUNT,
                        amount().multiply(BigDecimal.valueOf(factor)).setScale(2, RoundingMode.HALF_UP));
    }

    EventRow duplicate() {
        return new EventRow(load, copy + 1, values);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof EventRow row && load == row.load && copy == row.copy && values.equals(row.values));
    }

    /** Hashing every value would take most of the time that it takes to write a table. */
    @Override
    public int hashCode() {
        return Long.hashCode(id());
    }
}
