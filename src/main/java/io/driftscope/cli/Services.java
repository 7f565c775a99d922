package io.driftscope.cli;

import io.driftscope.catalog.TableLocator;
import io.driftscope.demo.DemoLake;
import io.driftscope.diff.TableSession;
import io.driftscope.workspace.Destination;
import java.util.Optional;

/** What the commands work with. */
public record Services(TableLocator tables, TableSession.Factory sessions, DemoLake demo, Window window) {
    /** Shows the window, and returns when it is closed. */
    public interface Window {
        void show(Optional<Destination> destination);
    }
}
