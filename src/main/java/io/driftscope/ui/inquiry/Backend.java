package io.driftscope.ui.inquiry;

import io.driftscope.catalog.TableLocator;
import io.driftscope.demo.DemoLake;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.Sources;
import io.driftscope.secrets.Secrets;
import io.driftscope.workspace.Catalogs;
import io.driftscope.workspace.Folders;
import io.driftscope.workspace.OutputGate;
import io.driftscope.workspace.SettingsStore;
import io.driftscope.workspace.StateStore;
import java.time.Clock;

/** The parts below the window that it calls on. */
public record Backend(
        TableLocator tables,
        Catalogs catalogs,
        TableSession.Factory sessions,
        DemoLake demo,
        Folders folders,
        StateStore states,
        SettingsStore settings,
        Secrets secrets,
        Clock clock) {
    /** Reads the settings file. */
    public Sources sources() {
        return Sources.of(tables, sessions, settings.load(), clock.instant(), folders.scratch(), outputs());
    }

    public OutputGate outputs() {
        return new OutputGate(() -> folders, catalogs.openedTables());
    }
}
