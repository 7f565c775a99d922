package io.driftscope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/** A program that a test starts on a free port of loopback, and stops again. */
public final class ServerProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final int port;
    private final Path log;
    private final Process process;

    /** Returns once the port is open. The program runs in the folder, and logs to a file there. */
    public ServerProcess(Path folder, Map<String, String> environment, IntFunction<List<String>> command)
            throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        log = Files.createDirectories(folder).resolve("server.log");
        process = start(folder, environment, command.apply(port), log);
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); !isListening(); Thread.sleep(100)) {
            if (!process.isAlive() || System.nanoTime() > deadline) {
                close();
                throw new AssertionError(command.apply(port).get(0) + " did not start: " + log());
            }
        }
    }

    /** A file that {@code .ci/services/catalogs.sh} has installed. */
    public static Path installed(String path) {
        Path file = Optional.ofNullable(System.getenv("DRIFTSCOPE_TEST_TOOLS"))
                .map(Path::of)
                .orElse(Path.of(System.getProperty("user.home"), ".cache", "driftscope-test-tools"))
                .resolve(path);
        assertThat(file).as("installed by .ci/run").exists();
        return file;
    }

    /** Runs a program to its end, which must be a good one, and returns its output. */
    public static String run(Path folder, Map<String, String> environment, List<String> command)
            throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", ".log");
        Process process = start(folder, environment, command, output);
        try {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0)
                    .as(Files.readString(output))
                    .isTrue();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Process start(Path folder, Map<String, String> environment, List<String> command, Path output)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().putAll(environment);
        return builder.start();
    }

    private boolean isListening() {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public String log() throws IOException {
        return Files.readString(log);
    }

    @Override
    public void close() throws InterruptedException {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        process.waitFor(2, TimeUnit.SECONDS);
        process.destroyForcibly().waitFor();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
