package io.driftscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.ui.kit.Action;
import io.driftscope.ui.state.RowFocus;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstLaunchTest {
    @TempDir
    Path home;

    @Test
    void theDemoIsExplainedWithoutAKeyPress() throws Exception {
        Driftscope driftscope =
                new Driftscope(home, Clock.fixed(Instant.parse("2026-04-24T15:00:00Z"), ZoneOffset.UTC));
        try (TestWindow window = new TestWindow(driftscope, Optional.empty())) {
            assertThat(window.get(window.context().actions()::handled)).containsExactlyInAnyOrder(Action.values());
            assertThat(title(window))
                    .contains("loaded again for country = BR and channel = web")
                    .endsWith("12:58 by ingest_orders.");
            assertThat(sentence(window)).contains("not +6.8%", "13:32 by dbt model fct_orders repaired it");
            assertThat(window.texts()).contains("Loaded again", "Open the repair", "Usual range");
            assertThat(window.click("From A to B, exactly").texts())
                    .contains("FROM A TO B, BY CAUSE", "country = IN, payment = invoice", "24 Apr 13:25 refunds_merge");
            String removed = window.text(".commit-delta");
            assertThat(window.find("#bar-deduplicated").getAccessibleText()).contains("Deleted copies");
            assertThat(removed).isEqualTo("−5.2 pts");
            assertThat(window.texts()).contains(removed.replace('−', '+'));

            window.click("IN");
            assertThat(window.texts()).contains("FROM A TO B, BY CAUSE, IN country = IN");
            window.click("#bar-late");
            RowFocus focus = window.get(
                    () -> window.context().analysis().rowFocus().get().orElseThrow());
            assertThat(focus.conditions()).containsExactly("country = 'IN'");
            assertThat(focus.cause()).contains("late");

            window.click("#whyTab").click("Link commits to their jobs…").enter("#jobLink", "ftp://jobs");
            assertThat(window.texts()).anyMatch(text -> text.contains("must begin with http"));
            window.enter("#jobLink", "https://spark.example.com/{job}");
            assertThat(window.texts()).contains("Open the job");

            window.click("Find the commit");
            assertThat(window.text(".ranked-delta")).isEqualTo(removed);
            window.click(".ranked-delta");
            assertThat(window.text("#fieldA")).endsWith("13:25:00");
            assertThat(title(window)).contains("loaded again for country = BR and channel = web");

            Node chart = window.find("#historyChart");
            Bounds bounds = window.get(() -> chart.localToScreen(chart.getLayoutBounds()));
            window.robot()
                    .drag(bounds.getMinX() + 70, bounds.getCenterY())
                    .dropTo(bounds.getCenterX(), bounds.getCenterY());
            assertThat(title(window.settle())).startsWith("Nothing unusual");

            window.click("Filter by writer").click("crm_backfill");
            assertThat(window.texts()).contains("Only crm_backfill", "13:14").doesNotContain("13:25");
        }
    }

    private static String title(TestWindow window) {
        return window.find("#title").getAccessibleText();
    }

    private static String sentence(TestWindow window) {
        return window.find("#sentence").getAccessibleText();
    }
}
