package io.driftscope.catalog.client;

import io.driftscope.catalog.TableSource.Entry;
import io.driftscope.catalog.TableSource.Kind;
import io.driftscope.storage.AwsSetup;
import io.driftscope.storage.Network;
import io.driftscope.storage.TrustingAwsClients;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.aws.AwsClientFactories;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Table;

/** AWS Glue, through the client that Iceberg sets up. Iceberg's own catalog class would hide views and other tables. */
public record GlueClient(
        software.amazon.awssdk.services.glue.GlueClient glue,
        @Nullable String catalogId) implements CatalogClient {
    public static CatalogClient connect(Map<String, String> properties, Network network) {
        Map<String, String> complete =
                AwsSetup.forService(properties, Optional.ofNullable(properties.get("glue.endpoint")), network);
        return new GlueClient(
                complete.containsKey(Network.CA_BUNDLE)
                        ? TrustingAwsClients.glue(complete)
                        : AwsClientFactories.from(complete).glue(),
                properties.get("glue.id"));
    }

    @Override
    public List<Entry> list(List<String> namespace) {
        if (namespace.isEmpty()) {
            return glue.getDatabasesPaginator(request -> request.catalogId(catalogId)).stream()
                    .flatMap(page -> page.databaseList().stream())
                    .map(database -> new Entry(database.name(), Kind.NAMESPACE))
                    .toList();
        }
        return glue.getTablesPaginator(request -> request.catalogId(catalogId).databaseName(namespace.get(0))).stream()
                .flatMap(page -> page.tableList().stream())
                .map(table -> new Entry(table.name(), kindOf(table)))
                .toList();
    }

    @Override
    public Optional<Pointer> find(List<String> namespace, String name) {
        try {
            return Optional.of(namespace)
                    .filter(levels -> levels.size() == 1)
                    .map(levels -> glue.getTable(request -> request.catalogId(catalogId)
                                    .databaseName(levels.get(0))
                                    .name(name))
                            .table())
                    .filter(table -> kindOf(table) == Kind.TABLE)
                    .map(table -> table.parameters().get("metadata_location"))
                    .map(Pointer::to);
        } catch (EntityNotFoundException absent) {
            return Optional.empty();
        }
    }

    private static Kind kindOf(Table table) {
        return CatalogClient.kindOf(table.tableType(), table.parameters());
    }

    @Override
    public void close() {
        glue.close();
    }
}
