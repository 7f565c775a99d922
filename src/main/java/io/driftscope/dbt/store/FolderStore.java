package io.driftscope.dbt.store;

import io.driftscope.dbt.DbtArtifacts;
import io.driftscope.task.Progress;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Artifacts on disk. */
record FolderStore(Path root, int depth) implements ArtifactStore {
    static final int DEEPEST = 10;

    /** Folders of installed packages, whose artifacts are test data. */
    private static final Set<String> FOREIGN = Set.of("dbt_packages", "node_modules", "site-packages", ".git");
    /** In a target folder these hold a file of SQL for every model and test. */
    private static final Set<String> SQL_FOLDERS = Set.of("compiled", "run");

    @Override
    public String name() {
        return root.toString();
    }

    @Override
    public List<String> list(Predicate<String> wanted, Progress progress) throws IOException {
        List<String> found = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            private int seen;

            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                count();
                String name = String.valueOf(folder.getFileName());
                boolean skipped = FOREIGN.contains(name)
                        || (SQL_FOLDERS.contains(name) && Files.exists(folder.resolveSibling("manifest.json")));
                return skipped && !folder.equals(root) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                count();
                String path = root.relativize(file).toString().replace(File.separatorChar, '/');
                if (attributes.isRegularFile() && wanted.test(path)) {
                    found.add(path);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (failure instanceof FileSystemLoopException) {
                    return FileVisitResult.CONTINUE;
                }
                throw new IOException(file + " cannot be read");
            }

            private void count() {
                progress.stopIfCancelled();
                if (++seen > MAX_ENTRIES) {
                    throw DbtArtifacts.tooLarge(name());
                }
            }
        });
        return found;
    }

    @Override
    public InputStream open(String path) throws IOException {
        return Files.newInputStream(root.resolve(path));
    }
}
