package io.driftscope.testing.planted;

import java.util.List;

/** The columns of a generated table, in order. Each has a plain name, and one that needs quoting in SQL. */
public enum EventField {
    ID("event_id", "Event ID"),
    DAY("event_date", "event date"),
    TIME("event_time", "Event Time"),
    CUSTOMER("customer_id", "customer-id"),
    CHANNEL("channel", "group"),
    PROVIDER("provider", "seller's \"name\""),
    STATUS("status", "Status"),
    QUANTITY("quantity", "order"),
    AMOUNT("amount", "net amount (€)"),
    /** This and the next are the fields of a struct. */
    COUNTRY("country", "from"),
    CARRIER("carrier", "sent by");

    static final List<EventField> NESTED = List.of(COUNTRY, CARRIER);

    private final String plain;
    private final String awkward;

    EventField(String plain, String awkward) {
        this.plain = plain;
        this.awkward = awkward;
    }

    String name(boolean isAwkward) {
        return isAwkward ? awkward : plain;
    }
}
