package io.driftscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.question.Question;
import io.driftscope.testing.Driftscope;
import io.driftscope.ui.state.Subject;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoWalkTest {
    @TempDir
    Path home;

    @Test
    void walksFromLaunchToTheChartAndComesBackToIt() throws Exception {
        Driftscope driftscope =
                new Driftscope(home, Clock.fixed(Instant.parse("2026-04-24T15:00:00Z"), ZoneOffset.UTC));
        try (TestWindow window = new TestWindow(driftscope, Optional.empty())) {
            assertThat(window.texts())
                    .contains("orders", "format v2", "sum(net_revenue), week over week", "+6.8% → +1.9%");
            window.click("#periods")
                    .click("No periods")
                    .run(() -> window.context()
                            .analysis()
                            .change(subject -> subject.with(subject.question()
                                    .plus(
                                            Question.Part.FILTER,
                                            "order_date BETWEEN DATE '2026-04-18' AND DATE '2026-04-24'"))));
            assertThat(window.text("#fieldA")).isEqualTo("2026-04-24 12:58:00");
            assertThat(window.text("#fieldB")).isEqualTo("2026-04-24 13:32:00");
            window.click("#deltasTab");
            assertThat(window.text("#delta")).startsWith(deltaOnTheCommandLine(driftscope, window.subject()));
            assertThat(window.texts()).contains("BY COUNTRY", "BR", "channel", "product_line");

            window.click(".bar");
            assertThat(window.subject().question().filters()).contains("country = 'BR'");
            assertThat(window.subject().question().dimensions()).hasSize(1).doesNotContain("country");
            window.click("#drillBack");
            assertThat(window.subject().question().dimensions()).containsExactly("country");

            window.click("13:14");
            assertThat(window.text("#fieldA")).endsWith("12:58:00");
            window.shiftClick("12:00").press(KeyCode.DOWN);
            assertThat(window.text("#fieldA")).endsWith("09:00:00");
            assertThat(window.text("#fieldB")).endsWith("13:14:00");
            window.enter("#fieldB", "13:30");
            assertThat(window.text("#fieldB")).endsWith("13:25:00");

            window.click("#metric0").enter("#term", "sum(net_revenu)");
            assertThat(window.texts()).contains("There is no column net_revenu. Did you mean net_revenue?");
            window.enter("#term", "average quantity");
            assertThat(window.subject().question().metrics()).containsExactly("avg(quantity)");

            window.click("#add-filter").click("channel").click("web").click("Apply");
            assertThat(window.subject().question().filters()).contains("channel = 'web'");
            window.click("#dimension0").enter("#term", "order_date");
            assertThat(window.find("#chart").lookup(".series")).isNotNull();
            window.click("Dark theme");
        }
        try (TestWindow window = new TestWindow(driftscope, Optional.empty())) {
            assertThat(window.texts()).contains("avg(quantity)", "channel: web", "2026-04-24 13:25:00");
            assertThat(window.find("Light theme")).isNotNull();

            window.desktop().willChoose(Files.createDirectory(home.resolve("no table")));
            window.press(KeyCode.CONTROL, KeyCode.O);
            assertThat(window.texts()).anyMatch(text -> text.contains("is not an Iceberg table"));
            window.click("sessions");
            assertThat(window.subject().table().name()).isEqualTo("sessions");
            assertThat(window.text("#values")).contains("→");
        }
    }

    private static String deltaOnTheCommandLine(Driftscope driftscope, Subject subject) {
        BigDecimal delta = new BigDecimal(driftscope
                .diff(
                        "demo.analytics.orders",
                        "--from",
                        "13:10",
                        "--to",
                        "13:40",
                        "--metric",
                        "sum(net_revenue)",
                        "--where",
                        subject.question().filters().get(0))
                .json()
                .at("/total/delta/0")
                .asText());
        return String.format(Locale.ROOT, "−%,.2f", delta.negate());
    }
}
