package io.driftscope.cli.option;

import io.driftscope.engine.sql.Dialect;
import java.util.Iterator;
import java.util.stream.Stream;

/** The types of engine, for {@code ${COMPLETION-CANDIDATES}} in an option's help. */
public final class EngineTypeNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        return Stream.of(Dialect.values()).map(Dialect::id).iterator();
    }
}
