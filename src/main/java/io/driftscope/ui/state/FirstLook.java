package io.driftscope.ui.state;

/**
 * A table that has just been opened without a comparison. The window may still move on to a recent finding.
 *
 * @param keepsTerms whether the question's terms are the user's or the team's, and not a guess
 */
public record FirstLook(Subject subject, boolean keepsTerms) {}
