package io.driftscope.check;

import io.driftscope.report.page.Block;
import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One entry of a check file, after its run.
 *
 * @param outcome empty if it could not run
 * @param problem why it could not, or why its bundle could not be written
 */
public record CheckResult(
        String name,
        Optional<Outcome> outcome,
        Optional<UserException> problem,
        Optional<Written> bundle,
        long millis) {
    /** From best to worst. Scripts rely on the ids and the exit statuses. */
    public enum Status {
        PASSED(0),
        FAILED(1),
        BROKEN(2);

        private final int exitStatus;

        Status(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        public int exitStatus() {
            return exitStatus;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The bundle of a failure. */
    public record Written(Path file, String digest) {}

    public Status status() {
        return outcome.map(found -> found.passed() ? Status.PASSED : Status.FAILED)
                .orElse(Status.BROKEN);
    }

    public String summary() {
        return outcome.map(Outcome::summary)
                .orElseGet(() -> problem.orElseThrow().problem());
    }

    List<Block> details() {
        List<Block> blocks = new ArrayList<>(outcome.map(Outcome::details).orElse(List.of()));
        problem.ifPresent(failure -> blocks.add(
                Block.text(outcome.isPresent() ? "No bundle was written. " + failure.getMessage() : failure.advice())));
        bundle.ifPresent(
                written -> blocks.add(Block.text("Bundle: " + written.file() + ", SHA-256 " + written.digest())));
        return blocks;
    }
}
