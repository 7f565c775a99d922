package io.driftscope.file;

import static java.util.Objects.requireNonNull;

import io.driftscope.secrets.Secrets;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Clock;

/** The window's error log, without secrets. A full log is rotated, and one older file is kept. */
public record LogFile(Path path, Secrets secrets, Clock clock) {
    private static final long MAX_BYTES = 1 << 20;

    public void started() {
        append("Driftscope " + Release.version() + " on " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch") + ", Java " + Runtime.version() + "\n");
    }

    public void failed(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        append(secrets.redact(trace.toString()));
    }

    private synchronized void append(String text) {
        try {
            Files.createDirectories(requireNonNull(path.getParent()));
            if (Files.exists(path) && Files.size(path) > MAX_BYTES) {
                Files.move(path, path.resolveSibling(path.getFileName() + ".old"), StandardCopyOption.REPLACE_EXISTING);
            }
            Files.writeString(path, clock.instant() + " " + text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException unwritable) {
            // The failure itself is on screen, and one about the log would only hide it.
        }
    }
}
