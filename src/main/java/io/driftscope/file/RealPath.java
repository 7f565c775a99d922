package io.driftscope.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds where a write to a path would land. Unlike {@link Path#toRealPath}, the file need not exist. */
final class RealPath {
    private static final int MAX_LINKS = 40;

    private RealPath() {}

    static Path of(Path path) throws IOException {
        List<Path> spellings = spellings(path);
        return spellings.get(spellings.size() - 1);
    }

    /** The path as it reads before each symbolic link in it is followed, and last of all the real one. */
    static List<Path> spellings(Path path) throws IOException {
        List<Path> spellings = new ArrayList<>();
        Path pending = path.toAbsolutePath();
        while (spellings.size() <= MAX_LINKS) {
            Path walked = requireNonNull(pending.getRoot());
            int next = 0;
            while (next < pending.getNameCount() && !Files.isSymbolicLink(walked)) {
                walked = walked.resolve(pending.getName(next++)).normalize();
            }
            if (!Files.isSymbolicLink(walked)) {
                spellings.add(inStoredCase(walked));
                return spellings;
            }
            Path rest = next < pending.getNameCount() ? pending.subpath(next, pending.getNameCount()) : Path.of("");
            // After "link/.." the path no longer leads through the link's folder.
            spellings.add(
                    rest.normalize().startsWith("..")
                            ? requireNonNull(walked.getRoot())
                            : walked.resolve(rest).normalize());
            pending = walked.resolveSibling(Files.readSymbolicLink(walked)).resolve(rest);
        }
        throw new IOException("its symbolic links form a loop");
    }

    /** Some disks ignore letter case, so two spellings can name one file. */
    private static Path inStoredCase(Path path) throws IOException {
        Path existing = nearestExisting(path);
        return existing.toRealPath().resolve(existing.relativize(path));
    }

    static Path nearestExisting(Path absolute) {
        Path existing = absolute;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return existing;
    }

    /** Whether {@code real} is that file, by any name, or lies in that folder. */
    static boolean isWithin(Path real, Path other) {
        try {
            return real.startsWith(of(other)) || (Files.exists(real) && Files.isSameFile(real, other));
        } catch (IOException otherIsMissing) {
            return false;
        }
    }
}
