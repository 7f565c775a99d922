package io.driftscope.check;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.report.Json;
import io.driftscope.report.page.Block;
import java.util.List;
import java.util.Optional;

/**
 * What a check found.
 *
 * @param summary one line
 * @param details what explains a failure
 * @param fields further fields for the check's JSON object
 * @param evidence the question of which a failure's bundle is made, with its snapshots pinned
 */
public record Outcome(
        boolean passed, String summary, List<Block> details, Json.Content fields, Optional<AnalysisSpec> evidence) {}
