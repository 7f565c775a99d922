package io.driftscope.verify;

/** How far a result can be trusted as it stands. */
public enum Verdict {
    LOCAL("local", "Local"),
    NEEDS_VERIFICATION("needs-verification", "Needs verification"),
    VERIFIED("verified", "Verified"),
    ENGINES_DISAGREE("engines-disagree", "Engines disagree");

    private final String id;
    private final String label;

    Verdict(String id, String label) {
        this.id = id;
        this.label = label;
    }

    public String id() {
        return id;
    }

    public String label() {
        return label;
    }
}
