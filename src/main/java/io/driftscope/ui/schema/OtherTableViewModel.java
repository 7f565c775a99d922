package io.driftscope.ui.schema;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.TableLocator;
import io.driftscope.catalog.Version;
import io.driftscope.timeline.References;
import io.driftscope.ui.catalog.TableIndex;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.value.ObservableValue;

/** Takes B from another table, as in the parallel run of a migration. */
public final class OtherTableViewModel {
    private final TableLocator tables;
    private final Context context;
    private final TableIndex index;
    private final Lane<Version> opening;

    public OtherTableViewModel(Backend backend, Context context) {
        this.tables = backend.tables();
        this.context = context;
        this.index = new TableIndex(backend.catalogs(), context);
        this.opening = context.tasks().lane();
    }

    /** The name of B's table; empty while it is A's. */
    ObservableValue<String> other() {
        return context.inquiry()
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
        Subject subject = context.inquiry().current().orElseThrow();
        opening.start(
                "Opening the table",
                (progress, soFar) -> new References(
                                tables.open(table.strip()), subject.question().zone())
                        .resolve(reference.isBlank() ? "main" : reference),
                version -> {
                    onOpened.run();
                    Comparison now = subject.comparison();
                    context.inquiry()
                            .change(asked -> asked.equals(subject)
                                    ? asked.with(new Comparison(now.isAcrossTables() ? now.a() : now.b(), version))
                                    : asked);
                });
    }

    void leave() {
        context.inquiry().change(subject -> subject.with(subject.timeline().latestChange()));
    }

    Optional<Path> chooseFolder() {
        return context.desktop().chooseFolder("The table to take B from");
    }

    Lane<Version> opening() {
        return opening;
    }
}
