package io.driftscope.demo.write;

import java.net.URL;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hides Hadoop's files of settings. Iceberg parses them anew for each Parquet file that it writes, which takes longer than
 * writing a small file, and offers no way to pass a configuration. None of those settings bears on a local file.
 */
public final class WithoutHadoopDefaults extends ClassLoader {
    private WithoutHadoopDefaults(ClassLoader parent) {
        super(parent);
    }

    public static void run(Runnable writing) {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(new WithoutHadoopDefaults(
                Objects.requireNonNullElse(usual, WithoutHadoopDefaults.class.getClassLoader())));
        try {
            writing.run();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        return name.endsWith("-default.xml") || name.endsWith("-site.xml") ? null : super.getResource(name);
    }
}
