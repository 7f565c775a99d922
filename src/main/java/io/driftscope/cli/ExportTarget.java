package io.driftscope.cli;

import io.driftscope.catalog.Comparison;
import io.driftscope.evidence.ExportFormat;
import io.driftscope.evidence.RowExport;
import io.driftscope.rows.StagedTable;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file that {@code --out} names, checked before any work is done for it. */
record ExportTarget(Path file, ExportFormat format) {
    static Optional<ExportTarget> of(@Nullable Path file, Comparison comparison) {
        return Optional.ofNullable(file).map(named -> {
            RowExport.requireOutside(named, comparison.a().table());
            RowExport.requireOutside(named, comparison.b().table());
            return new ExportTarget(named, ExportFormat.of(named));
        });
    }

    long write(StagedTable rows) {
        return RowExport.toFile(rows, format, file);
    }
}
