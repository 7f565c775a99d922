package io.driftscope.ui.scd2;

import io.driftscope.report.Figures;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.Entity;
import io.driftscope.scd2.EntityKey;
import io.driftscope.task.Plural;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.task.LatestTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One entity: its versions as bars, and as rows. */
final class EntityPage extends VBox {
    private final EntitiesViewModel model;

    EntityPage(EntitiesViewModel model) {
        super(8);
        this.model = model;
        TextField key = Controls.styled(new TextField(), "small");
        key.setId("entityKey");
        key.setMaxWidth(320);
        key.setPromptText("Type a key, and press Enter");
        key.setOnAction(event -> model.seek(new EntitiesViewModel.Sought(key.getText(), "", Optional.empty())));
        model.sought()
                .subscribe(sought ->
                        key.setText(sought.map(EntitiesViewModel.Sought::key).orElse("")));
        LatestTask<Entity> latestTask = model.latestTask(
                EntitiesViewModel.Page.ENTITY,
                "Finding the entity",
                () -> model.sought()
                        .getValue()
                        .map(sought -> Map.entry(sought, model.moments().zone())),
                List.of(model.sought()),
                (table, sought, progress, soFar) -> new Entities(table.session(), table.history())
                        .find(
                                EntityKey.parse(
                                        sought.getKey().key(), table.history().key()),
                                table.source(),
                                sought.getValue(),
                                progress));
        getChildren()
                .addAll(
                        key,
                        Controls.growing(PeriodPages.pane(latestTask, this::describe)
                                .whenIdle(Placeholder.of(
                                        Feather.USER,
                                        "Which entity?",
                                        "For a key of several columns, put commas between the values."))));
    }

    private List<Node> describe(Entity entity) {
        List<Node> parts = new ArrayList<>();
        model.sought()
                .getValue()
                .ifPresent(sought -> sought.origin()
                        .ifPresent(origin -> parts.add(Controls.styled(
                                AuditPage.origin(model, sought.story(), origin), "callout", "warning"))));
        if (entity.versions().isEmpty()) {
            parts.add(Controls.paragraph("No version has this key."));
        } else {
            parts.add(new VersionBars(
                    entity,
                    model.moments(),
                    model.inspected()
                            .getValue()
                            .flatMap(table -> table.history().changeTime())));
        }
        parts.add(GridTable.of(
                "versions",
                Scd2Grids.entity(entity, model.moments()),
                12,
                model.context().copier()));
        if (entity.inSource().filter(List::isEmpty).isPresent()) {
            parts.add(Controls.paragraph("The source has no row with this key.", "muted"));
        }
        if (entity.versionCount() > entity.versions().size()) {
            parts.add(Controls.paragraph(
                    "These are the first " + Figures.count(entity.versions().size()) + " of "
                            + Plural.of(entity.versionCount(), "version") + ".",
                    "muted"));
        }
        return parts;
    }
}
