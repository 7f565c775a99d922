package io.driftscope.bundle;

import io.driftscope.task.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, in hexadecimal. */
final class Hashes {
    private Hashes() {}

    static BundleManifest.Entry of(String name, Path file, Progress progress) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return copy(name, in, OutputStream.nullOutputStream(), Long.MAX_VALUE, progress);
        }
    }

    /** Stops soon after {@code limit} bytes, so that a count above it means "more". */
    static BundleManifest.Entry copy(String name, InputStream in, OutputStream out, long limit, Progress progress)
            throws IOException {
        MessageDigest digest = sha256();
        byte[] buffer = new byte[1 << 16];
        long bytes = 0;
        for (int read = in.read(buffer); read >= 0 && bytes <= limit; read = in.read(buffer)) {
            progress.stopIfCancelled();
            digest.update(buffer, 0, read);
            out.write(buffer, 0, read);
            bytes += read;
        }
        return new BundleManifest.Entry(name, bytes, HexFormat.of().formatHex(digest.digest()));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException inEveryJvm) {
            throw new IllegalStateException(inEveryJvm);
        }
    }
}
