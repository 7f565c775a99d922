package io.driftscope.table;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Where a table was found, and whether newer metadata has been seen there since.
 *
 * @param reference what opens the table again
 * @param names the catalog, the namespaces and the table; empty if no catalog holds it
 * @param location its folder on this machine, or else its URI
 */
public record TableOrigin(String reference, List<String> names, String location, AtomicBoolean movedOn) {
    public static TableOrigin of(String reference, List<String> names, String location) {
        return new TableOrigin(reference, names, location, new AtomicBoolean());
    }
}
