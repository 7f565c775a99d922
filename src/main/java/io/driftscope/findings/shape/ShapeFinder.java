package io.driftscope.findings.shape;

import static java.util.stream.Collectors.joining;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.roles.EventTimes;
import io.driftscope.table.Comparison;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out a {@link TableShape} from one version and the steps that led to it. */
public final class ShapeFinder {
    /** Each dimension multiplies the size of a profile. */
    private static final int MAX_DIMENSIONS = 24;
    /** DuckDB groups by at most 64 columns at once. */
    private static final int MAX_LABELS = 60;
    /** A column with more different values than this share of the rows names rows, and does not group them. */
    private static final double MAX_LABEL_DISTINCT = 0.3;
    /** A label is a dimension if its 30 commonest values hold this share of the rows. */
    private static final double DIMENSION_TOP_30 = 0.4;
    /** It is one as well if its commonest value holds this share. */
    private static final double DIMENSION_TOP = 0.04;
    /** A whole number with no more values than this, such as a rating, is a dimension as well as a measure. */
    private static final int MAX_RATING_VALUES = 12;
    /** The share of the rows in which a date must be the day of a timestamp, for the two to be one event time. */
    private static final double SAME_DAY = 0.95;
    /** A column with at most this many values for each entity is decided by the entity. */
    private static final double TRAIT_VALUES = 1.1;
    /** With fewer different seconds in the quarter hour, a sample by time would be one of whole batches. */
    private static final int MIN_FINE_TIMES = 600;

    /** What the user, dbt or the schema says. What is missing is inferred. */
    public record Known(List<TableColumn> key, Optional<TableColumn> eventTime, List<TableColumn> ignored) {}

    private final Workspace workspace;
    private final TableRows rows;
    private final Version version;
    private final List<Comparison> steps;

    /** @param steps the last few that led to the version, oldest first */
    public ShapeFinder(Workspace workspace, TableRows rows, Version version, List<Comparison> steps) {
        this.workspace = workspace;
        this.rows = rows;
        this.version = version;
        this.steps = steps;
    }

    public TableShape find(Known known) {
        workspace.progress().report("Looking at the table's columns", Progress.UNKNOWN);
        Set<TableColumn> present = rows.columnsAt(version);
        List<TableColumn> all = Slots.except(
                rows.columns().stream().filter(present::contains).toList(), Slots.except(known.ignored(), known.key()));
        LoadedValues loaded = new LoadedValues(
                workspace,
                rows,
                steps.isEmpty() ? List.of(new Comparison(version.table().empty(), version)) : steps,
                all);
        List<TableColumn> loadColumns = Slots.except(
                loaded.loadColumns(),
                Slots.union(known.key(), known.eventTime().stream().toList()));
        List<TableColumn> columns = Slots.except(all, loadColumns);
        List<TableColumn> times = likeliestFirst(Slots.except(loaded.times(), loadColumns), loaded);
        Optional<TableColumn> first = known.eventTime().or(() -> times.stream().findFirst());
        SampleTable sample = new SampleTable(
                workspace,
                rows,
                version,
                columns,
                first.map(column -> new EventTime(column, List.of(), true, rows.zone())));
        Optional<EventTime> time = first.map(column -> eventTime(sample, column, times));

        long tableRows = rows.count(version);
        RecentRuns runs = new RecentRuns(workspace, rows, steps, tableRows);
        List<TableColumn> timeColumns = time.map(EventTime::columns).orElse(List.of());
        Optional<TableColumn> id = known.key().isEmpty()
                ? versionId().or(new KeySearch(sample, Slots.except(columns, timeColumns))::surrogate)
                : Optional.empty();
        List<TableColumn> regenerated = id
                .filter(column ->
                        columns.size() > 1 && runs.regenerates(column, Slots.except(columns, List.of(column))))
                .stream()
                .toList();
        List<TableColumn> kept = Slots.except(columns, regenerated);
        KeySearch keys = new KeySearch(sample, kept);
        List<TableColumn> key = known.key().isEmpty() ? Slots.except(id.stream().toList(), regenerated) : known.key();
        FormFinder.Found form = new FormFinder(workspace, sample, keys, time, runs)
                .find(
                        key,
                        id.isPresent() || key.size() == 1 || !loadColumns.isEmpty(),
                        first.filter(loaded::advances).isPresent(),
                        kept.stream().filter(TableColumn::isNumber).toList());

        // In a time series an id says no more than the period and the entity do.
        boolean idOnly = key.size() == 1 && form.form() != TableForm.CURRENT_STATE && !timeColumns.contains(key.get(0));
        List<TableColumn> content = idOnly && kept.size() > 1 ? Slots.except(kept, key) : kept;
        List<TableColumn> traits = traits(sample, form, Slots.except(content, timeColumns));
        List<TableColumn> plain = Slots.except(content, timeColumns).stream()
                .filter(column -> !isCalendar(sample, column, time))
                .toList();
        List<TableColumn> measures = Slots.except(plain, Slots.union(traits, form.key())).stream()
                .filter(column -> column.isNumber() && !ColumnNames.isCode(column))
                .toList();
        List<TableColumn> labels = labels(sample, plain, measures);
        return new TableShape(
                form.form(),
                time,
                form.key(),
                Slots.except(rows.columns().stream().filter(present::contains).toList(), kept),
                content,
                measures,
                labels,
                labels.stream()
                        .filter(column -> isDimension(sample.spread(column)))
                        .limit(MAX_DIMENSIONS)
                        .toList(),
                form.entity(),
                traits,
                new TableShape.Facts(
                        form.keyedByDay(), hasFineTimes(sample, time), form.periodDays(), form.entities(), tableRows));
    }

    /** In a young dbt snapshot the entity's key is still all but unique, and each new version would pass for a duplicate. */
    private Optional<TableColumn> versionId() {
        return Scd2Mapping.find(version.schema(), Scd2Mapping.Role.SCD_ID.dbtName())
                .flatMap(field -> rows.named(field.name()).stream().findFirst());
    }

    private List<TableColumn> likeliestFirst(List<TableColumn> times, LoadedValues loaded) {
        List<String> byName = EventTimes.candidates(rows.layout().comparison());
        return times.stream()
                .filter(column -> loaded.advances(column) || !EventTimes.isOtherTime(column.name()))
                .sorted(Comparator.comparing((TableColumn column) -> !loaded.advances(column))
                        .thenComparingInt(column ->
                                byName.contains(column.name()) ? byName.indexOf(column.name()) : byName.size()))
                .toList();
    }

    /** A date and the timestamp that it is the day of are one event time, known by the timestamp. */
    private EventTime eventTime(SampleTable sample, TableColumn first, List<TableColumn> times) {
        List<TableColumn> all = Slots.union(List.of(first), times);
        String figures = all.stream()
                .map(column -> new EventTime(column, List.of(), true, rows.zone()))
                .map(each -> "avg(CAST(" + each.day() + " = _day AS INTEGER)), count(DISTINCT CAST("
                        + each.local(each.column().slot()) + " AS TIME))")
                .collect(joining(", "));
        return workspace.one("SELECT " + figures + " FROM " + sample.table(), row -> {
            List<TableColumn> clocks = new ArrayList<>();
            List<TableColumn> days = new ArrayList<>();
            for (int index = 0; index < all.size(); index++) {
                if (index == 0 || Workspace.numberOrZero(row, 2 * index + 1) >= SAME_DAY) {
                    (row.getLong(2 * index + 2) > 5 ? clocks : days).add(all.get(index));
                }
            }
            TableColumn main = clocks.isEmpty() ? first : clocks.get(0);
            return new EventTime(main, Slots.except(days, List.of(main)), !clocks.isEmpty(), rows.zone());
        });
    }

    private boolean hasFineTimes(SampleTable sample, Optional<EventTime> time) {
        return time.filter(EventTime::hasClock)
                .filter(event -> sample.distinct(List.of(
                                "epoch_ms(" + event.local(event.column().slot()) + ") // 1000 % 900"))[0]
                        >= MIN_FINE_TIMES)
                .isPresent();
    }

    /** A column that the event day decides, such as the week or the weekday, says nothing of its own. */
    private static boolean isCalendar(SampleTable sample, TableColumn column, Optional<EventTime> time) {
        SampleTable.Spread spread = sample.spread(column);
        return time.isPresent()
                && spread.distinct() > 1
                && spread.perDay() == 1
                && spread.values()
                        > 5
                                * sample.spread(time.get().column()).distinct()
                                / sample.spread(time.get().column()).perDay()
                && column.kind() != TableColumn.Kind.FRACTIONAL;
    }

    private static List<TableColumn> labels(SampleTable sample, List<TableColumn> plain, List<TableColumn> measures) {
        return plain.stream()
                .filter(column -> switch (column.kind()) {
                    case TEXT, BOOLEAN -> true;
                    case WHOLE ->
                        !measures.contains(column) || sample.spread(column).distinct() <= MAX_RATING_VALUES;
                    default -> false;
                })
                .filter(column -> sample.spread(column).distinct() >= (measures.contains(column) ? 2 : 1)
                        && sample.spread(column).distinct() < MAX_LABEL_DISTINCT * sample.rows() + 10)
                .sorted(Comparator.comparing((TableColumn column) -> !isDimension(sample.spread(column)))
                        .thenComparing(column -> sample.spread(column).distinct() == 1)
                        .thenComparing(measures::contains)
                        .thenComparing(sample.mostReadableFirst()))
                .limit(MAX_LABELS)
                .toList();
    }

    private static boolean isDimension(SampleTable.Spread spread) {
        return spread.top30Share() >= DIMENSION_TOP_30 || spread.topShare() >= DIMENSION_TOP;
    }

    private static List<TableColumn> traits(SampleTable sample, FormFinder.Found form, List<TableColumn> columns) {
        List<TableColumn> candidates = form.form() == TableForm.TIME_SERIES
                        && !form.entity().isEmpty()
                ? columns.stream()
                        .filter(column -> sample.spread(column).distinct() > 1
                                && (!column.isNumber() || sample.spread(column).topShare() < 0.3))
                        .toList()
                : columns.stream()
                        .filter(column -> !form.entity().isEmpty() && column.kind() == TableColumn.Kind.TEXT)
                        .toList();
        String entity = Slots.hashOf(form.entity());
        long[] counts = sample.distinct(candidates.stream()
                .flatMap(column -> Stream.of(entity, "hash(" + entity + ", " + column.slot() + ")")
                        .map(value -> "CASE WHEN " + column.slot() + " IS NOT NULL THEN " + value + " END"))
                .toList());
        Stream<TableColumn> decided = IntStream.range(0, candidates.size())
                .filter(index -> counts[2 * index + 1] <= TRAIT_VALUES * counts[2 * index]
                        && (form.form() != TableForm.TIME_SERIES
                                || sample.spread(candidates.get(index)).values() > 3 * counts[2 * index]))
                .mapToObj(candidates::get);
        return Stream.concat(form.entity().stream(), decided)
                .distinct()
                .sorted(sample.mostReadableFirst())
                .toList();
    }
}
