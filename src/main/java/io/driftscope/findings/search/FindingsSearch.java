package io.driftscope.findings.search;

import io.driftscope.cache.ResultCache;
import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.answer.AnswerCache;
import io.driftscope.compute.changes.Matching;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.remote.RemoteTable;
import io.driftscope.engine.EngineException;
import io.driftscope.engine.sql.TranslationException;
import io.driftscope.findings.Course;
import io.driftscope.findings.Evidence;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.IntendedFinding;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.detect.table.LoadSchedule;
import io.driftscope.findings.effect.EffectCalculator;
import io.driftscope.findings.engine.RemoteRows;
import io.driftscope.findings.read.FileRows;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.LoadGrouping;
import io.driftscope.findings.read.LoadHistory;
import io.driftscope.findings.read.RowsUnavailable;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.ShapeFinder;
import io.driftscope.findings.shape.TableShape;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.timeline.Run;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what the runs between A and B did that the table's earlier runs did not. */
public final class FindingsSearch {
    /** Each finding costs a few queries, and nobody reads more. */
    private static final int MAX_FINDINGS = 12;

    /** A finding whose evidence is still to be read, which takes the session's lock anew. */
    private record Pending(
            EvidencePlan evidence,
            Function<Evidence, Finding> finding,
            boolean hasUnknownEffect,
            Optional<IntendedFinding> mark) {}

    private record Detected(TableShape shape, List<Pending> findings, FindingsReport rest) {}

    /** What a report depends on, besides the comparison and the metric's question. */
    private record Inputs(
            ZoneId zone,
            List<String> key,
            Optional<String> eventTime,
            List<String> ignored,
            List<String> hidden,
            List<IntendedFinding> intended,
            Optional<Measure> measure,
            Optional<Change> change,
            long missedLoads) {}

    private final TableSession session;
    private final ResultCache cache;

    public FindingsSearch(TableSession session) {
        this.session = session;
        this.cache = session.results();
    }

    public FindingsReport search(FindingsRequest request, Progress progress) {
        if (session.remote().isEmpty()) {
            session.table().requireUnrestricted();
        }
        Comparison comparison = request.comparison();
        if (!comparison.followsCommits()) {
            return FindingsReport.notJudged("No runs lead from A to B, so none could be compared with earlier ones.");
        }
        LoadGrouping grouping = new LoadGrouping(session.timeline(), comparison, request.zone());
        Optional<LoadHistory> loads = grouping.history();
        if (loads.isEmpty()) {
            return FindingsReport.notJudged("B has no run that A lacks.");
        }
        try {
            return keptOrJudged(request, loads.get(), grouping.opensAfterA(), progress);
        } catch (RowsUnavailable unavailable) {
            return notCompared(unavailable.reason());
        } catch (TranslationException failure) {
            return notCompared(failure.problem());
        } catch (EngineException failure) {
            // The search reads more columns and snapshots than the question does, which may still have its answer.
            if (failure.isRefusal() || failure.isDenied() || failure.isMissingSnapshot()) {
                return notCompared(failure.problem());
            }
            throw failure;
        }
    }

    private static FindingsReport notCompared(String cause) {
        return FindingsReport.notJudged("The runs could not be compared with earlier ones. " + cause);
    }

    private FindingsReport keptOrJudged(
            FindingsRequest request, LoadHistory loads, boolean opensAfterA, Progress progress) {
        long start = System.nanoTime();
        Optional<FindingsRequest.Metric> asked = request.metric();
        return new AnswerCache(session, request.comparison())
                .get(
                        new Inputs(
                                request.zone(),
                                request.key(),
                                request.eventTime(),
                                request.ignored(),
                                request.hidden(),
                                request.intended(),
                                asked.map(metric -> metric.diff().measures().get(metric.position())),
                                asked.map(metric -> metric.diff().total().change(metric.position())),
                                LoadSchedule.of(loads)
                                        .map(schedule -> schedule.missed(session.now()))
                                        .orElse(0L)),
                        asked.map(FindingsRequest.Metric::question),
                        FindingsReport.class,
                        progress,
                        () -> judge(request, loads, opensAfterA, progress),
                        kept -> kept.costing(new Cost(
                                0,
                                kept.cost().filesTotal(),
                                0,
                                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start))));
    }

    private FindingsReport judge(FindingsRequest request, LoadHistory loads, boolean opensAfterA, Progress progress) {
        long start = System.nanoTime();
        Detected detected =
                session.withRows(request.zone(), progress, access -> detect(access, request, loads, opensAfterA));

        EvidenceReader evidence = new EvidenceReader(session, detected.shape().time(), request.zone(), progress);
        FindingRanking ranking = new FindingRanking(request);
        List<Finding> bearing = new ArrayList<>();
        List<Finding> others = new ArrayList<>();
        List<FindingsReport.Intended> intended = new ArrayList<>();
        for (Pending pending : detected.findings()) {
            Finding finding = pending.finding().apply(evidence.read(pending.evidence()));
            if (pending.mark().isPresent()) {
                intended.add(new FindingsReport.Intended(finding, pending.mark().get()));
            } else {
                (pending.hasUnknownEffect() || ranking.bearsOnMetric(finding) ? bearing : others).add(finding);
            }
        }
        Comparator<Finding> order = ranking.order(detected.shape());
        FindingsReport rest = detected.rest();
        return new FindingsReport(
                bearing.stream().sorted(order).toList(),
                others.stream().sorted(order).toList(),
                List.copyOf(intended),
                rest.baseline(),
                rest.routine(),
                rest.roles(),
                rest.notes(),
                session.remote().map(remote -> remote.cost(start)).orElse(rest.cost()));
    }

    private Detected detect(RowAccess access, FindingsRequest request, LoadHistory loads, boolean opensAfterA) {
        Optional<RemoteTable> remote = session.remote();
        if (remote.isPresent()) {
            try (Workspace workspace = new Workspace(access)) {
                TableRows rows =
                        new RemoteRows(remote.get(), access, workspace, request.comparison(), loads.versions());
                return detect(access, workspace, rows, request, loads, opensAfterA);
            }
        }
        access.admitLookups(request.comparison().a());
        access.admitLookups(request.comparison().b());
        TableRows rows = new FileRows(access, request.comparison(), loads.versions());
        try (Workspace workspace = new Workspace(access)) {
            return detect(access, workspace, rows, request, loads, opensAfterA);
        } catch (Workspace.DatabaseReplaced replaced) {
            access.release();
            Stream.concat(
                            loads.versions().stream(),
                            Stream.of(request.comparison().a().whole()))
                    .forEach(rows::count);
            try (Workspace workspace = new Workspace(access)) {
                return detect(access, workspace, rows, request, loads, opensAfterA);
            }
        }
    }

    private Detected detect(
            RowAccess access,
            Workspace workspace,
            TableRows rows,
            FindingsRequest request,
            LoadHistory loads,
            boolean opensAfterA) {
        Function<List<String>, List<TableColumn>> named = names -> names.stream()
                .flatMap(name -> rows.named(name).stream())
                .distinct()
                .toList();
        ShapeFinder.Known known = new ShapeFinder.Known(
                named.apply(request.key()),
                named.apply(request.eventTime().stream().toList()).stream().findFirst(),
                named.apply(request.ignored()));
        TableHistory history = new HistoryReader(workspace, rows, cache)
                .read(loads, opensAfterA, known, Set.copyOf(named.apply(request.hidden())));
        TableShape shape = history.shape();
        List<TracedSuspect> suspects = history.loads().size() == 0
                ? List.of()
                : TracedSuspect.allIn(history, session.now(), request.intended());
        Optional<EffectCalculator> calculator = request.metric()
                .filter(metric -> !suspects.isEmpty())
                .map(metric -> new EffectCalculator(
                        workspace,
                        rows,
                        shape,
                        history.changes(),
                        access.metric(rows.layout(), request.comparison(), metric.question()),
                        metric.diff(),
                        metric.position()));
        EffectReader effects = new EffectReader(history.loads(), calculator);
        List<Pending> findings = suspects.stream()
                .sorted(Comparator.comparing(
                                (TracedSuspect traced) -> traced.mark().isPresent())
                        .thenComparingDouble(traced -> -traced.suspect().size()))
                .limit(MAX_FINDINGS)
                .map(traced -> pending(history, traced, effects.read(traced)))
                .toList();
        List<String> notes = new ArrayList<>(Coverage.notes(history));
        notes.addAll(effects.notes());
        if (suspects.size() > MAX_FINDINGS) {
            notes.add("Only the " + MAX_FINDINGS + " findings that concern the most rows are shown, of "
                    + suspects.size() + ".");
        }
        return new Detected(
                shape,
                findings,
                new FindingsReport(
                        List.of(),
                        List.of(),
                        List.of(),
                        Coverage.baseline(history),
                        Optional.of(Routines.of(history, suspects)),
                        Optional.of(new FindingsReport.Roles(
                                shape.form(),
                                shape.key().stream().map(TableColumn::name).toList(),
                                shape.time().stream()
                                        .flatMap(time -> time.columns().stream())
                                        .map(TableColumn::name)
                                        .toList())),
                        List.copyOf(notes),
                        access.cost()));
    }

    private static Pending pending(TableHistory history, TracedSuspect traced, EffectReader.Outcome outcome) {
        Suspect suspect = traced.suspect();
        boolean hasRows =
                suspect.affected() != Suspect.Affected.ABSENT_ROWS && suspect.affected() != Suspect.Affected.TABLE;
        boolean counted = hasRows
                && suspect.rows().loads().stream()
                        .allMatch(load -> history.profile(load).rate() == 1);
        OptionalLong changedRows =
                counted ? OptionalLong.of(history.extent(suspect.rows()).rows()) : OptionalLong.empty();
        List<Run> runs = GuiltyRuns.of(history, suspect);
        Optional<Finding.Listing> listing = hasRows ? Optional.of(listing(history, suspect)) : Optional.empty();
        Course course = traced.course(history.loads());
        boolean precedesA = suspect.first().index() < history.loads().firstJudged();
        return new Pending(
                suspect.evidence(),
                evidence -> new Finding(
                        suspect.code(),
                        runs,
                        suspect.columns(),
                        suspect.segment(),
                        suspect.days(),
                        changedRows,
                        suspect.detail(),
                        evidence,
                        listing,
                        course,
                        precedesA,
                        suspect.size(),
                        outcome.effect()),
                outcome.isUnknown(),
                traced.mark());
    }

    private static Finding.Listing listing(TableHistory history, Suspect suspect) {
        TableShape shape = history.shape();
        List<Load> loads = suspect.rows().loads();
        List<String> filters = new ArrayList<>(suspect.segment().filters());
        shape.time().flatMap(time -> suspect.days().map(time::filter)).ifPresent(filters::add);
        suspect.faultyValue()
                .ifPresent(
                        condition -> filters.add(condition.on(condition.column().sql())));
        return new Finding.Listing(
                new Comparison(loads.get(0).start(), loads.get(loads.size() - 1).end()),
                List.copyOf(filters),
                new Matching(
                        shape.key().stream().map(TableColumn::name).toList(),
                        shape.ignored().stream().map(TableColumn::name).toList()));
    }
}
