package io.driftscope.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialMaskTest {
    @Test
    void aSummaryIsMaskedHoweverItIsRead() {
        Map<String, String> recorded =
                Map.of("password", "hunter22", "url", "https://ann:hunter22@db/x", "added-records", "7");
        Map<String, String> expected = Map.of("password", "•••", "url", "https://ann:•••@db/x", "added-records", "7");

        expected.forEach(
                (key, value) -> assertThat(new MaskedSummary(recorded).get(key)).isEqualTo(value));
        assertThat(Map.copyOf(new MaskedSummary(recorded))).isEqualTo(expected);
        assertThat(new MaskedSummary(recorded).toString()).doesNotContain("hunter22");
        assertThat(new MaskedSummary(recorded).containsKey("job")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://etl:HUSH@kept:5432/db",
                "postgres://etl:a/b@HUSH@kept/db?mail=a@b",
                "redis://:HUSH@kept",
                "snowflake://ann@corp.test:HUSH@kept/db",
                "https://HUSH1@kept/repo.git",
                "https://h/x?api_key=HUSH&page=kept",
                "https://h/x?key=HUSH10&page=kept",
                "basic.auth.user.info=key:HUSH kept",
                "https://h/x?sv=1&sig=HUSH%3D&se=kept",
                "https://kept/x?X-Amz-Credential=HUSH&X-Amz-Signature=HUSH",
                "https://kept/x#access_token=HUSH",
                "https://kept/x?next=%2Fa%3Fpassword%3DHUSH",
                "https://kept/api?code=HUSH0123456789abcdefghij",
                "kept https://hooks.slack.com/services/T1/B2/HUSH",
                "AccountName=a;AccountKey=HUSH+/==;EndpointSuffix=kept",
                "Server=s;Password=two HUSH words;Database=kept",
                "Driver={x};PWD={a;HUSH};UID=kept",
                "host=h password='a HUSH' dbname=kept",
                "jdbc:oracle:thin:scott/HUSH@kept:1521/x",
                "jdbc:sqlserver://kept;user=u;password=HUSH",
                "jdbc:db2://kept:50000/d:password=HUSH;",
                "jdbc:teradata://h/USER=u,PASSWORD=HUSH,DATABASE=kept",
                "jdbc:mysql://(host=kept,password=HUSH)/db",
                "jdbc:snowflake://kept/?private_key_file_pwd=HUSH",
                "etl:HUSH@tcp(kept:3306)/db",
                "sqlplus scott/HUSH@kept",
                "{\"token\":\"HUSH\",\"a\":\"kept\"}",
                "{\"conf\": {\"clientSecret\": \"a\\\"HUSH\"}, \"a\": \"kept\"}",
                "{\"conf\":\"{\\\"password\\\":\\\"HUSH\\\",\\\"a\\\":\\\"kept\\\"}\"}",
                "{'db_password': 'HUSH', 'a': 'kept'}",
                "{\"credentials\": {\"login\": \"HUSH\"}, \"a\": \"kept\"}",
                "[{\"name\": \"DB_PASSWORD\", \"value\": \"HUSH\"}, \"kept\"]",
                "[\"--password\", \"HUSH\", \"kept\"]",
                "<name>fs.s3a.secret.key</name><value>HUSH</value>kept",
                "<password>HUSH</password>kept",
                "password: HUSH\nuser: kept",
                "load.py --password HUSH --day kept",
                "load.py --api-key=a,HUSH kept",
                "load.py --password \"a HUSH\" kept",
                "spark-submit --conf spark.hadoop.fs.azure.account.key.acct.dfs.core.windows.net=HUSH kept",
                "PGPASSWORD=HUSH psql kept",
                "java -Ddb.pass=HUSH kept",
                "mysql -u root -pHUSH kept",
                "sshpass -p HUSH ssh kept",
                "curl -u ann:HUSH https://kept",
                "curl -H 'Authorization: Basic HUSH' kept",
                "curl -H \"X-Api-Key: HUSH\" kept",
                "Bearer HUSH.abc kept",
                "kept AKIAHUSH000000000000:HUSHabcdefghijklmnopqrstuvwxyz0123456789",
                "kept ghp_HUSH0123456789abcdefghij",
                "kept eyJhbGciOiJIUzI1NiJ9.HUSH.abc",
                "kept -----BEGIN RSA PRIVATE KEY-----\nHUSH\n-----END RSA PRIVATE KEY-----",
                "kept -----BEGIN PRIVATE KEY-----\nHUSH",
                "CREATE USER kept IDENTIFIED BY 'HUSH'",
                "ALTER ROLE kept PASSWORD 'HUSH'",
                "COPY kept CREDENTIALS=(AWS_SECRET_KEY='HUSH')"
            })
    void aCredentialIsMaskedAndTheRestStays(String text) {
        String masked = CredentialMask.inText(text);

        assertThat(masked).doesNotContain("HUSH").contains("kept", CredentialMask.MASK);
        assertThat(CredentialMask.inText(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rotate_password",
                "password_reset: daily",
                "bearer bonds load",
                "sk-learn-training-job-for-the-night",
                "scheduled__2024-03-10T12:00:00+00:00",
                "application_1710072000000_0042",
                "3f2b8c1e-9d4a-4f6b-8a2c-5e7d9f0b1a3c",
                "https://airflow.test:8080/dags/load/grid?dag_run_id=manual__1&owner=ann@corp.test",
                "https://auth:8080/users/@ann",
                "https://jira.test/browse?key=DATA-123",
                "abfss://lake@account.dfs.core.windows.net/orders",
                "ssh://git@git.test/repo.git",
                "git@git.test:data/repo.git",
                "registry.test/etl:1.2@sha256:0123",
                "arn:aws:secretsmanager:eu-west-1:1:secret:name",
                "{\"unique_key\": \"id\", \"token_url\": \"https://h\", \"max_tokens\": 4096, \"auth\": true}",
                "load.py --password-file /run/pw --pass 2 -p 8080",
                "password=${DB_PASSWORD}"
            })
    void namesIdsAndLinksStay(String text) {
        assertThat(CredentialMask.inText(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password",
                "db.pwd",
                "AWS_SECRET_ACCESS_KEY",
                "s3.session-token",
                "apiKey",
                "client_secret_prod",
                "adls.sas-token.account",
                "private_key_base64",
                "Authorization",
                "token2"
            })
    void aTellingKeyMasksItsWholeValue(String key) {
        assertThat(CredentialMask.inProperties(Map.of(key, "123456", "partition_key", "day")))
                .isEqualTo(Map.of(key, CredentialMask.MASK, "partition_key", "day"));
    }

    @Test
    void longTextOfAnyShapeNeitherOverflowsTheStackNorHidesACredential() {
        for (String piece :
                new String[] {"a", "a.", "a:", "://", "token=\"", "token={", "\\\"", "-", " ", "x@", "'", "pw=a,"}) {
            assertThat(CredentialMask.inText(piece.repeat(20_000) + "\n\"' https://u:HUSH@h"))
                    .doesNotContain("HUSH");
        }
    }
}
