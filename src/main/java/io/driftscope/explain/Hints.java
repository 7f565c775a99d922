package io.driftscope.explain;

import java.util.List;
import java.util.Optional;

/**
 * What the user has said about the table. What is missing is inferred.
 *
 * @param onlyOwnDimensions whether segments are sought in the question's dimensions alone, if it has any
 */
public record Hints(List<String> key, Optional<String> eventTime, List<String> ignored, boolean onlyOwnDimensions) {
    public static final Hints NONE = new Hints(List.of(), Optional.empty(), List.of(), false);
}
