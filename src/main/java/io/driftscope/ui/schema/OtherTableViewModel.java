package io.driftscope.ui.schema;

import io.driftscope.catalog.TableLocator;
import io.driftscope.services.Services;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.timeline.References;
import io.driftscope.ui.catalog.TableIndex;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.value.ObservableValue;

/** Takes B from another table, as in the parallel run of a migration. */
public final class OtherTableViewModel {
    private final TableLocator tables;
    private final TableContext context;
    private final TableIndex index;
    private final LatestTask<Version> opening;

    public OtherTableViewModel(Services services, TableContext context) {
        this.tables = services.tables();
        this.context = context;
        this.index = new TableIndex(services.catalogs(), context.window());
        this.opening = context.tasks().latestTask();
    }

    /** The name of B's table; empty while it is A's. */
    ObservableValue<String> other() {
        return context.analysis()
                .subject()
                .map(subject -> subject.map(Subject::comparison)
                        .filter(Comparison::isAcrossTables)
                        .map(pair -> pair.b().table().name())
                        .orElse(""));
    }

    TableIndex index() {
        return index;
    }

    /** What was B becomes A, so that by default the two tables are compared as they are now. */
    void compareWith(String table, String reference, Runnable onOpened) {
        Subject subject = context.analysis().current().orElseThrow();
        opening.start(
                "Opening the table",
                (progress, soFar) -> new References(
                                tables.open(table.strip()), subject.question().zone())
                        .resolve(reference.isBlank() ? "main" : reference),
                version -> {
                    onOpened.run();
                    Comparison now = subject.comparison();
                    context.analysis()
                            .change(asked -> asked.equals(subject)
                                    ? asked.with(new Comparison(now.isAcrossTables() ? now.a() : now.b(), version))
                                    : asked);
                });
    }

    void leave() {
        context.analysis().change(subject -> subject.with(subject.timeline().latestChange()));
    }

    Optional<Path> chooseFolder() {
        return context.window().desktop().chooseFolder("The table to take B from");
    }

    LatestTask<Version> opening() {
        return opening;
    }
}
