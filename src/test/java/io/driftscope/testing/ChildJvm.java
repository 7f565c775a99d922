package io.driftscope.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Starts a class of the tests in a process of its own. */
public final class ChildJvm {
    private ChildJvm() {}

    public static Process start(Class<?> main, Object... arguments) throws IOException {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java"),
                                        "-XX:TieredStopAtLevel=1",
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        main.getName()),
                                Stream.of(arguments))
                        .map(Object::toString)
                        .toList())
                .redirectErrorStream(true)
                .start();
    }
}
