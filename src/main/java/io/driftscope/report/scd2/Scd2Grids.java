package io.driftscope.report.scd2;

import static java.util.stream.Collectors.joining;

import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.report.Moments;
import io.driftscope.report.RowGrids;
import io.driftscope.scd2.Entity;
import io.driftscope.scd2.EntityMovements;
import io.driftscope.scd2.Health;
import io.driftscope.scd2.Migration;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.task.Plural;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays entities, movements, health and migrations out as grids. */
public final class Scd2Grids {
    public static final String OPEN = "open";

    private Scd2Grids() {}

    /** With its fraction of a second, as two boundaries may differ in nothing else. */
    public static String exact(Instant time, Moments moments) {
        return moments.exact(time)
                + (time.equals(time.truncatedTo(ChronoUnit.SECONDS))
                        ? ""
                        : moments.format(".SSSSSS", time).replaceFirst("000$", ""));
    }

    static Cell time(Optional<Instant> time, String absent, Moments moments) {
        return time.map(found -> new Cell(found.toString(), exact(found, moments)))
                .orElse(new Cell(null, absent));
    }

    /** The versions, with the gaps between them and the rows in the source. */
    public static Grid entity(Entity entity, Moments moments) {
        List<List<Cell>> rows = new ArrayList<>();
        List<Cell> blanks = Collections.nCopies(entity.columns().size(), Cell.BLANK);
        for (Entity.Stage version : entity.versions()) {
            version.gapFrom()
                    .ifPresent(from -> rows.add(line(
                            time(Optional.of(from), "", moments), time(version.from(), "", moments), "gap", blanks)));
            rows.add(line(
                    time(version.from(), "NULL", moments),
                    time(version.to(), OPEN, moments),
                    Stream.concat(
                                    Stream.of(step(entity, version)),
                                    version.faults().stream().map(fault -> "[" + fault.id() + "]"))
                            .collect(joining(" "))
                            .strip(),
                    version.values().stream().map(RowGrids::cell).toList()));
        }
        entity.closed()
                .ifPresent(time ->
                        rows.add(line(time(Optional.of(time), "", moments), Cell.BLANK, "no open version", blanks)));
        entity.inSource()
                .orElse(List.of())
                .forEach(row -> rows.add(line(
                        Cell.BLANK,
                        Cell.BLANK,
                        "in the source",
                        entity.columns().stream()
                                .map(name -> row.containsKey(name) ? RowGrids.cell(row.get(name)) : Cell.BLANK)
                                .toList())));
        return new Grid(
                Stream.concat(Stream.of("valid from", "valid to", "what changed"), entity.columns().stream())
                        .map(Column::text)
                        .toList(),
                rows);
    }

    private static String step(Entity entity, Entity.Stage version) {
        return version.tombstone()
                ? "deleted"
                : version.changed().stream().map(entity.columns()::get).collect(joining(", "));
    }

    private static List<Cell> line(Cell from, Cell to, String note, List<Cell> values) {
        return Stream.concat(Stream.of(from, to, Cell.of(note)), values.stream())
                .toList();
    }

    public static String state(EntityMovements.State state) {
        return state.exists() ? Figures.key(state.value()) : "(absent)";
    }

    /** The values that occur in a matrix, the commonest first and absence last. */
    public static List<EntityMovements.State> states(EntityMovements.Matrix matrix) {
        Map<EntityMovements.State, Long> counts = new LinkedHashMap<>();
        matrix.moves()
                .forEach(move -> Stream.of(move.before(), move.after())
                        .forEach(state -> counts.merge(state, move.count(), Long::sum)));
        return counts.keySet().stream()
                .sorted(Comparator.comparing((EntityMovements.State state) -> !state.exists())
                        .thenComparing(counts::get, Comparator.reverseOrder()))
                .toList();
    }

    /** A row for each value before, and a column for each value after. */
    public static Grid matrix(EntityMovements.Matrix matrix) {
        List<EntityMovements.State> states = states(matrix);
        Map<List<EntityMovements.State>, Long> counts = matrix.moves().stream()
                .collect(Collectors.toMap(move -> List.of(move.before(), move.after()), EntityMovements.Move::count));
        return new Grid(
                Stream.concat(
                                Stream.of(Column.text(matrix.column() + ": from ↓ to →")),
                                states.stream().map(state -> Column.number(state(state))))
                        .toList(),
                states.stream()
                        .map(before -> Stream.concat(
                                        Stream.of(Cell.of(state(before))),
                                        states.stream()
                                                .map(after -> Optional.ofNullable(counts.get(List.of(before, after)))
                                                        .map(RowGrids::count)
                                                        .orElse(Cell.BLANK)))
                                .toList())
                        .toList());
    }

    public static Grid moves(EntityMovements.Matrix matrix) {
        Function<EntityMovements.State, Cell> cell =
                state -> state.exists() ? RowGrids.cell(state.value()) : Cell.of(state(state));
        return new Grid(
                List.of(Column.text("from"), Column.text("to"), Column.number("count")),
                matrix.moves().stream()
                        .map(move -> List.of(
                                cell.apply(move.before()), cell.apply(move.after()), RowGrids.count(move.count())))
                        .toList());
    }

    public static String sentence(EntityMovements.Comings comings) {
        return Plural.of(comings.deleted(), "key") + " deleted, " + Figures.count(comings.returned()) + " returned.";
    }

    public static Grid comings(EntityMovements.Comings comings, List<String> key, Moments moments) {
        return new Grid(
                List.of(Column.text(String.join(", ", key)), Column.text("event"), Column.text("at")),
                comings.events().stream()
                        .map(event -> List.of(
                                Cell.of(event.key().toString()),
                                Cell.of(event.returned() ? "returned" : "deleted"),
                                time(Optional.of(event.at()), "", moments)))
                        .toList());
    }

    public static Grid series(ValiditySeries series, List<String> metrics, Moments moments) {
        return new Grid(
                Stream.concat(
                                Stream.of(Column.text("valid at")),
                                metrics.stream().map(Column::number))
                        .toList(),
                series.points().stream()
                        .map(point -> Stream.concat(
                                        Stream.of(time(Optional.of(point.at()), "", moments)),
                                        point.values().stream().map(RowGrids::cell))
                                .toList())
                        .toList());
    }

    public static Grid drivers(Health health) {
        return new Grid(
                List.of(
                        Column.text("column"),
                        Column.number("changed in"),
                        Column.number("sole cause of"),
                        Column.text("note")),
                health.drivers().stream()
                        .map(driver -> List.of(
                                Cell.of(driver.column()),
                                RowGrids.count(driver.changed()),
                                RowGrids.count(driver.alone()),
                                Cell.of(driver.noisy() ? "noisy" : "")))
                        .toList());
    }

    public static String sentence(Migration migration) {
        return migration.agrees()
                ? "The tables agree on all " + Plural.of(migration.shared(), "version") + "."
                : Plural.of(migration.keys(), "key") + (migration.keys() == 1 ? " differs: " : " differ: ")
                        + Plural.of(migration.onlyOld(), "version") + " only in "
                        + migration.old().table().name() + ", " + Figures.count(migration.onlyNew()) + " only in "
                        + migration.replacement().table().name() + ", " + Figures.count(migration.shared())
                        + " in both.";
    }

    /** Which columns were compared, and which could not be. */
    public static String scope(Migration migration) {
        return "Compared: "
                + String.join(
                        ", ",
                        Stream.concat(Stream.of("key", "validity"), migration.columns().stream())
                                .toList()) + "."
                + (migration.unmatched().isEmpty()
                        ? ""
                        : " In one table only: " + String.join(", ", migration.unmatched()) + ".");
    }

    public static Grid differences(Migration migration, Moments moments) {
        return new Grid(
                Stream.concat(
                                Stream.of(String.join(", ", migration.key()), "only in", "valid from", "valid to"),
                                migration.columns().stream())
                        .map(Column::text)
                        .toList(),
                migration.differences().stream()
                        .map(version -> Stream.concat(
                                        Stream.of(
                                                Cell.of(version.key().toString()),
                                                Cell.of((version.inOld() ? "old" : "new")
                                                        + (version.copies() > 1 ? " ×" + version.copies() : "")),
                                                time(version.from(), "NULL", moments),
                                                time(version.to(), OPEN, moments)),
                                        version.values().stream().map(RowGrids::cell))
                                .toList())
                        .toList());
    }
}
