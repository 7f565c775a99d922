package io.driftscope.catalog;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A location as Iceberg records it. It looks like a URI but is not one: nothing in it is percent-decoded.
 *
 * @param scheme lower case; empty for a bare path
 * @param authority the bucket or host; may be empty
 */
public record RecordedPath(String scheme, String authority, String path) {
    /** A scheme has two letters or more, which keeps Windows drives out. */
    private static final Pattern FORM =
            Pattern.compile("(?:([A-Za-z][A-Za-z0-9+.-]+):(?=/)(?://([^/]*))?)?(.*)", Pattern.DOTALL);

    public static RecordedPath parse(String location) {
        Matcher form = FORM.matcher(location);
        if (!form.matches()) {
            throw new IllegalStateException("The location pattern should match any text: " + location);
        }
        return new RecordedPath(
                Objects.requireNonNullElse(form.group(1), "").toLowerCase(Locale.ROOT),
                Objects.requireNonNullElse(form.group(2), ""),
                form.group(3));
    }

    boolean isLocal() {
        return scheme.isEmpty() || scheme.equals("file");
    }

    /** The file on this machine, if the location is an absolute local one. */
    Optional<Path> localFile() {
        try {
            return Optional.of(path.replaceFirst("^/(?=[A-Za-z]:/)", ""))
                    .filter(text -> isLocal())
                    .map(Path::of)
                    .filter(Path::isAbsolute);
        } catch (InvalidPathException foreign) {
            return Optional.empty();
        }
    }

    List<String> segments() {
        return Arrays.stream(path.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
    }

    /** Whether this is that folder or lies in it. Schemes are ignored, as s3, s3a and s3n name the same files. */
    boolean isBelow(RecordedPath folder) {
        List<String> own = segments();
        List<String> above = folder.segments();
        return isLocal() == folder.isLocal()
                && (isLocal() || authority.equals(folder.authority))
                && own.size() >= above.size()
                && own.subList(0, above.size()).equals(above);
    }
}
