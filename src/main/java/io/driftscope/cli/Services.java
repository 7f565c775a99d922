package io.driftscope.cli;

import io.driftscope.catalog.TableLocator;
import io.driftscope.demo.DemoLake;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.Sources;
import io.driftscope.secrets.Secrets;
import io.driftscope.workspace.Catalogs;
import io.driftscope.workspace.Destination;
import io.driftscope.workspace.Folders;
import io.driftscope.workspace.OutputGate;
import io.driftscope.workspace.SettingsStore;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;

/** What the commands work with. */
public record Services(
        TableLocator tables,
        Catalogs catalogs,
        TableSession.Factory sessions,
        DemoLake demo,
        Window window,
        SettingsStore settings,
        Secrets secrets,
        Supplier<Folders> folders,
        Clock clock) {
    /** Shows the window, and returns when it is closed. */
    public interface Window {
        void show(Optional<Destination> destination);
    }

    /** Reads the settings file. */
    Sources sources() {
        return Sources.of(
                tables,
                sessions,
                settings.load(),
                clock.instant(),
                folders.get().scratch(),
                outputs());
    }

    OutputGate outputs() {
        return new OutputGate(folders, catalogs.openedTables());
    }
}
