package io.driftscope.cli;

import io.driftscope.evidence.ExportFormat;
import io.driftscope.evidence.RowExport;
import io.driftscope.rows.StagedTable;
import io.driftscope.workspace.OutputFile;
import io.driftscope.workspace.OutputKind;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file that {@code --out} names, checked before any work is done for it. */
record ExportTarget(OutputFile file, ExportFormat format) {
    static Optional<ExportTarget> of(@Nullable Path file, Services services) {
        return Optional.ofNullable(file)
                .map(named ->
                        new ExportTarget(services.outputs().file(named, OutputKind.EXPORT), ExportFormat.of(named)));
    }

    long write(StagedTable rows) {
        return RowExport.toFile(rows, format, file);
    }
}
