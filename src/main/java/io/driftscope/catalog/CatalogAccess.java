package io.driftscope.catalog;

import io.driftscope.catalog.metadata.MetadataFile;
import io.driftscope.catalog.metadata.MetadataFolder;
import io.driftscope.secrets.Secrets;
import io.driftscope.storage.Downloads;
import io.driftscope.storage.Network;
import io.driftscope.storage.NetworkFailure;
import io.driftscope.storage.ObjectStore;
import io.driftscope.storage.RemoteCalls;
import io.driftscope.storage.RemoteException;
import io.driftscope.storage.RemoteFiles;
import io.driftscope.storage.StoreClients;
import io.driftscope.table.DottedName;
import io.driftscope.table.OpenTable;
import io.driftscope.table.TableOrigin;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** The settings, secrets and network access needed to reach one catalog and its files. */
record CatalogAccess(CatalogConfig config, Secrets secrets, Network network, Downloads downloads) {
    /** This may ask the user for a secret, so it comes before any deadline starts. */
    Map<String, String> properties() {
        Map<String, String> properties;
        try {
            properties = config.anchored(secrets.resolve(config.owner(), config.properties()));
        } catch (UserException missing) {
            throw new MissingSecretException(missing);
        }
        network.trust(properties);
        return properties;
    }

    ObjectStore store(StoreClients clients, Optional<Supplier<StoreClients>> renewal) {
        return new ObjectStore(clients, renewal, secrets::redact);
    }

    /**
     * Runs a call within a deadline, turns a failure into a user-facing error, and tells {@link Secrets} whether the
     * credentials worked.
     */
    <T> T call(String action, int timeouts, Progress progress, Callable<T> call) {
        return call(action, timeouts, false, progress, call);
    }

    /** With {@code tokenMayBeWorn}, a refusal may only mean an expired token, so the secrets are kept. */
    <T> T call(String action, int timeouts, boolean tokenMayBeWorn, Progress progress, Callable<T> call) {
        try {
            T result = RemoteCalls.atMost(
                    config.timeout().multipliedBy(timeouts), "The " + config.owner(), progress, () -> {
                        try {
                            return call.call();
                        } catch (Exception | LinkageError failure) {
                            throw RemoteException.explain(action, failure, secrets::redact);
                        }
                    });
            secrets.accepted(config.owner());
            return result;
        } catch (RemoteException failure) {
            if (failure.fault() == NetworkFailure.SIGN_IN && !tokenMayBeWorn) {
                secrets.refused(config.owner());
            }
            throw failure;
        }
    }

    /** A table in an object store, which was found at {@code origin.location()}. */
    OpenTable remoteTable(String name, MetadataFolder.Choice choice, TableOrigin origin, ObjectStore store) {
        MetadataFile file = choice.current();
        String label = origin.names().isEmpty() ? origin.location() : DottedName.format(origin.names());
        RemoteFiles files = new RemoteFiles(
                label, file.metadata().uuid() + " " + origin.location().replaceFirst("^\\w+:", ""), store, downloads);
        return new OpenTable(
                name,
                file.location(),
                choice.rival(),
                file.metadata(),
                file.nestedDefaults(),
                new RemoteStorage(files, origin.location(), file.metadata().location()),
                origin);
    }

    /** Nothing was tried, because a variable is not set or a secret was not entered. */
    static final class MissingSecretException extends UserException {
        MissingSecretException(UserException cause) {
            super(cause.problem(), cause.advice(), new RemoteException(NetworkFailure.SIGN_IN, cause.problem(), ""));
        }
    }
}
