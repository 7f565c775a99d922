package io.driftscope.engine;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.engine.dialect.EngineTraits;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.TableName;
import io.driftscope.engine.sql.Target;
import io.driftscope.secrets.Secrets;
import io.driftscope.storage.CertificateAuthorities;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A remote engine. It connects at first use, hangs up when it has been idle for a while or the program ends, and is thread-safe. */
public final class Engine implements AutoCloseable {
    private static final long IDLE_MINUTES = 10;
    private static final long MAX_STOP_MILLIS = 2_000;

    private interface Call<T> {
        T on(Link link) throws SQLException;
    }

    private final EngineProfile profile;
    private final Secrets secrets;
    private final Thread closeOnExit = new Thread(this::closeOnceStopped);
    private final DescribedTables described = new DescribedTables(this);
    private final CertificateAuthorities authorities = new CertificateAuthorities();
    private @Nullable Link link;
    private int running;
    private long calls;

    public Engine(EngineProfile profile, Secrets secrets) {
        this.profile = profile;
        this.secrets = secrets;
    }

    public EngineProfile profile() {
        return profile;
    }

    public Dialect dialect() {
        return profile.dialect();
    }

    /** Runs one of our queries. Cancelling the progress, or ending the program, stops it on the engine. */
    public Rows query(String sql, Progress progress) {
        progress.report("Running on " + profile.label(), Progress.UNKNOWN);
        return call(open -> open.run(sql, progress), progress);
    }

    /** The same for a large result. The reader is called on another thread, and may be for a moment after a cancellation. */
    public void stream(String sql, Progress progress, Consumer<List<@Nullable String>> reader) {
        progress.report("Running on " + profile.label(), Progress.UNKNOWN);
        call(open -> open.stream(sql, progress, reader), progress);
    }

    /** Also checks that the engine is reachable and accepts the login. */
    public Optional<String> version(Progress progress) {
        progress.report("Connecting to " + profile.label(), Progress.UNKNOWN);
        return call(open -> open.version(progress), progress);
    }

    /** Refuses a table that the engine's release is too old for, which Trino would retry for minutes before it fails. */
    public void requireFormat(OpenTable table, Progress progress) {
        EngineTraits traits = profile.traits();
        if (traits.releaseQuery().isPresent() && profile.formatLimit(table).isPresent()) {
            version(progress)
                    .flatMap(EngineProfile::releaseNumber)
                    .flatMap(release -> traits.formatLimit(table.metadata().formatVersion(), Optional.of(release)))
                    .ifPresent(limit -> {
                        throw new UserException(
                                profile.label() + " cannot read " + table.name() + ". " + limit, "Use another engine.");
                    });
        }
    }

    /** Where letter case matters, the target that asks the engine how it spells each table and its columns. */
    public Target spelling(Target target, Progress progress) {
        return target.sql().supports(SqlFeature.CASE_INSENSITIVE_NAMES)
                ? target
                : target.naming(table -> described.find(target.nameOf(table), progress));
    }

    /** The snapshot that the engine reads when a query names none. Empty if the table has none. */
    public Optional<String> currentSnapshot(TableName table, Progress progress) {
        return query(profile.traits().queriesAbout(table).currentSnapshot(), progress)
                .single();
    }

    /** On a thread of its own, as a connection that hangs cannot be interrupted. */
    private <T> T call(Call<T> call, Progress progress) {
        FutureTask<T> task = new FutureTask<>(() -> {
            Link open = acquire();
            try {
                progress.stopIfCancelled();
                return call.on(open);
            } finally {
                release();
            }
        });
        Thread worker = new Thread(task, "engine " + profile.name());
        worker.setDaemon(true);
        Thread onExit = new Thread(() -> stop(progress, worker));
        Progress.Registration registration = progress.onCancel(() -> task.cancel(false));
        Runtime.getRuntime().addShutdownHook(onExit);
        try {
            progress.stopIfCancelled();
            worker.start();
            T result = task.get();
            secrets.accepted(profile.owner());
            return result;
        } catch (InterruptedException interrupted) {
            progress.cancel();
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failure) {
            progress.stopIfCancelled();
            throw worded(requireNonNullElse(failure.getCause(), failure));
        } finally {
            registration.end();
            removeHook(onExit);
        }
    }

    private static void removeHook(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running.
        }
    }

    private static void stop(Progress progress, Thread worker) {
        progress.cancel();
        awaitBriefly(worker);
    }

    private static void awaitBriefly(Thread worker) {
        try {
            worker.join(MAX_STOP_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private UserException worded(Throwable failure) {
        EngineFailures.Kind kind = EngineFailures.kindOf(failure);
        if (kind == EngineFailures.Kind.LOGIN) {
            secrets.refused(profile.owner());
        }
        if (kind == EngineFailures.Kind.LOGIN
                || kind == EngineFailures.Kind.SESSION
                || kind == EngineFailures.Kind.UNREACHABLE) {
            close();
        }
        return new EngineException(secrets.redact(EngineFailures.word(profile, kind, failure)), kind);
    }

    private synchronized Link acquire() throws SQLException {
        if (link == null) {
            link = connect();
            Runtime.getRuntime().addShutdownHook(closeOnExit);
        }
        running++;
        return link;
    }

    private Link connect() throws SQLException {
        if (!profile.canConnect()) {
            throw new UserException(
                    "There is no connection to " + profile.label() + ".",
                    "Add one with \"driftscope engine add\", or run the SQL yourself and give its result.");
        }
        EngineProfile resolved = new EngineProfile(
                        profile.name(), dialect(), secrets.resolve(profile.owner(), profile.properties()))
                .checked();
        if (!resolved.canConnect()) {
            throw new UserException(
                    "The url of " + profile.name() + " is empty.", "Set the environment variable that it names.");
        }
        authorities.addFrom(secrets.environment());
        return profile.traits().connect(resolved);
    }

    private synchronized void release() {
        running--;
        notifyAll();
        long call = ++calls;
        CompletableFuture.delayedExecutor(IDLE_MINUTES, TimeUnit.MINUTES).execute(() -> closeIfIdleSince(call));
    }

    private synchronized void closeIfIdleSince(long call) {
        if (running == 0 && calls == call) {
            close();
        }
    }

    /** A query that the exit has cancelled still needs the connection to tell the engine so. */
    private synchronized void closeOnceStopped() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MAX_STOP_MILLIS);
        try {
            while (running > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        close();
    }

    /** Hangs up, and waits only a moment for the engine to answer. The next query connects again. */
    @Override
    public synchronized void close() {
        if (link != null) {
            removeHook(closeOnExit);
            // Snowflake's driver tries for minutes to log out of a server that it cannot reach.
            Thread closing = new Thread(link::close, "closing " + profile.name());
            closing.setDaemon(true);
            closing.start();
            awaitBriefly(closing);
            described.forget();
            link = null;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Engine that && profile.equals(that.profile);
    }

    @Override
    public int hashCode() {
        return profile.hashCode();
    }
}
