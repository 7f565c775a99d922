package io.driftscope.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Relay;
import io.driftscope.testing.TestCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A request reaches a server only once the client has accepted its certificate. */
class CatalogTrustTest {
    private static final List<TestCertificate> CERTIFICATES = new ArrayList<>();

    @TempDir
    Path home;

    @BeforeAll
    static void createCertificates(@TempDir Path folder) throws Exception {
        for (String name : List.of("first", "second")) {
            CERTIFICATES.add(TestCertificate.create(Files.createDirectory(folder.resolve(name))));
        }
    }

    /** It answers every request itself, and relays none. */
    private static Relay server(TestCertificate certificate) throws IOException {
        Relay server = new Relay(0, certificate.sockets());
        server.answer(request -> true, Integer.MAX_VALUE, 403, "{}");
        return server;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type=rest uri=URL",
                "type=rest uri=URL/catalog credential=id:${KEY} oauth2-server-uri=URL/token",
                "warehouse=s3://lake/a s3.endpoint=URL s3.access-key-id=id s3.secret-access-key=${KEY} s3.retry.num-retries=0",
                "type=glue glue.endpoint=URL client.region=us-east-1 client.access-key-id=id client.secret-access-key=${KEY}",
                "warehouse=s3://lake/a s3.endpoint=URL client.access-key-id=id client.secret-access-key=${KEY}"
                        + " client.assume-role.arn=arn:aws:iam::123456789012:role/r client.assume-role.sts-endpoint=URL"
            })
    void aBundleIsTrustedByItsOwnCatalogAlone(String properties) throws IOException {
        TestCertificate first = CERTIFICATES.get(0);
        TestCertificate second = CERTIFICATES.get(1);
        Driftscope driftscope = new Driftscope(home, Map.of("KEY", "unimportant"));
        try (Relay one = server(first);
                Relay other = server(second)) {
            assertThat(reaches(driftscope, "first", properties + " ssl.cabundle=" + first.pem(), one))
                    .isTrue();
            assertThat(reaches(driftscope, "second", properties + " ssl.cabundle=" + second.pem(), other))
                    .isTrue();

            assertThat(reaches(driftscope, "plain", properties, one)).isFalse();
            assertThat(reaches(driftscope, "crossed", properties + " ssl.cabundle=" + second.pem(), one))
                    .isFalse();
        }
    }

    private static boolean reaches(Driftscope driftscope, String name, String properties, Relay server) {
        int before = server.requests().size();
        Driftscope.Outcome added = driftscope.run(Stream.concat(
                        Stream.of("catalog", "add", name),
                        Stream.of(properties
                                        .replace("URL", "https://127.0.0.1:" + server.port())
                                        .split(" ", -1))
                                .map(property -> "--property=" + property))
                .toArray(String[]::new));
        assertThat(added.status()).as(added.err()).isZero();
        String refusal = driftscope.run("tables", name).err();
        boolean reached = server.requests().size() > before;
        assertThat(refusal.contains("ssl.cabundle")).as(refusal).isNotEqualTo(reached);
        return reached;
    }
}
