package io.driftscope.ui.writers;

import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.Authors;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Timeline;
import io.driftscope.timeline.writer.LinkTemplate;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Who made the open table's commits, and the settings that tell more about them. */
public final class WritersViewModel {
    private record Source(Timeline timeline, List<Path> folders) {}

    private final TableContext context;
    private final LatestTask<Authors> loading;
    private final LatestTask<Authors> trial;
    private final ObjectProperty<Optional<Authors>> authors = new SimpleObjectProperty<>(Optional.empty());

    public WritersViewModel(TableContext context) {
        this.context = context;

        this.trial = context.tasks().latestTask();
        trial.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
        this.loading = new DependentTask<Source, Authors>(
                        context.tasks(),
                        "Reading dbt's artifacts",
                        this::source,
                        (source, progress, soFar) -> Authors.find(source.timeline(), source.folders(), progress))
                .watch(context.analysis().subject(), context.settings().value());
        loading.phase().subscribe(phase -> publish());
    }

    private Optional<Source> source() {
        return context.analysis().current().map(subject -> new Source(subject.timeline(), dbtFolders()));
    }

    private void publish() {
        boolean gaveUp = loading.is(LatestTask.Phase.FAILED) || loading.is(LatestTask.Phase.CANCELLED);
        authors.set(gaveUp ? source().map(known -> Authors.of(known.timeline())) : loading.result());
    }

    /** Empty while dbt's artifacts are being read. */
    public ObservableValue<Optional<Authors>> authors() {
        return authors;
    }

    /** From the commit's summary alone, until the artifacts are there. */
    public Author authorOf(Commit commit) {
        Timeline timeline = context.analysis().current().orElseThrow().timeline();
        return authors.get()
                .filter(loaded -> loaded.timeline().equals(timeline))
                .orElseGet(() -> Authors.of(timeline))
                .of(commit);
    }

    /** Empty if nothing is known of the writer. */
    public String nameOf(Commit commit) {
        return context.analysis()
                .current()
                .map(subject -> authorOf(commit))
                .filter(Author::isKnown)
                .map(Author::name)
                .orElse("");
    }

    public List<Path> dbtFolders() {
        return entry().flatMap(entry -> entry.get(TableSettings.DBT)).orElse(List.of());
    }

    /** It is remembered only once it has been read. */
    public void addDbt(Path place) {
        context.analysis().current().ifPresent(subject -> {
            List<Path> all = Stream.concat(dbtFolders().stream(), Stream.of(place))
                    .distinct()
                    .toList();
            trial.start(
                    "Reading dbt's artifacts",
                    (progress, soFar) -> Authors.load(subject.timeline(), List.of(place.toString()), progress),
                    readable -> context.settings()
                            .change(settings -> settings.table(subject.table()).with(TableSettings.DBT, all)));
        });
    }

    public void forgetDbt() {
        context.analysis()
                .current()
                .ifPresent(subject -> context.settings()
                        .change(settings -> settings.table(subject.table()).without(TableSettings.DBT)));
    }

    String template() {
        return entry().flatMap(entry -> entry.get(TableSettings.JOB_URL)).orElse("");
    }

    /** A blank template removes the link. Any other must be a web address. */
    void saveTemplate(String typed) {
        if (!typed.isBlank()) {
            LinkTemplate.parse(typed);
        }
        context.analysis()
                .current()
                .ifPresent(subject -> context.settings()
                        .change(settings -> typed.isBlank()
                                ? settings.table(subject.table()).without(TableSettings.JOB_URL)
                                : settings.table(subject.table()).with(TableSettings.JOB_URL, typed.strip())));
    }

    /** Says why there is no link, if there is none. */
    void openJob(Author author) {
        try {
            LinkTemplate link = LinkTemplate.parse(template());
            context.window()
                    .desktop()
                    .browse(link.fill(author.commit(), author.writer())
                            .orElseThrow(() -> new UserException(
                                    "This commit records no "
                                            + String.join(" or ", link.missing(author.commit(), author.writer()))
                                            + ", which the link needs.",
                                    "")));
        } catch (UserException refused) {
            context.notices().report(refused);
        }
    }

    private Optional<Settings.Entry> entry() {
        return context.analysis()
                .current()
                .map(subject -> context.settings().now().table(subject.table()));
    }

    TableContext context() {
        return context;
    }
}
