package io.driftscope.cli.option;

import io.driftscope.explain.blame.Authors;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.task.Progress;
import io.driftscope.timeline.Timeline;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Where dbt's artifacts are. */
public final class DbtOption {
    @Option(
            names = "--dbt",
            paramLabel = "TARGET_DIR",
            description =
                    "dbt's target folder, a folder or zip of several, or a prefix in the table's bucket; repeat for more. Default: the saved folders.")
    private List<String> locations = new ArrayList<>();

    public Authors authors(Timeline timeline, Settings settings, Progress progress) {
        return locations.isEmpty()
                ? Authors.find(
                        timeline,
                        settings.table(timeline.table()).get(TableSettings.DBT).orElse(List.of()),
                        progress)
                : Authors.load(timeline, locations, progress);
    }
}
