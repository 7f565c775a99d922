package io.driftscope.ui.verify;

import io.driftscope.catalog.Comparison;
import io.driftscope.question.Question;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Assessor;
import io.driftscope.verify.Verification;
import io.driftscope.workspace.EngineSettings;
import io.driftscope.workspace.Settings;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the inquiry's assessment up to date, and remembers each verification with the question that it belongs to. */
public final class Assessments {
    private record Asked(Comparison comparison, Question question, Optional<Instant> moment) {
        static Asked of(Subject subject) {
            return new Asked(
                    subject.comparison(),
                    subject.question(),
                    Optional.of(subject.askedAt()).filter(moment -> subject.readsClock()));
        }
    }

    private final Inquiry inquiry;
    private final Lane<Assessment> lane;
    private final Map<Asked, Verification> verifications = new HashMap<>();
    private final Context context;

    public Assessments(Context context) {
        this.context = context;
        this.inquiry = context.inquiry();
        this.lane = context.tasks().lane();
        Stream.of(inquiry.answer().phase(), context.settings().value(), context.stale())
                .forEach(source -> source.subscribe(this::assess));
        inquiry.subject().subscribe(subject -> {
            if (subject.isEmpty()) {
                verifications.clear();
            }
        });
        lane.value().subscribe(this::publish);
        lane.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
    }

    private void assess() {
        lane.clear();
        Settings settings = context.settings().now();
        inquiry.answer()
                .result()
                .filter(diff -> inquiry.answer().is(Lane.Phase.DONE))
                .ifPresent(diff -> inquiry.current()
                        .ifPresent(subject -> lane.start(
                                "Looking for risks",
                                (progress, soFar) -> Assessor.assess(
                                        subject.session(),
                                        diff,
                                        EngineSettings.policy(settings, diff.comparison()),
                                        progress))));
    }

    public void record(Subject subject, Verification verification) {
        verifications.put(Asked.of(subject), verification);
        publish();
    }

    private void publish() {
        Optional<Verification> done = inquiry.current().map(subject -> verifications.get(Asked.of(subject)));
        inquiry.assessment()
                .set(lane.result().map(found -> done.map(found::with).orElse(found)));
    }
}
