package io.driftscope.findings.detect;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Condition;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.TableShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names a finding's entities by the trait, or pair of traits, that needs the fewest values and reads best. */
final class EntityNaming {
    /** Entities beyond this many are left out, the finding's own last. */
    private static final int MAX_ENTITIES = 100_000;

    private static final int MAX_TRAITS = 12;
    /** Pairs are made of this many of the most readable traits. */
    private static final int MAX_PAIRED_TRAITS = 6;
    /** A longer list of values describes nothing. */
    private static final int MAX_VALUES = 8;
    /** An entity with less than this share of the rows of the most affected one has only routine changes. */
    private static final double STRAY = 0.1;
    /** If all the entities cannot be named, those with this share of the weight will do. */
    private static final double MOST_WEIGHT = 0.9;
    /** The finding's entities must be this share of those that the name fits. */
    private static final double MIN_PRECISION = 0.7;
    /** A number is as hard to read as this many more names. */
    private static final double NUMBER_PRICE = 1.5;
    /** What it costs that a name fits other entities too, for all of them. */
    private static final double IMPRECISION_PRICE = 8;

    private record Entity(long rows, double weight, List<@Nullable String> traits) {}

    private record Name(FindingSegment segment, double price) {}

    private final List<TableColumn> traits;
    private final List<Entity> entities;

    private EntityNaming(List<TableColumn> traits, List<Entity> entities) {
        this.traits = traits;
        this.entities = entities;
    }

    /** Empty if no traits fit the entities, although they are few. */
    static Optional<FindingSegment> of(TableHistory history, String own, String pool, List<TableColumn> atFault) {
        TableShape shape = history.shape();
        List<TableColumn> traits = history.shown(shape.traits()).stream()
                .filter(trait -> shape.entity().contains(trait)
                        || (trait.kind() != TableColumn.Kind.FRACTIONAL
                                && shape.traits().indexOf(trait) < MAX_TRAITS))
                .toList();
        if (traits.isEmpty()) {
            return Optional.of(FindingSegment.ALL_ROWS);
        }
        String weight = atFault.stream()
                .findFirst()
                .filter(shape.measures()::contains)
                .map(UpdateKind::weight)
                .orElse("1");
        String query = Sql.fill(
                """
                SELECT sum(_own) AS own, sum(_weight) AS weight${texts}
                FROM (SELECT 1 AS _own, ${weight} AS _weight, ${entity} AS _entity${traits} FROM (${own})
                  UNION ALL SELECT 0, 0, ${entity}${traits} FROM (${pool}))
                GROUP BY _entity ORDER BY weight DESC, own DESC, _entity LIMIT ${limit}""",
                Map.of(
                        "texts",
                                traits.stream()
                                        .map(trait -> ", CAST(mode(" + trait.slot() + ") AS VARCHAR)")
                                        .collect(joining()),
                        "weight", weight,
                        "entity", Slots.hashOf(shape.entity()),
                        "traits", Slots.trailing(traits),
                        "own", own,
                        "pool", pool,
                        "limit", Integer.toString(MAX_ENTITIES)));
        List<Entity> entities = history.workspace().query(query, row -> {
            List<@Nullable String> values = new ArrayList<>();
            for (int trait = 0; trait < traits.size(); trait++) {
                values.add(row.getString(trait + 3));
            }
            return new Entity(row.getLong(1), Workspace.numberOrZero(row, 2), values);
        });
        return new EntityNaming(traits, entities).choose();
    }

    private Optional<FindingSegment> choose() {
        long most = entities.stream().mapToLong(Entity::rows).max().orElse(0);
        List<Entity> touched =
                entities.stream().filter(entity -> entity.rows() > STRAY * most).toList();
        List<Entity> heaviest = new ArrayList<>();
        double missing =
                MOST_WEIGHT * entities.stream().mapToDouble(Entity::weight).sum();
        for (Entity entity : entities) {
            if (missing > 0) {
                heaviest.add(entity);
                missing -= entity.weight();
            }
        }
        if (touched.size() > Segments.MAX_ENTITY_SHARE * entities.size()) {
            // Large entities hold most of the weight of any change to all, so only a single one stands out.
            return Optional.of(heaviest)
                    .filter(one -> one.size() == 1)
                    .flatMap(this::name)
                    .or(() -> touched.size() < MOST_WEIGHT * entities.size()
                            ? Optional.empty()
                            : Optional.of(FindingSegment.ALL_ROWS));
        }
        return name(touched).or(() -> name(heaviest));
    }

    private Optional<FindingSegment> name(List<Entity> own) {
        int paired = Math.min(MAX_PAIRED_TRAITS, traits.size());
        return Stream.of(
                        IntStream.range(0, traits.size()).mapToObj(List::of),
                        IntStream.range(0, paired)
                                .boxed()
                                .flatMap(first ->
                                        IntStream.range(first + 1, paired).mapToObj(second -> List.of(first, second))),
                        IntStream.range(0, paired)
                                .boxed()
                                .flatMap(first -> IntStream.range(first + 1, paired)
                                        .boxed()
                                        .flatMap(second -> IntStream.range(second + 1, paired)
                                                .mapToObj(third -> List.of(first, second, third)))))
                .flatMap(Function.identity())
                .flatMap(chosen -> own.isEmpty() ? Stream.empty() : name(own, chosen).stream())
                .min(Comparator.comparingDouble(Name::price))
                .map(Name::segment);
    }

    private Optional<Name> name(List<Entity> own, List<Integer> chosen) {
        FindingSegment segment = FindingSegment.ALL_ROWS;
        Stream<Entity> fitting = entities.stream();
        double price = 0;
        for (int trait : chosen) {
            Set<@Nullable String> values = new TreeSet<>(Comparator.nullsLast(Comparator.<String>naturalOrder()));
            own.forEach(entity -> values.add(entity.traits().get(trait)));
            if (values.size() > MAX_VALUES) {
                return Optional.empty();
            }
            segment = segment.and(new Condition.OneOf(traits.get(trait), new ArrayList<>(values)));
            fitting = fitting.filter(entity -> values.contains(entity.traits().get(trait)));
            // The traits come in the order of how well they read, which settles a tie.
            price += values.size()
                    + trait / 100.0
                    + (traits.get(trait).isNumber() || values.contains(null) ? NUMBER_PRICE : 0);
        }
        double fitted = (double) fitting.count();
        double precision = own.size() / fitted;
        return precision >= MIN_PRECISION && fitted <= Segments.MAX_ENTITY_SHARE * entities.size()
                ? Optional.of(new Name(segment, price + IMPRECISION_PRICE * (1 - precision)))
                : Optional.empty();
    }
}
