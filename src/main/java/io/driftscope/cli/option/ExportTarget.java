package io.driftscope.cli.option;

import io.driftscope.file.OutputFile;
import io.driftscope.file.OutputKind;
import io.driftscope.report.export.ExportFormat;
import io.driftscope.report.export.RowExport;
import io.driftscope.rows.StagedTable;
import io.driftscope.services.Services;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file that {@code --out} names, checked before any work is done for it. */
public record ExportTarget(OutputFile file, ExportFormat format) {
    public static Optional<ExportTarget> of(@Nullable Path file, Services services) {
        return Optional.ofNullable(file)
                .map(named ->
                        new ExportTarget(services.outputs().file(named, OutputKind.EXPORT), ExportFormat.of(named)));
    }

    public long write(StagedTable rows) {
        return RowExport.toFile(rows, format, file);
    }
}
