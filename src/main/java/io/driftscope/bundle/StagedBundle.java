package io.driftscope.bundle;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.bundle.redaction.Disclosure;
import io.driftscope.bundle.redaction.TextOffer;
import io.driftscope.duckdb.Scratch;
import io.driftscope.file.OutputFile;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.page.Page;
import io.driftscope.store.Investigation;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.iceberg.types.Types;

/** A bundle whose files are ready in a private folder, so that they can be looked over before any leaves the machine. */
public final class StagedBundle implements AutoCloseable {
    /** A file, and what it gives away. */
    public record Content(String path, long bytes, String holds) {}

    private final Scratch scratch;
    private final List<BundleManifest.Entry> entries;
    private final Map<String, String> holds;
    private final List<Comparison> comparisons;
    private final List<String> omissions;
    private final List<TextOffer> offers;
    private final Page summary;
    private final Instant created;

    StagedBundle(
            Scratch scratch,
            List<BundleManifest.Entry> entries,
            Map<String, String> holds,
            List<Comparison> comparisons,
            List<String> omissions,
            List<TextOffer> offers,
            Page summary,
            Instant created) {
        this.scratch = scratch;
        this.entries = List.copyOf(entries);
        this.holds = Map.copyOf(holds);
        this.comparisons = List.copyOf(comparisons);
        this.omissions = List.copyOf(omissions);
        this.offers = List.copyOf(offers);
        this.summary = summary;
        this.created = created;
    }

    /** Answers each pinned question again. The caller closes the draft. */
    public static StagedBundle of(
            Investigation investigation, Disclosure disclosure, AnalysisService service, Progress progress) {
        if (investigation.exhibits().isEmpty()) {
            throw new UserException("Nothing is pinned, so there is nothing to export.", "Pin a result first.");
        }
        Scratch scratch = service.sandboxes().newScratch();
        try {
            return new BundleWriter(scratch).fill(investigation, disclosure, service, progress);
        } catch (IOException failure) {
            scratch.close();
            throw UserException.wrap("Cannot prepare the bundle", "Check that the disk has room.", failure);
        } catch (RuntimeException failure) {
            scratch.close();
            throw failure;
        }
    }

    private Path file(String name) {
        return scratch.folder().resolve(name);
    }

    public List<Content> contents() {
        return entries.stream()
                .map(entry -> new Content(entry.path(), entry.bytes(), holds.getOrDefault(entry.path(), "")))
                .toList();
    }

    /** Before compression. */
    public long bytes() {
        return entries.stream().mapToLong(BundleManifest.Entry::bytes).sum();
    }

    /** What is left out or cut short, in sentences. */
    public List<String> omissions() {
        return omissions;
    }

    /** The free text that the bundle could hold, whether or not it was chosen. */
    public List<TextOffer> offers() {
        return offers;
    }

    public Page summary() {
        return summary;
    }

    /** The columns that can be dropped: the top-level ones of the table, and of each lookup after its alias. */
    public List<String> columns() {
        return comparisons.stream()
                .flatMap(comparison -> Stream.concat(
                        comparison.schemaB().columns().stream().map(Types.NestedField::name),
                        comparison.b().lookups().stream()
                                .flatMap(lookup -> lookup.version().schema().columns().stream()
                                        .map(column -> lookup.alias() + "." + column.name()))))
                .distinct()
                .toList();
    }

    /** Gone when the draft is closed. */
    public Path report() {
        return file(BundleManifest.REPORT);
    }

    /** Writes the zip, all of it or nothing, and returns its SHA-256. */
    public String save(OutputFile target, Progress progress) {
        progress.report("Writing the bundle", Progress.UNKNOWN);
        try {
            target.stream(out -> {
                try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out))) {
                    for (BundleManifest.Entry entry : entries) {
                        add(zip, entry, progress);
                    }
                }
            });
            return Hashes.of("", target.path(), Progress.silent()).sha256();
        } catch (IOException failure) {
            throw UserException.wrap("Cannot read " + target.path() + " after writing it", "", failure);
        }
    }

    private void add(ZipOutputStream zip, BundleManifest.Entry entry, Progress progress) throws IOException {
        ZipEntry item = new ZipEntry(entry.path());
        item.setTimeLocal(LocalDateTime.ofInstant(created, ZoneOffset.UTC));
        zip.setLevel(
                entry.path().endsWith(BundleManifest.CHANGES) ? Deflater.NO_COMPRESSION : Deflater.DEFAULT_COMPRESSION);
        zip.putNextEntry(item);
        try (InputStream in = Files.newInputStream(file(entry.path()))) {
            Hashes.copy(entry.path(), in, zip, Long.MAX_VALUE, progress);
        }
        zip.closeEntry();
    }

    @Override
    public void close() {
        scratch.close();
    }

    public Grid grid() {
        return new Grid(
                List.of(Grid.Column.text("file"), Grid.Column.number("size"), Grid.Column.text("holds")),
                contents().stream()
                        .map(content -> List.of(
                                Grid.Cell.of(content.path()),
                                new Grid.Cell(Long.toString(content.bytes()), Figures.bytes(content.bytes())),
                                Grid.Cell.of(content.holds())))
                        .toList());
    }
}
