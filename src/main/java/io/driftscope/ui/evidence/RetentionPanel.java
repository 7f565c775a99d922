package io.driftscope.ui.evidence;

import io.driftscope.file.OutputFile;
import io.driftscope.file.OutputGate;
import io.driftscope.file.OutputKind;
import io.driftscope.report.page.Block;
import io.driftscope.report.page.Page;
import io.driftscope.report.retention.RetentionReview;
import io.driftscope.report.retention.Runbook;
import io.driftscope.settings.Settings;
import io.driftscope.table.Version;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Warns when A or B can expire soon, and shows the table's retention and its runbook. */
public record RetentionPanel(TableContext context, OutputGate outputs) {

    private static final double ROOM_FOR_WORDS = 1420;

    public Node warning() {
        Button warning = Controls.button("", this::show, "pill", "caution", "expiry");
        warning.setId("expiry");
        warning.setGraphic(new FontIcon(Feather.CLOCK));
        warning.setMinWidth(Region.USE_PREF_SIZE);
        warning.setTooltip(Controls.tooltip(""));
        warning.getTooltip().textProperty().bind(warning.textProperty());
        warning.contentDisplayProperty()
                .bind(warning.sceneProperty()
                        .flatMap(Scene::widthProperty)
                        .map(width -> width.doubleValue() < ROOM_FOR_WORDS
                                ? ContentDisplay.GRAPHIC_ONLY
                                : ContentDisplay.LEFT)
                        .orElse(ContentDisplay.LEFT));
        context.analysis().subject().subscribe(subject -> {
            Optional<String> text = subject.flatMap(
                    now -> closeToExpiry(now, "A", now.comparison().a())
                            .or(() -> closeToExpiry(now, "B", now.comparison().b())));
            text.ifPresent(warning::setText);
            Controls.show(warning, text.isPresent());
        });
        return warning;
    }

    private Optional<String> closeToExpiry(Subject subject, String side, Version version) {
        Instant now = context.window().clock().instant();
        return version.snapshot()
                .filter(snapshot -> version.table().equals(subject.table()))
                .map(snapshot -> subject.timeline().retention().forecast(snapshot, now))
                .filter(forecast -> forecast.isClose(now))
                .map(forecast -> side + " " + forecast.brief(now));
    }

    public void show() {
        showPage("Retention", List.of(), (subject, settings) -> {
            RetentionReview review = new RetentionReview(
                    subject.table(),
                    settings,
                    Optional.empty(),
                    context.window().clock().instant(),
                    subject.question().zone());
            List<Block> blocks = new ArrayList<>(review.sides(subject.comparison()));
            blocks.addAll(review.overview());
            Version a = subject.comparison().a();
            blocks.add(Block.heading("Keep A and B"));
            Stream.of(a, subject.comparison().b())
                    .filter(side -> side.snapshot().isPresent())
                    .flatMap(side -> review.remedies().tag(side, review.longestNeed()).blocks().stream())
                    .distinct()
                    .sorted(Comparator.comparing(block -> !(block instanceof Block.Code)))
                    .forEach(blocks::add);
            if (a.snapshot().isPresent()) {
                blocks.add(Block.heading("Go back to A"));
                blocks.addAll(review.remedies().rollBack(a).blocks());
            }
            blocks.addAll(List.of(Block.heading("Every snapshot"), new Block.Table(review.snapshots())));
            return blocks;
        });
    }

    public void showRunbook() {
        Settings settings = context.settings().now();
        Runnable save = () -> context.analysis()
                .current()
                .ifPresent(subject -> context.window()
                        .desktop()
                        .chooseTarget("Save the runbook, as .md or .html", "runbook.md")
                        .ifPresent(file -> context.tasks()
                                .inOrder(
                                        () -> {
                                            OutputFile target = outputs.file(file, OutputKind.REPORT);
                                            Runbook.save(runbook(subject, settings), target);
                                            context.tasks()
                                                    .foreground(() ->
                                                            context.notices().say("Wrote " + file));
                                        },
                                        context.notices()::report)));
        showPage(
                "Audit runbook",
                List.of(Controls.button("Save…", save, "accent")),
                (subject, current) -> runbook(subject, current).blocks());
    }

    private Page runbook(Subject subject, Settings settings) {
        return Runbook.of(
                subject.table(),
                settings,
                context.window().clock().instant(),
                subject.question().zone());
    }

    private void showPage(String title, List<Node> buttons, BiFunction<Subject, Settings, List<Block>> write) {
        Settings settings = context.settings().now();
        context.analysis()
                .current()
                .ifPresent(subject ->
                        PageDialog.show(context.window(), title, buttons, progress -> write.apply(subject, settings)));
    }
}
