package io.driftscope.storage;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.iceberg.rest.auth.TLSConfigurer;

/** Makes Iceberg's REST client trust one catalog's {@code ssl.cabundle}. Iceberg creates it by name. */
public final class CatalogTrust implements TLSConfigurer {
    private String pem = "";

    /** The properties, naming this class if they have a bundle. */
    public static Map<String, String> applied(Map<String, String> given) {
        Map<String, String> properties = new HashMap<>(given);
        if (given.containsKey(Network.CA_BUNDLE)) {
            properties.putIfAbsent("rest.client.tls.configurer-impl", CatalogTrust.class.getName());
        }
        return properties;
    }

    @Override
    public void initialize(Map<String, String> properties) {
        pem = properties.getOrDefault(Network.CA_BUNDLE, "");
    }

    @Override
    public SSLContext sslContext() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, CertificateAuthorities.trustingAlso(Path.of(pem)), null);
            return context;
        } catch (GeneralSecurityException unsupported) {
            throw new IllegalStateException(unsupported);
        }
    }
}
