package io.driftscope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Expected text in {@code src/test/resources/golden}. With {@code -Dgolden.update=true}, it is rewritten for review. */
public final class Golden {
    private Golden() {}

    public static void assertMatches(String name, String actual) {
        Path file = Path.of("src/test/resources/golden").resolve(name);
        if (Boolean.getBoolean("golden.update")) {
            try {
                Files.createDirectories(file.getParent());
                Files.writeString(file, actual);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        assertThat(file).usingCharset(StandardCharsets.UTF_8).hasContent(actual);
    }
}
