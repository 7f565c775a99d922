package io.driftscope.storage;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Completes a catalog's properties for Iceberg's AWS clients: who signs, which proxy, and how long to wait. */
public final class AwsSetup {
    static final String PROFILE = "client.profile-name";
    static final String ROLE = "client.assume-role.arn";
    static final String REGION = "client.region";
    private static final String PROVIDER = "client.credentials-provider";

    private static final long IDLE_MILLIS = 60_000;

    private AwsSetup() {}

    static Optional<String> s3Endpoint(Map<String, String> properties, Network network) {
        return Optional.ofNullable(properties.get("s3.endpoint"))
                .or(() -> network.variable("AWS_ENDPOINT_URL_S3"))
                .or(() -> network.variable("AWS_ENDPOINT_URL"));
    }

    static Map<String, String> forS3(Map<String, String> given, Network network) {
        Optional<String> endpoint = s3Endpoint(given, network);
        Map<String, String> properties = forService(CatalogTrust.applied(given), endpoint, network);
        if (endpoint.isPresent()) {
            properties.put("s3.endpoint", endpoint.get());
            properties.putIfAbsent("s3.path-style-access", "true");
            properties.putIfAbsent(REGION, network.variable("AWS_REGION").orElse("us-east-1"));
        } else {
            properties.putIfAbsent("s3.cross-region-access-enabled", "true");
        }
        if (given.containsKey(Network.CA_BUNDLE)) {
            properties.putIfAbsent("s3.client-factory-impl", TrustingAwsClients.class.getName());
        }
        properties.putIfAbsent("s3.retry.num-retries", "3");
        properties.putIfAbsent("s3.retry.min-wait-ms", "200");
        // This needs a client that is not shipped, and changes only how bytes are fetched.
        properties.remove("s3.analytics-accelerator.enabled");
        return properties;
    }

    /** Says who signs requests, and in which region. */
    public static Map<String, String> withIdentity(Map<String, String> given, Network network) {
        Map<String, String> properties = new HashMap<>(given);

        if (given.containsKey(ROLE)) {
            // The identity below assumes the role for every client, and starts from a profile or keys as well.
            properties.remove("client.factory");
        }
        Optional<String> profileRegion =
                Optional.ofNullable(given.get(PROFILE)).flatMap(name -> AwsIdentity.regionOf(name));
        Optional.ofNullable(given.get("client.assume-role.region"))
                .or(() -> Optional.ofNullable(given.get("rest.signing-region")))
                .or(() -> profileRegion)
                .or(() -> network.variable("AWS_DEFAULT_REGION")
                        .filter(region -> network.variable("AWS_REGION").isEmpty()))
                .ifPresent(region -> properties.putIfAbsent(REGION, region));
        if (!given.containsKey(PROVIDER)
                && Stream.of(PROFILE, ROLE, "client.access-key-id").anyMatch(given::containsKey)) {
            Map.copyOf(properties).forEach((key, value) -> {
                if (key.startsWith("client.") || key.equals(Network.CA_BUNDLE)) {
                    properties.put(PROVIDER + "." + key, value);
                }
            });
            properties.put(PROVIDER, AwsIdentity.class.getName());
        }
        if (given.containsKey("client.access-key-id") != given.containsKey("client.secret-access-key")) {
            throw new RemoteException(
                    NetworkFailure.SIGN_IN,
                    "An access key needs both client.access-key-id and client.secret-access-key.",
                    "Set both, or neither.");
        }
        return properties;
    }

    /** The endpoint is absent where it is Amazon's own. */
    public static Map<String, String> forService(
            Map<String, String> given, Optional<String> endpoint, Network network) {
        Map<String, String> properties = withIdentity(given, network);
        properties.remove("http-client.type");
        String millis = Long.toString(network.timeout().toMillis());
        properties.putIfAbsent("http-client.apache.connection-timeout-ms", millis);
        properties.putIfAbsent("http-client.apache.socket-timeout-ms", millis);
        // Iceberg shares an HTTP client among equal settings, and an older client trusts no authority added since.
        properties.putIfAbsent(
                "http-client.apache.connection-max-idle-time-ms",
                Long.toString(IDLE_MILLIS + network.authorities().generation()));
        // Left to itself, the SDK would read HTTP_PROXY for https addresses too.
        Optional<URI> proxy = network.proxyFor(endpoint.orElse("https://s3.amazonaws.com"));
        proxy.ifPresent(found -> properties.putIfAbsent(
                "http-client.proxy-endpoint", "http://" + found.getHost() + ":" + found.getPort()));
        properties.putIfAbsent("http-client.proxy-use-environment-variable-values", "false");
        properties.putIfAbsent("http-client.proxy-use-system-property-values", String.valueOf(proxy.isPresent()));
        return properties;
    }
}
