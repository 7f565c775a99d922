package io.driftscope.ui.why;

import static io.driftscope.testing.DailyPayments.FAULTY_LOAD;
import static io.driftscope.testing.DailyPayments.LOADS;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.explain.Explanation;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingCode;
import io.driftscope.testing.DailyPayments;
import io.driftscope.testing.Driftscope;
import io.driftscope.ui.InlineWindow;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.writers.WritersViewModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecentFindingsViewModelTest {
    private final Path folder;
    private final InlineWindow window;
    private final WhyViewModel model;
    private final List<Explanation> explanations = new ArrayList<>();

    RecentFindingsViewModelTest(@TempDir Path folder) {
        this.folder = folder.resolve("payments");
        window = new InlineWindow(new Driftscope(folder.resolve("home")));
        model = new WhyViewModel(window.context(), new WritersViewModel(window.context()));
        model.explanation().value().subscribe(found -> found.ifPresent(explanations::add));
    }

    @AfterEach
    void close() {
        window.close();
    }

    @Test
    void aTableOpensJustBeforeItsFindingAndExplainsNothingElseOnTheWay() {
        DailyPayments payments = DailyPayments.withLostAmounts(folder);

        window.open(folder);

        assertThat(window.subject().comparison().a().id()).isEqualTo(payments.snapshot(FAULTY_LOAD - 1));
        assertThat(window.subject().comparison().b().id()).isEqualTo(payments.snapshot(LOADS - 1));
        assertThat(window.subject().question().metrics()).containsExactly("sum(amount)");
        assertThat(explanations)
                .singleElement()
                .satisfies(found -> assertThat(found.findings().findings())
                        .extracting(Finding::code)
                        .containsExactly(FindingCode.NULL_FLOOD));

        window.context().analysis().back();

        assertThat(window.subject().comparison().a().id()).isEqualTo(payments.snapshot(LOADS - 2));
        assertThat(markedSnapshots()).containsExactly(payments.snapshot(FAULTY_LOAD));
    }

    @Test
    void aUserWhoHasActedIsNotMovedButSeesTheRunMarked() {
        DailyPayments payments = DailyPayments.withLostAmounts(folder);
        window.context()
                .analysis()
                .answer()
                .value()
                .subscribe(first -> model.recent().userActed());

        window.open(folder);

        assertThat(window.subject().comparison().a().id()).isEqualTo(payments.snapshot(LOADS - 2));
        assertThat(markedSnapshots()).containsExactly(payments.snapshot(FAULTY_LOAD));
        assertThat(explanations).hasSize(1);
    }

    @Test
    void aTypedQuestionAndAResumedVisitStayAsTheyAreAndARememberedMetricIsKept() {
        DailyPayments payments = DailyPayments.withLostAmounts(folder);

        window.openWith(folder, "--metric", "avg(amount)");
        assertThat(window.subject().comparison().a().id()).isEqualTo(payments.snapshot(LOADS - 2));

        window.resume();
        assertThat(window.subject().comparison().a().id()).isEqualTo(payments.snapshot(LOADS - 2));

        window.open(folder);
        assertThat(window.subject().comparison().a().id()).isEqualTo(payments.snapshot(FAULTY_LOAD - 1));
        assertThat(window.subject().question().metrics()).containsExactly("avg(amount)");
    }

    @Test
    void aHealthyTableOpensOnItsLastRun() {
        DailyPayments payments = DailyPayments.healthy(folder);

        window.open(folder);

        assertThat(window.subject().comparison().a().id()).isEqualTo(payments.snapshot(LOADS - 2));
        assertThat(markedSnapshots()).isEmpty();
        assertThat(explanations).hasSize(1);
    }

    private List<String> markedSnapshots() {
        Subject subject = window.subject();
        return subject.timeline().history(subject.comparison().b()).stream()
                .filter(run -> !window.context().guiltyRuns().of(run).isEmpty())
                .map(run -> run.end().id())
                .toList();
    }
}
