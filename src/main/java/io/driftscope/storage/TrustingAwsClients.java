package io.driftscope.storage;

import static java.util.Objects.requireNonNull;

import io.driftscope.task.UserException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Map;
import javax.net.ssl.TrustManager;
import org.apache.iceberg.aws.AwsClientProperties;
import org.apache.iceberg.aws.AwsProperties;
import org.apache.iceberg.aws.s3.S3FileIOAwsClientFactory;
import org.apache.iceberg.aws.s3.S3FileIOProperties;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.TlsTrustManagersProvider;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * The AWS clients of a catalog that has an {@code ssl.cabundle}. Iceberg's default clients share their HTTP clients
 * across the process, and take no trust store. Iceberg creates this class by name.
 */
public final class TrustingAwsClients implements S3FileIOAwsClientFactory {
    private static final String APACHE_CLIENT = "software.amazon.awssdk.http.apache5.Apache5HttpClient";
    private static final String ICEBERG_SETTINGS = "org.apache.iceberg.aws.ApacheHttpClientConfigurations";

    private Map<String, String> properties = Map.of();

    @Override
    public void initialize(Map<String, String> given) {
        properties = given;
    }

    @Override
    public S3Client s3() {
        AwsClientProperties client = new AwsClientProperties(properties);
        S3FileIOProperties s3 = new S3FileIOProperties(properties);
        return S3Client.builder()
                .httpClientBuilder(http(properties))
                .applyMutation(client::applyClientRegionConfiguration)
                .applyMutation(client::applyLegacyMd5Plugin)
                .applyMutation(s3::applyEndpointConfigurations)
                .applyMutation(s3::applyServiceConfigurations)
                .applyMutation(builder -> s3.applyCredentialConfigurations(client, builder))
                .applyMutation(s3::applySignerConfiguration)
                .applyMutation(s3::applyS3AccessGrantsConfigurations)
                .applyMutation(s3::applyUserAgentConfigurations)
                .applyMutation(s3::applyRetryConfigurations)
                .build();
    }

    @Override
    public S3AsyncClient s3Async() {
        throw new UnsupportedOperationException("No asynchronous HTTP client is shipped");
    }

    public static GlueClient glue(Map<String, String> properties) {
        AwsClientProperties client = new AwsClientProperties(properties);
        return GlueClient.builder()
                .httpClientBuilder(http(properties))
                .applyMutation(client::applyClientRegionConfiguration)
                .applyMutation(new AwsProperties(properties)::applyGlueEndpointConfigurations)
                .applyMutation(client::applyClientCredentialConfigurations)
                .applyMutation(client::applyRetryConfigurations)
                .build();
    }

    /** With the {@code http-client.*} properties applied as Iceberg applies them, which it offers no public way to do. */
    static SdkHttpClient.Builder<?> http(Map<String, String> properties) {
        TrustManager[] trust =
                CertificateAuthorities.trustingAlso(Path.of(requireNonNull(properties.get(Network.CA_BUNDLE))));
        try {
            Class<?> builderType = Class.forName(APACHE_CLIENT + "$Builder");
            Object builder = Class.forName(APACHE_CLIENT).getMethod("builder").invoke(null);
            Class<?> settings = Class.forName(ICEBERG_SETTINGS);
            Method create = settings.getDeclaredMethod("create", Map.class);
            Method configure = settings.getDeclaredMethod("configureApacheHttpClientBuilder", builderType);
            create.setAccessible(true);
            configure.setAccessible(true);
            configure.invoke(create.invoke(null, properties), builder);
            builderType
                    .getMethod("tlsTrustManagersProvider", TlsTrustManagersProvider.class)
                    .invoke(builder, (TlsTrustManagersProvider) () -> trust);
            return (SdkHttpClient.Builder<?>) builder;
        } catch (ReflectiveOperationException failure) {
            throw UserException.wrap("Cannot set up the AWS client", "", failure);
        }
    }
}
