package io.driftscope.file;

import static java.util.Objects.requireNonNullElse;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The version of this build of Driftscope. */
public final class Release {
    private Release() {}

    public static String version() {
        return requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    /** The list of the libraries' licences, which packages have beside the program. */
    public static Optional<Path> licences() {
        try {
            return Optional.of(Path.of(Release.class
                                    .getProtectionDomain()
                                    .getCodeSource()
                                    .getLocation()
                                    .toURI())
                            .resolveSibling("THIRD-PARTY.txt"))
                    .filter(Files::isRegularFile);
        } catch (URISyntaxException noFile) {
            return Optional.empty();
        }
    }
}
