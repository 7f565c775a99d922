package io.driftscope.ui.state;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.catalog.TableLocator;
import io.driftscope.compute.TableSession;
import io.driftscope.demo.DemoLake;
import io.driftscope.file.Folders;
import io.driftscope.file.OutputGate;
import io.driftscope.secrets.Secrets;
import io.driftscope.settings.SettingsStore;
import io.driftscope.store.Catalogs;
import io.driftscope.store.UiStateStore;
import java.time.Clock;

/** The parts below the window that it calls on. */
public record Backend(
        TableLocator tables,
        Catalogs catalogs,
        TableSession.Factory sessions,
        DemoLake demo,
        Folders folders,
        UiStateStore states,
        SettingsStore settings,
        Secrets secrets,
        Clock clock) {
    /** Reads the settings file. */
    public AnalysisService sources() {
        return AnalysisService.of(tables, sessions, settings.load(), clock.instant(), folders.scratch(), outputs());
    }

    public OutputGate outputs() {
        return new OutputGate(() -> folders, catalogs.openedTables());
    }
}
