package io.driftscope.report.explain;

import io.driftscope.explain.blame.Author;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.table.OpenTable;
import io.driftscope.timeline.writer.LinkTemplate;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;

/** Links from commits to the jobs that made them, by the table's saved template. */
public record JobLinks(Optional<LinkTemplate> template) implements Function<Author, Optional<URI>> {
    /** Refuses a template that is no web address. */
    public static JobLinks of(Settings settings, OpenTable table) {
        return new JobLinks(settings.table(table).get(TableSettings.JOB_URL).map(LinkTemplate::parse));
    }

    @Override
    public Optional<URI> apply(Author author) {
        return template.flatMap(known -> known.fill(author.commit(), author.writer()));
    }
}
