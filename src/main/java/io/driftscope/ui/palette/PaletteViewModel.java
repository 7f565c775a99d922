package io.driftscope.ui.palette;

import static java.util.stream.Collectors.joining;

import io.driftscope.store.Destination;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.RunList;
import io.driftscope.timeline.Timeline;
import io.driftscope.ui.catalog.TableIndex;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds tables, snapshots and actions by what is typed. */
public final class PaletteViewModel {
    record Choice(String kind, String title, String detail, Runnable run) {}

    private static final int MAX_OF_A_KIND = 50;

    private final Supplier<TableContext> front;
    private final TableIndex index;
    private final Consumer<Destination> open;

    public PaletteViewModel(Supplier<TableContext> front, TableIndex index, Consumer<Destination> open) {
        this.front = front;
        this.index = index;
        this.open = open;
    }

    TableIndex index() {
        return index;
    }

    List<Choice> choices(String typed) {
        TableContext context = front.get();
        Predicate<String> matches = TableIndex.matcher(typed);
        Stream<Choice> actions = context.actions().possible().stream()
                .filter(action -> matches.test(action.title()))
                .map(action -> new Choice(
                        "Action",
                        action.title(),
                        action.keys().replace("Shortcut", "Ctrl"),
                        () -> context.actions().run(action)));
        Stream<Choice> tables = index.tables()
                .filter(matches)
                .limit(MAX_OF_A_KIND)
                .map(table -> new Choice("Table", table, "", () -> open.accept(Destination.of(table))));
        Stream<Choice> snapshots = context.analysis().current().filter(subject -> !typed.isBlank()).stream()
                .flatMap(subject -> snapshots(subject, typed.strip(), matches));
        List<Choice> found = Stream.of(tables, actions, snapshots)
                .flatMap(Function.identity())
                .toList();
        return found.isEmpty() && typed.matches(".*[./\\\\].*")
                ? List.of(new Choice("Open", typed.strip(), "", () -> open.accept(Destination.of(typed.strip()))))
                : found;
    }

    private Stream<Choice> snapshots(Subject subject, String typed, Predicate<String> matches) {
        Timeline timeline = subject.timeline();
        Stream<Commit> listed = RunList.runsIn(timeline.allEvents()).stream()
                .filter(Run::isWrite)
                .map(Run::commit)
                .filter(commit -> matches.test(title(subject, commit))
                        || (typed.length() > 2 && Long.toString(commit.id()).startsWith(typed)));
        return Stream.concat(listed.limit(MAX_OF_A_KIND), referredTo(subject, typed).stream())
                .distinct()
                .map(commit -> new Choice(
                        "Snapshot",
                        title(subject, commit),
                        Long.toString(commit.id()),
                        () -> front.get().analysis().compare(timeline.changeOf(commit))));
    }

    private static Optional<Commit> referredTo(Subject subject, String typed) {
        try {
            return subject.timeline()
                    .commit(new References(subject.table(), subject.question().zone()).resolve(typed));
        } catch (UserException noReference) {
            return Optional.empty();
        }
    }

    private static String title(Subject subject, Commit commit) {
        return Stream.concat(
                        Stream.of(
                                subject.moments().brief(commit.time()),
                                subject.timeline().run(commit).operation()),
                        commit.refs().stream().map(Commit.Ref::name))
                .collect(joining(" · "));
    }
}
