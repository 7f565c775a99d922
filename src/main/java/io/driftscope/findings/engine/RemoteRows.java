package io.driftscope.findings.engine;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.remote.RemoteTable;
import io.driftscope.engine.EngineProfile;
import io.driftscope.engine.sql.Target;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.EventDays;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.RowsUnavailable;
import io.driftscope.findings.read.SampleRule;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Has an engine read a table's rows. The engine cancels the rows that a load left as they were and takes the samples, and
 * what remains comes into local tables. No file is opened on this machine.
 */
public final class RemoteRows extends TableRows {
    private final RemoteTable remote;
    private final RemoteSql sql;
    private final FileRowCounts files;
    private final StepScans scans;
    private final RowTransfer transfer;
    private final RemoteSamples samples;
    private List<String> latestChanges = List.of();

    /** @param others every version besides A and B that will be read */
    public RemoteRows(
            RemoteTable remote, RowAccess access, Workspace workspace, Comparison comparison, List<Version> others) {
        this(remote, access, workspace, comparison, others, RowTransfer.MAX_ROWS);
    }

    RemoteRows(
            RemoteTable remote,
            RowAccess access,
            Workspace workspace,
            Comparison comparison,
            List<Version> others,
            long maxRows) {
        super(access, comparison, others);
        requireDataFiles(remote.target(), comparison.b());
        remote.engine().requireFormat(comparison.b().table(), workspace.progress());
        this.remote = remote;
        this.sql = new RemoteSql(remote.target(), new RemoteColumns(remote.target(), this, workspace), access.zone());
        this.files = new FileRowCounts(remote.engine(), sql, workspace.progress());
        this.scans = new StepScans(files, sql);
        this.transfer = new RowTransfer(remote.engine(), workspace, maxRows);
        this.samples = new RemoteSamples(files, sql, transfer);
    }

    private static void requireDataFiles(Target target, Version b) {
        String label = target.sql().label();
        String column = target.sql()
                .dataFileColumn()
                .orElseThrow(() -> new RowsUnavailable(
                        "Driftscope has no way to ask " + label + " which data files a run wrote."));
        if (b.table().schemasNewestFirst().stream()
                .anyMatch(schema -> schema.asStruct().caseInsensitiveField(column) != null)) {
            throw new RowsUnavailable("The table's column " + column + " hides the one in which " + label
                    + " names each row's data file.");
        }
    }

    /** The properties say who logs in. Their secrets are references, and are not resolved here. */
    @Override
    public String reader() {
        EngineProfile profile = remote.engine().profile();
        return List.of(
                        profile.name(),
                        profile.dialect().id(),
                        new TreeMap<>(profile.properties()),
                        remote.target().nameOf(layout().comparison().b().table()))
                .toString();
    }

    @Override
    public void requireMetric(Version side, List<TableColumn> asked) {
        String label = remote.engine().profile().label();
        if (!side.lookups().isEmpty()) {
            throw new RowsUnavailable("The question has lookups, whose rows are not fetched from " + label + ".");
        }
        if (!remote.target().translations().isEmpty()) {
            throw new RowsUnavailable("The question has an expression that only " + label + " can compute.");
        }
        asked.stream().filter(column -> column.type().isNested()).findFirst().ifPresent(column -> {
            throw new RowsUnavailable(
                    "The question reads " + column.name() + ", and " + label + " sends lists and maps only as text.");
        });
    }

    @Override
    public long count(Version version) {
        return files.count(version);
    }

    @Override
    public StepSize size(Comparison step) {
        FileRowCounts.Difference difference = files.difference(step);
        return new StepSize(difference.rows(false), difference.rows(true));
    }

    @Override
    public void expect(List<Comparison> steps) {
        files.expect(steps);
    }

    @Override
    public void announce(List<Load> loads, List<TableColumn> wanted) {
        // No file is downloaded, and each transfer has a limit of its own.
    }

    @Override
    public Selected held(Version version, List<TableColumn> wanted, Optional<EventDays> days, SampleRule sample) {
        return held(version, wanted, days, sample, List::of);
    }

    @Override
    public Selected heldBefore(
            List<Load> loads,
            List<TableColumn> wanted,
            Optional<EventDays> days,
            SampleRule sample,
            List<List<TableColumn>> identities) {
        Version start = loads.get(0).start();
        List<List<StepScans.Scan>> groups = scans.of(loads, wanted.size());
        if (groups.size() != 1 || identities.contains(List.of())) {
            return held(start, wanted, days, sample);
        }
        return held(
                start,
                wanted,
                days,
                sample,
                () -> List.of(Fragment.chain(
                        "OR",
                        Fragment.Binding.OR,
                        identities.stream()
                                .map(identity -> isAmong(start, identity, groups.get(0), sample))
                                .toList())));
    }

    private Fragment isAmong(
            Version version, List<TableColumn> identity, List<StepScans.Scan> some, SampleRule sample) {
        return RemoteSql.test(sql.hash(version, identity).sql() + " IN (SELECT h FROM "
                + scans.union(
                        some,
                        sample,
                        scan -> List.of(sql.hash(scan.version(), identity).sql() + " AS h"))
                + ")");
    }

    private Selected held(
            Version version,
            List<TableColumn> wanted,
            Optional<EventDays> days,
            SampleRule sample,
            Supplier<List<Fragment>> more) {
        if (count(version) == 0) {
            return transfer.none(List.of(), wanted);
        }
        List<Fragment> filters = new ArrayList<>(sql.sampled(version, sample));
        days.ifPresent(some -> filters.add(sql.isOn(version, some)));
        filters.addAll(more.get());
        return transfer.fetch(
                sql.select(version, sql.items(version, wanted), filters),
                List.of(),
                wanted,
                count(version) / sample.rate());
    }

    /** Each distinct row comes once, with the number of copies that its load gained or lost. */
    @Override
    public String changed(List<Load> loads, List<TableColumn> wanted, SampleRule sample) {
        List<String> numbers = List.of("_load", "_net");
        String slots = Slots.trailing(wanted);
        long mostRows = loads.stream()
                .map(load -> size(load.change()))
                .mapToLong(size -> (size.removed() + size.added()) / sample.rate())
                .sum();
        List<String> queries = scans.of(loads, wanted.size()).stream()
                .map(group -> scans.union(
                        group,
                        sample,
                        scan -> sql.items(
                                scan.version(), wanted, scan.load() + " AS load_index", scan.sign() + " AS delta")))
                .map(rows -> "SELECT load_index, sum(delta) AS net" + slots + " FROM " + rows + " GROUP BY load_index"
                        + slots + " HAVING sum(delta) <> 0")
                .toList();
        // Each batch is copied into a table of changes, so keeping them all would double the space that those take.
        transfer.drop(latestChanges);
        latestChanges = queries;
        List<String> parts = queries.stream()
                .map(query -> transfer.fetch(query, numbers, wanted, mostRows).sql())
                .toList();
        return "SELECT CAST(_load AS INTEGER) AS _load, CAST(sign(_net) AS INTEGER) AS _sign" + slots
                + " FROM (SELECT *, unnest(range(abs(_net))) FROM ("
                + (parts.isEmpty() ? transfer.none(numbers, wanted).sql() : String.join(" UNION ALL ", parts)) + "))";
    }

    /** If the paths of the files do not all fit in a query, the first ones stand for the rest. */
    @Override
    public String written(Comparison step, List<TableColumn> wanted, SampleRule sample) {
        List<String> paths =
                samples.firstFiles(new StepSide(step, true), Long.MAX_VALUE, StepScans.MAX_LISTED_CHARACTERS);
        return (paths.isEmpty()
                        ? transfer.none(List.of(), wanted)
                        : held(step.b(), wanted, Optional.empty(), sample, () -> List.of(sql.isIn(paths))))
                .sql();
    }

    @Override
    public List<String> some(List<StepSide> sides, List<TableColumn> wanted, long limit) {
        return samples.some(sides, wanted, limit);
    }

    @Override
    public String recent(Version version, List<TableColumn> wanted, Optional<TableColumn> time, long limit) {
        return samples.recent(version, wanted, time, limit);
    }

    @Override
    public String values(Version version, List<TableColumn> wanted, SampleRule sample) {
        return samples.values(version, wanted, sample);
    }

    @Override
    public String times(Version version, TableColumn time) {
        return samples.times(version, time);
    }
}
