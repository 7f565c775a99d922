package io.driftscope.ui.evidence;

import io.driftscope.evidence.bundle.Disclosure;
import io.driftscope.evidence.bundle.Draft;
import io.driftscope.evidence.page.TextPage;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.kit.Lane;
import io.driftscope.workspace.Investigation;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The ways in which evidence leaves the window. Without pins, the comparison that is shown is the evidence. */
public final class Handover {
    private final Context context;
    private final EvidenceViewModel model;
    private final Pinboard pinboard;
    private final Lane<String> summary;

    public Handover(EvidenceViewModel model, Pinboard pinboard) {
        this.context = model.context();
        this.model = model;
        this.pinboard = pinboard;
        this.summary = context.tasks().lane();
        summary.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
    }

    private void withEvidence(Consumer<Investigation> use) {
        Investigation now = model.investigation().getValue();
        Optional.of(now)
                .filter(pinned -> !pinned.exhibits().isEmpty())
                .or(() -> pinboard.shown().map(now::plus))
                .ifPresentOrElse(use, () -> context.notices().say("There is no result yet"));
    }

    public void export() {
        withEvidence(evidence -> new ExportDialog(pinboard.backend(), context, evidence).show());
    }

    public void copySummary() {
        withEvidence(evidence -> summary.start(
                "Writing the summary",
                (progress, soFar) -> {
                    try (Draft draft = Draft.of(
                            evidence,
                            new Disclosure(List.of(), true, 1),
                            pinboard.backend().sources(),
                            progress)) {
                        return TextPage.MARKDOWN.render(draft.summary());
                    }
                },
                text -> context.copier().copy("the summary", text)));
    }
}
