package io.driftscope.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.file.OutputFile;
import io.driftscope.file.OutputGate;
import io.driftscope.file.OutputKind;
import io.driftscope.file.yaml.YamlFile;
import io.driftscope.file.yaml.YamlValue;
import io.driftscope.report.page.TextPage;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The files to which a run of checks reports. A CI server reads them whatever became of the run, so a report from an
 * earlier run must never outlast the start of this one.
 */
public final class ReportFiles {
    /** The formats of a report. */
    public enum Syntax {
        JSON,
        MARKDOWN,
        JUNIT;

        String render(CheckReport report) {
            return switch (this) {
                case JSON -> report.json();
                case MARKDOWN -> TextPage.MARKDOWN.render(report.page());
                case JUNIT -> report.junit();
            };
        }
    }

    /** A report that was asked for. */
    public record Request(Syntax syntax, Path file) {}

    private static final int HEAD_BYTES = 512;
    private static final Pattern EARLIER_REPORT =
            Pattern.compile("\\s*(\\{\\s*\"status\"\\s*:\\s*\"(passed|failed|broken)\""
                    + "|(<\\?xml[^>]*>\\s*)?<testsuite|#+ [\\d,]+ checks?: [\\d,]+ (passed|failed|broken))");

    private final List<Request> requests;
    private final Path checkFile;
    private final OutputGate gate;

    public ReportFiles(List<Request> requests, Path checkFile, OutputGate gate) {
        this.requests = List.copyOf(requests);
        this.checkFile = checkFile;
        this.gate = gate.protecting(checkFile, "the check file")
                .protecting(baselinesOf(checkFile), "the baseline of a check");
    }

    /**
     * Replaces earlier reports with one that says that this run did not finish. The command line has not been checked
     * yet and may be missing a word, so no other file is touched.
     */
    public static void markUnfinished(List<Request> requests, OutputGate gate) {
        CheckReport unfinished = broken(
                "checks",
                new UserException(
                        "The checks could not be started, or were stopped before they finished.",
                        "See what the command printed."));
        requests.stream()
                .filter(request -> isEarlierReport(request.file()))
                .forEach(request ->
                        writeIfAllowed(request, unfinished, any -> gate.file(any.file(), OutputKind.REPORT)));
    }

    /** Refuses any report that may not be written. Returns the gate for the run's baselines and bundles. */
    public OutputGate accept(OutputGate outputs) {
        requests.forEach(this::target);
        return outputs.protecting(checkFile, "the check file")
                .protecting(requests.stream().map(Request::file).toList(), "named for a report too");
    }

    /** One report that cannot be written does not hold back the others. */
    public void write(CheckReport report) {
        List<UserException> failures = new ArrayList<>();
        for (Request request : requests) {
            try {
                target(request).write(request.syntax().render(report).getBytes(UTF_8));
            } catch (UserException failure) {
                failures.add(failure);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    /** Reports why the checks could not run. It replaces earlier reports only, as the arguments may be mixed up. */
    public void writeFailure(UserException failure) {
        CheckReport report = broken(String.valueOf(checkFile.getFileName()), failure);
        requests.stream()
                .filter(request -> Files.notExists(request.file()) || isEarlierReport(request.file()))
                .forEach(request -> writeIfAllowed(request, report, this::target));
    }

    private OutputFile target(Request request) {
        return gate.protecting(
                        requests.stream()
                                .filter(other -> other.syntax() != request.syntax())
                                .map(Request::file)
                                .toList(),
                        "named for another report too")
                .file(request.file(), OutputKind.REPORT);
    }

    private static void writeIfAllowed(Request request, CheckReport report, Function<Request, OutputFile> target) {
        try {
            target.apply(request).write(request.syntax().render(report).getBytes(UTF_8));
        } catch (UserException refused) {
            // The run has a failure of its own to report, or is about to meet this one.
        }
    }

    private static CheckReport broken(String name, UserException failure) {
        return new CheckReport(
                name, List.of(new CheckResult(name, Optional.empty(), Optional.of(failure), Optional.empty(), 0)));
    }

    private static boolean isEarlierReport(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return EARLIER_REPORT
                    .matcher(new String(in.readNBytes(HEAD_BYTES), UTF_8))
                    .lookingAt();
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Those of broken entries, and those that are not written yet, count too. */
    private static List<Path> baselinesOf(Path checkFile) {
        List<Path> baselines = new ArrayList<>();
        try {
            for (YamlValue entry : YamlFile.read(checkFile).require("checks").items()) {
                try {
                    entry.find("baseline").map(YamlValue::path).ifPresent(baselines::add);
                } catch (UserException brokenEntry) {
                    // The run reports it.
                }
            }
        } catch (UserException brokenFile) {
            // The run reports it. A baseline that exists is known by its content as well.
        }
        return baselines;
    }
}
