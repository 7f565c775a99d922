package io.driftscope.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ServerSocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed certificate for 127.0.0.1, and server sockets that present it. */
public record TestCertificate(Path pem, ServerSocketFactory sockets) {
    public static TestCertificate create(Path folder)
            throws IOException, InterruptedException, GeneralSecurityException {
        String password = "unimportant";
        ServerProcess.run(
                folder,
                Map.of(),
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=127.0.0.1",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        "server.p12",
                        "-storepass",
                        password));
        KeyStore store = KeyStore.getInstance(folder.resolve("server.p12").toFile(), password.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return new TestCertificate(
                Files.writeString(
                        folder.resolve("authority.pem"),
                        "-----BEGIN CERTIFICATE-----\n"
                                + Base64.getMimeEncoder()
                                        .encodeToString(
                                                store.getCertificate("server").getEncoded())
                                + "\n-----END CERTIFICATE-----\n"),
                context.getServerSocketFactory());
    }
}
