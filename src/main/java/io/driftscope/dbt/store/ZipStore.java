package io.driftscope.dbt.store;

import io.driftscope.dbt.DbtArtifacts;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Artifacts in a zip file, as CI systems keep them. Nothing is unpacked. */
final class ZipStore implements ArtifactStore {
    private final Path file;
    private @Nullable ZipFile zip;

    ZipStore(Path file) {
        this.file = file;
    }

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public List<String> list(Predicate<String> wanted, Progress progress) throws IOException {
        if (zip().size() > MAX_ENTRIES) {
            throw DbtArtifacts.tooLarge(name());
        }
        return zip().stream()
                .map(entry -> entry.getName().replace('\\', '/'))
                .filter(path -> !path.contains("dbt_packages/") && wanted.test(path))
                .toList();
    }

    @Override
    public InputStream open(String path) throws IOException {
        // Some Windows tools write backslashes.
        ZipEntry entry = Optional.ofNullable(zip().getEntry(path)).orElse(zip().getEntry(path.replace('/', '\\')));
        if (entry == null) {
            throw new FileNotFoundException(path);
        }
        return zip().getInputStream(entry);
    }

    @Override
    public void close() throws IOException {
        if (zip != null) {
            zip.close();
            zip = null;
        }
    }

    private ZipFile zip() throws IOException {
        if (zip == null) {
            try {
                // Latin-1 accepts any bytes, where a name that is not marked as UTF-8 would otherwise fail the whole
                // file.
                zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
            } catch (ZipException notAZip) {
                throw new UserException(
                        file + " is neither a complete zip file nor a dbt artifact.", DbtArtifacts.ADVICE, notAZip);
            }
        }
        return zip;
    }
}
