package io.driftscope.task;

import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that the user can understand and act on. It is shown without a stack trace. */
public class UserException extends RuntimeException {
    private final String problem;
    private final String advice;

    /**
     * A failure in two parts, so that the window can style them apart.
     *
     * @param problem what failed, and on what, as a sentence
     * @param advice what to do next, as a sentence; may be empty
     */
    public UserException(String problem, String advice) {
        this(problem, advice, null);
    }

    public UserException(String problem, String advice, @Nullable Throwable cause) {
        super(advice.isEmpty() ? problem : problem + " " + advice, cause);
        this.problem = problem;
        this.advice = advice;
    }

    /** Finds the user-facing failure among the causes, or makes one for an unexpected failure. */
    public static UserException of(Throwable failure) {
        return find(failure)
                .orElseGet(() -> failure instanceof OutOfMemoryError
                        ? new UserException(
                                "Driftscope ran out of memory.",
                                "Narrow the filter, or allow more memory with DRIFTSCOPE_JAVA_OPTS=-Xmx8g.",
                                failure)
                        : new UserException(
                                "Something unexpected went wrong: " + reason(failure) + ".",
                                "Run the same question on the command line with --debug for the details.",
                                failure));
    }

    /** Turns a library's failure into a user-facing one, unless it only wraps one of ours. */
    public static UserException wrap(String action, String advice, Throwable failure) {
        return find(failure).orElseGet(() -> new UserException(action + ": " + reason(failure) + ".", advice, failure));
    }

    private static Optional<UserException> find(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UserException known) {
                return Optional.of(known);
            }
        }
        return Optional.empty();
    }

    private static String reason(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (root instanceof EOFException) {
            return "it ends too early";
        }
        String message = root.getMessage();
        return message == null || message.isBlank()
                ? root.getClass().getSimpleName()
                : message.strip().lines().findFirst().orElseThrow().replaceFirst("[.\\s]+$", "");
    }

    public String problem() {
        return problem;
    }

    public String advice() {
        return advice;
    }
}
