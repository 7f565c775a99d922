package io.driftscope.ui.why;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.explain.Explanation;
import io.driftscope.question.Question;
import io.driftscope.settings.TableSettings;
import io.driftscope.ui.InlineWindow;
import io.driftscope.ui.OrdersWindow;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.writers.WritersViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhyViewModelTest {
    private final InlineWindow window;
    private final WhyViewModel model;

    WhyViewModelTest(@TempDir Path folder) {
        window = OrdersWindow.open(folder);
        model = new WhyViewModel(window.context(), new WritersViewModel(window.context()));
    }

    @AfterEach
    void close() {
        window.close();
    }

    @Test
    void theExplanationIsOfTheAnswerAndMetricOnScreen() {
        assertThat(explanation().diff()).isEqualTo(window.answer());

        window.context()
                .analysis()
                .change(subject -> subject.with(subject.question().plus(Question.Part.METRIC, "count(*)"))
                        .showing(1));
        assertThat(explanation().diff()).isEqualTo(window.answer());
        assertThat(explanation().metric()).isEqualTo(1);

        window.context().analysis().ask(window.subject().question().plus(Question.Part.FILTER, "missing = 1"));
        assertThat(model.explanation().result()).isEmpty();
    }

    @Test
    void aChosenKeyIsSavedAndReplacesTheQuestionsOwn() {
        assertThat(model.key()).containsExactly("id");
        model.useKey(List.of("country", "channel"));

        assertThat(explanation().basis().key()).containsExactly("country", "channel");
        assertThat(window.services()
                        .settings()
                        .load()
                        .table(window.subject().table())
                        .get(TableSettings.KEY))
                .contains(List.of("country", "channel"));
    }

    @Test
    void anUnrelatedSettingKeepsTheExplanation() {
        Explanation before = explanation();
        window.context()
                .settings()
                .change(settings -> settings.table(window.subject().table()).with(TableSettings.GOVERNED, true));

        assertThat(explanation()).isSameAs(before);
    }

    @Test
    void aGroupsRowsArePairedByTheExplanationsKey() {
        model.showRows(explanation(), Optional.of(List.of("DE")), Optional.empty());

        RowFocus focus = window.context().analysis().rowFocus().get().orElseThrow();
        assertThat(focus.conditions()).containsExactly("country = 'DE'");
        assertThat(focus.pairing().orElseThrow().key()).containsExactly("id");
    }

    private Explanation explanation() {
        return model.explanation().result().orElseThrow();
    }
}
