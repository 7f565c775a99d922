package io.driftscope.storage;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Map;
import javax.net.ssl.TrustManager;
import org.apache.iceberg.aws.AwsClientProperties;
import org.apache.iceberg.aws.AwsProperties;
import org.apache.iceberg.aws.s3.S3FileIOAwsClientFactory;
import org.apache.iceberg.aws.s3.S3FileIOProperties;
import org.apache.iceberg.common.DynClasses;
import org.apache.iceberg.common.DynMethods;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.TlsTrustManagersProvider;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * The AWS clients of a catalog that has an {@code ssl.cabundle}. Iceberg's own share their HTTP clients across the
 * process, and cannot be told whom to trust. Iceberg creates this class by name.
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
        Class<?> builderType =
                DynClasses.builder().impl(APACHE_CLIENT + "$Builder").build();
        SdkHttpClient.Builder<?> builder =
                DynMethods.builder("builder").impl(APACHE_CLIENT).buildStatic().invoke();
        Object settings = DynMethods.builder("create")
                .hiddenImpl(ICEBERG_SETTINGS, Map.class)
                .buildStatic()
                .invoke(properties);
        DynMethods.builder("configureApacheHttpClientBuilder")
                .hiddenImpl(ICEBERG_SETTINGS, builderType)
                .build(settings)
                .invoke(builder);
        TrustManager[] trust =
                CertificateAuthorities.trustingAlso(Path.of(requireNonNull(properties.get(Network.CA_BUNDLE))));
        DynMethods.builder("tlsTrustManagersProvider")
                .impl(builderType, TlsTrustManagersProvider.class)
                .build(builder)
                .invoke((TlsTrustManagersProvider) () -> trust);
        return builder;
    }
}
