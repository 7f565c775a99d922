package io.driftscope.storage;

import io.driftscope.task.UserException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.StorageCredential;

/** Iceberg's {@code FileIO} for each kind of store, under one set of credentials. Each is loaded at its first use. */
public final class StoreClients implements AutoCloseable {
    private static final String S3 = "org.apache.iceberg.aws.s3.S3FileIO";
    private static final String GCS = "org.apache.iceberg.gcp.gcs.GCSFileIO";
    private static final String ADLS = "org.apache.iceberg.azure.adlsv2.ADLSFileIO";
    private static final Map<String, String> BY_SCHEME = Map.of(
            "s3", S3, "s3a", S3, "s3n", S3, "gs", GCS, "gcs", GCS, "abfs", ADLS, "abfss", ADLS, "wasb", ADLS, "wasbs",
            ADLS);

    private final Map<String, String> properties;
    private final List<StorageCredential> credentials;
    private final Network network;
    private final Map<String, FileIO> clients = new HashMap<>();

    public StoreClients(Map<String, String> properties, List<StorageCredential> credentials, Network network) {
        this.properties = properties;
        this.credentials = credentials;
        this.network = network;
    }

    public static boolean supports(String location) {
        return BY_SCHEME.containsKey(scheme(location));
    }

    static boolean isS3(String location) {
        return S3.equals(BY_SCHEME.get(scheme(location)));
    }

    private static String scheme(String location) {
        return location.substring(0, Math.max(0, location.indexOf(':'))).toLowerCase(Locale.ROOT);
    }

    String endpoint() {
        return AwsSetup.s3Endpoint(properties, network).orElse("") + " "
                + properties.getOrDefault("gcs.service.host", "");
    }

    synchronized FileIO forLocation(String location) {
        String client = BY_SCHEME.get(scheme(location));
        if (client == null) {
            throw new UserException(
                    "Cannot read from " + scheme(location) + ":// locations.",
                    "Driftscope reads local files, S3 (s3, s3a, s3n), GCS (gs) and ADLS (abfs, abfss, wasb, wasbs).");
        }
        return clients.computeIfAbsent(client, name -> {
            network.trust(properties);
            return CatalogUtil.loadFileIO(
                    name,
                    name.equals(S3) ? AwsSetup.forS3(properties, network) : CatalogTrust.applied(properties),
                    null,
                    credentials);
        });
    }

    @Override
    public synchronized void close() {
        clients.values().forEach(FileIO::close);
        clients.clear();
    }
}
