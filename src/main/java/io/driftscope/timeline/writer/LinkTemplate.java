package io.driftscope.timeline.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A web address with placeholders for a commit's facts, such as
 * {@code https://trino.example.com/ui/query.html?{query_id}}.
 */
public final class LinkTemplate {
    /** The built-in placeholders. Any other name is a key of the commit's summary. */
    public static final List<String> PLACES =
            List.of("job", "job_id", "query_id", "user", "engine", "snapshot_id", "time", "time_ms", "date");

    private static final Pattern PLACE = Pattern.compile("\\{([^{}]+)}");
    /** The host is fixed, so that a table's writer cannot choose where a link leads. */
    private static final Pattern FIXED_HOST = Pattern.compile("(?i)https?://[^/?#{}\\\\]+([/?#].*)?");

    private static final int MAX_LENGTH = 4000;
    private static final String EXAMPLE = "Write it like https://trino.example.com/ui/query.html?{query_id}.";

    private final String template;

    private LinkTemplate(String template) {
        this.template = template;
    }

    /**
     * Checks a template as the user typed it.
     *
     * @throws UserException unless it is an http or https address whose host is fixed
     */
    public static LinkTemplate parse(String typed) {
        String template = typed.strip().replace(" ", "%20").replace("\"", "%22").replace("|", "%7C");
        if (template.length() > MAX_LENGTH) {
            throw new UserException(
                    "The link template is longer than " + Plural.of(MAX_LENGTH, "character") + ".", "Shorten it.");
        }
        if (!FIXED_HOST.matcher(template).matches()) {
            throw new UserException(
                    "A link template must begin with http:// or https:// and a host that has no {placeholder} in it.",
                    EXAMPLE);
        }
        URI sample;
        try {
            sample = new URI(PLACE.matcher(template).replaceAll("x"));
        } catch (URISyntaxException invalid) {
            throw new UserException(
                    "The link template is not a web address: "
                            + invalid.getReason().toLowerCase(Locale.ROOT) + ".",
                    EXAMPLE);
        }
        if (sample.getRawAuthority().contains("@")) {
            throw new UserException(
                    "The link template contains a login, which would be saved as plain text.",
                    "Leave it out; the browser will ask for it.");
        }
        return new LinkTemplate(template);
    }

    /** The link for a commit, unless the commit lacks something that the template needs. */
    public Optional<URI> fill(Commit commit, CommitWriter writer) {
        if (!missing(commit, writer).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(URI.create(PLACE.matcher(template)
                .replaceAll(place -> Matcher.quoteReplacement(
                        encoded(value(place.group(1), commit, writer).orElseThrow())))));
    }

    /** The placeholders that this commit has no value for. */
    public List<String> missing(Commit commit, CommitWriter writer) {
        return PLACE.matcher(template)
                .results()
                .map(place -> place.group(1))
                .filter(name -> value(name, commit, writer).isEmpty())
                .distinct()
                .toList();
    }

    private static Optional<String> value(String name, Commit commit, CommitWriter writer) {
        Optional<String> value = switch (name.toLowerCase(Locale.ROOT).replace('-', '_')) {
            case "job" -> writer.job();
            case "job_id" -> writer.jobId();
            case "query_id" -> writer.queryId();
            case "user" -> writer.user();
            case "engine" -> writer.engine();
            case "snapshot_id" -> Optional.of(Long.toString(commit.id()));
            case "time" -> Optional.of(commit.time().toString());
            case "time_ms" -> Optional.of(Long.toString(commit.time().toEpochMilli()));
            case "date" ->
                Optional.of(LocalDate.ofInstant(commit.time(), ZoneOffset.UTC).toString());
            default -> Optional.empty();
        };
        // Browsers climb out of a path at "..", even when it is percent-encoded.
        return value.or(() -> Optional.ofNullable(commit.summary().get(name)))
                .filter(text -> !text.matches("\\.{0,2}"));
    }

    private static String encoded(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }
}
