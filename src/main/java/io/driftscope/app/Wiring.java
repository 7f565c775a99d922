package io.driftscope.app;

import io.driftscope.catalog.TableLocator;
import io.driftscope.cli.ConsolePrompt;
import io.driftscope.compute.TableSession;
import io.driftscope.demo.DemoLake;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.duckdb.Scratch;
import io.driftscope.file.Folders;
import io.driftscope.secrets.Secrets;
import io.driftscope.secrets.SystemKeychain;
import io.driftscope.services.Services;
import io.driftscope.settings.DownloadSettings;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.SettingsStore;
import io.driftscope.storage.Downloads;
import io.driftscope.store.Catalogs;
import java.time.Clock;
import java.util.function.Supplier;

/** The one place where Driftscope's parts are put together. */
public final class Wiring {
    private final Supplier<Folders> folders;
    private final Clock clock;
    private final Secrets secrets;
    private final SettingsStore settings;
    private final Catalogs catalogs;

    /** The folders are asked for only when a command needs them. */
    public Wiring(Supplier<Folders> folders, Clock clock) {
        this(folders, clock, new Secrets(System.getenv(), new SystemKeychain(), new ConsolePrompt()));
    }

    public Wiring(Supplier<Folders> folders, Clock clock, Secrets secrets) {
        this.secrets = secrets;
        this.settings = new SettingsStore(folders);
        this.folders = folders;
        this.clock = clock;
        this.catalogs = new Catalogs(
                settings,
                () -> services().states().load(),
                secrets,
                new Downloads(() -> folders.get().downloads(), () -> DownloadSettings.limits(settings.load())));
        catalogs.include(() -> EngineSettings.sources(settings.load(), secrets));
    }

    public Services services() {
        return new Services(tables(), catalogs, sessions(), new DemoLake(clock), settings, secrets, folders, clock);
    }

    public TableLocator tables() {
        return catalogs.locator();
    }

    public TableSession.Factory sessions() {
        return table -> new TableSession(
                        table,
                        new Sandbox(
                                Scratch.under(folders.get().scratch()),
                                table.storage().localFolder()),
                        clock)
                .on(table.catalog().flatMap(name -> EngineSettings.remoteOf(settings.load(), secrets, table)));
    }
}
