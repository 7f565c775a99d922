package io.driftscope.cli;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.catalog.TableLocator;
import io.driftscope.compute.TableSession;
import io.driftscope.demo.DemoLake;
import io.driftscope.file.Folders;
import io.driftscope.file.OutputGate;
import io.driftscope.secrets.Secrets;
import io.driftscope.settings.SettingsStore;
import io.driftscope.store.Catalogs;
import io.driftscope.store.Destination;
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

    /** Reads the settings file and the clock, so a command calls it once. */
    public AnalysisService analysis() {
        return AnalysisService.of(
                tables,
                sessions,
                settings.load(),
                clock.instant(),
                folders.get().scratch(),
                outputs());
    }

    public OutputGate outputs() {
        return new OutputGate(folders, catalogs.openedTables());
    }
}
