package io.driftscope.evidence.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.driftscope.catalog.Comparison;
import io.driftscope.duckdb.Scratch;
import io.driftscope.evidence.Grid;
import io.driftscope.evidence.GridFormat;
import io.driftscope.evidence.Sources;
import io.driftscope.evidence.Workbooks;
import io.driftscope.evidence.page.HtmlPage;
import io.driftscope.evidence.page.Page;
import io.driftscope.evidence.page.TextPage;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import io.driftscope.verify.Verification;
import io.driftscope.workspace.Exhibit;
import io.driftscope.workspace.Investigation;
import io.driftscope.workspace.Release;
import io.driftscope.workspace.StoredJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.IcebergBuild;
import org.apache.iceberg.types.Types;

/** Writes the files of one bundle into a private folder. */
final class Drafter {
    private final Scratch scratch;
    private final Map<String, String> holds = new LinkedHashMap<>();
    private final List<Manifest.Entry> entries = new ArrayList<>();
    private final List<Comparison> comparisons = new ArrayList<>();

    Drafter(Scratch scratch) {
        this.scratch = scratch;
    }

    Draft fill(Investigation investigation, Disclosure disclosure, Sources sources, Progress progress)
            throws IOException {
        List<Gathered> parts = gather(investigation, disclosure, sources, progress);
        progress.report("Writing the report", Progress.UNKNOWN);
        Censor censor = new Censor(
                parts.stream().flatMap(part -> part.droppedValues().stream()).collect(toSet()));
        Reports reports = new Reports(investigation, parts, disclosure, censor, sources.now());
        Page report = reports.report();
        Instant created = sources.now();
        Page summary = reports.summary();
        List<String> omissions = reports.omissions();
        put(
                Manifest.REPORT,
                "The report" + (disclosure.aggregatesOnly() ? "" : ", with sample rows") + ", notes and job names",
                HtmlPage.render(report));
        put(Manifest.SUMMARY, "The summary, for a ticket", TextPage.MARKDOWN.render(summary));
        List<Manifest.Part> described = new ArrayList<>();
        Map<String, String> tools = new TreeMap<>(Map.of(
                "driftscope",
                Release.version(),
                "iceberg",
                IcebergBuild.version(),
                "java",
                Runtime.version().toString()));
        try (Replay replay = new Replay(sources.scratch(), scratch.folder())) {
            tools.put("duckdb", replay.duckDbVersion());
            for (Gathered part : parts) {
                write(part, investigation, censor);
                described.add(describe(part, disclosure, censor, replay, progress));
            }
        }
        put(Manifest.PAGE, "The report again, for Driftscope's window", StoredJson.write(report));
        for (String name : holds.keySet()) {
            entries.add(Hashes.of(name, file(name), progress));
        }
        put(
                Manifest.NAME,
                "The question, the table's location, schemas and snapshot summaries",
                StoredJson.write(new Manifest(
                        Manifest.FORMAT,
                        Manifest.VERSION,
                        report.title(),
                        created.toString(),
                        tools,
                        disclosure,
                        described,
                        entries)));
        entries.add(Hashes.of(Manifest.NAME, file(Manifest.NAME), progress));
        put(Manifest.SUMS, "The hash of every file", Manifest.sums(entries));
        entries.add(Hashes.of(Manifest.SUMS, file(Manifest.SUMS), progress));
        BundleFile.requireWithinLimits("The bundle", entries, "Cap the rows, drop columns, or export aggregates only.");
        return new Draft(scratch, entries, holds, comparisons, omissions, summary, created);
    }

    private List<Gathered> gather(
            Investigation investigation, Disclosure disclosure, Sources sources, Progress progress) throws IOException {
        List<List<Exhibit>> sharing = new ArrayList<>();
        for (Exhibit exhibit : investigation.exhibits()) {
            sharing.stream()
                    .filter(same -> same.get(0).sharesResultWith(exhibit))
                    .findFirst()
                    .ifPresentOrElse(same -> same.add(exhibit), () -> sharing.add(new ArrayList<>(List.of(exhibit))));
        }
        List<Gatherer> gatherers = sharing.stream()
                .map(same -> new Gatherer(sources, same, disclosure, progress))
                .toList();
        gatherers.forEach(gatherer -> comparisons.add(gatherer.comparison()));
        List<String> known = comparisons.stream()
                .flatMap(Redaction::columnsOf)
                .map(Types.NestedField::name)
                .distinct()
                .toList();
        for (String name : disclosure.dropped()) {
            if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new UserException(
                        "Cannot drop " + name + ": there is no such top-level column.", Spelling.advice(name, known));
            }
        }
        List<String> texts = Stream.concat(
                        Stream.of(investigation.title(), investigation.conclusion()),
                        investigation.exhibits().stream()
                                .flatMap(exhibit -> Stream.of(exhibit.title(), exhibit.note())))
                .toList();
        List<Gathered> parts = new ArrayList<>();
        for (Gatherer gatherer : gatherers) {
            parts.add(gatherer.gather(Files.createDirectory(file("comparison-" + (parts.size() + 1))), texts));
        }
        return parts;
    }

    private void write(Gathered part, Investigation investigation, Censor censor) throws IOException {
        String folder = part.folder() + "/";
        Account account = new Account(part, censor);
        Deltas deltas = part.deltas();
        part.rows()
                .ifPresent(rows -> holds.put(
                        folder + Manifest.CHANGES,
                        Plural.of(rows.held(), "changed row") + ", with "
                                + Plural.of(rows.rows().columns().size() - 2L, "column")));
        Map<String, Grid> tables = new LinkedHashMap<>();
        tables.put("deltas", deltas.grid());
        tables.put("causes", deltas.causesGrid());
        tables.put("segments", account.findings());
        tables.put("commits", account.commits());
        Map<String, String> meanings = new HashMap<>(Map.of(
                "deltas",
                "The total"
                        + (deltas.by().isEmpty()
                                ? ""
                                : " and " + Plural.of(deltas.groups().size(), "group")),
                "causes",
                "The change by cause",
                "segments",
                "Where the change sits",
                "commits",
                "The commits and their writers"));
        tables.values().removeIf(grid -> grid.rows().isEmpty());
        ByteArrayOutputStream workbook = new ByteArrayOutputStream();
        Workbooks.write(tables, workbook);
        for (int i = 0; i < investigation.exhibits().size(); i++) {
            Exhibit exhibit = investigation.exhibits().get(i);
            ChangeFile.Listed listed = part.listings().get(exhibit);
            if (listed != null) {
                tables.put(Reports.listingName(i), listed.rows());
                meanings.put(Reports.listingName(i), Plural.of(listed.held(), "pinned row"));
                if (exhibit.sql() != null) {
                    put(folder + Reports.listingName(i) + ".sql", "A pinned query", exhibit.sql());
                }
            }
        }
        for (Map.Entry<String, Grid> table : tables.entrySet()) {
            put(
                    folder + table.getKey() + ".csv",
                    meanings.getOrDefault(table.getKey(), ""),
                    GridFormat.CSV.render(table.getValue()));
        }
        put(folder + Manifest.WORKBOOK, "The result tables, for Excel", workbook.toByteArray());
        put(folder + Manifest.RESULT, "The figures, for programs", StoredJson.write(deltas));
        for (Map.Entry<String, String> sql : part.sql().entrySet()) {
            put(folder + sql.getKey(), "The question as SQL", sql.getValue());
        }
        Optional<Verification> verification = part.publishedVerification();
        if (verification.isPresent()) {
            put(
                    folder + "verification.json",
                    "The second engine's answer",
                    StoredJson.write(Verifications.toJson(verification.get())));
        }
    }

    /** The rows are added up here as a reader's check will, so that it never blames a sound bundle. */
    private Manifest.Part describe(
            Gathered part, Disclosure disclosure, Censor censor, Replay replay, Progress progress) {
        Comparison comparison = part.comparison();
        Function<Optional<String>, Manifest.Part> with = notEnough -> new Manifest.Part(
                part.folder(),
                part.question().withTables(Sides::address),
                part.exhibits().get(0).askedAt(),
                part.redaction().withheldFilters(),
                part.assessment().verdict().id(),
                Sides.of(comparison.a(), comparison.schemaA(), disclosure, censor),
                Sides.of(comparison.b(), comparison.schemaB(), disclosure, censor),
                part.rows()
                        .map(rows -> new Manifest.Rows(
                                rows.changed(), rows.held(), Sides.formerNames(comparison), notEnough.orElse(null)))
                        .orElse(null));
        Manifest.Part plain = with.apply(Optional.empty());
        if (part.rows().filter(rows -> rows.held() == rows.changed()).isEmpty()
                || addsUp(plain, part.deltas(), replay, progress)) {
            return plain;
        }
        return with.apply(
                Optional.of(
                        part.explanation().diff().facts().schemaChanges().isEmpty()
                                ? "the deltas do not follow from the changed rows alone"
                                : "a column of the question differs between A and B, which moves the figures without changing a row"));
    }

    private boolean addsUp(Manifest.Part part, Deltas deltas, Replay replay, Progress progress) {
        try {
            return replay.disagreements(part, deltas, file(part.file(Manifest.CHANGES)), progress)
                    .isEmpty();
        } catch (UserException lacksAColumn) {
            return false;
        }
    }

    private Path file(String name) {
        return scratch.folder().resolve(name);
    }

    private void put(String name, String what, String text) throws IOException {
        put(name, what, text.getBytes(UTF_8));
    }

    private void put(String name, String what, byte[] content) throws IOException {
        Files.write(file(name), content);
        holds.put(name, what);
    }
}
