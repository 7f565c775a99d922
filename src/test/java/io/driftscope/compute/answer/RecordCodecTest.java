package io.driftscope.compute.answer;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.explain.CauseFinder;
import io.driftscope.explain.Causes;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.blame.Author;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.IntendedFinding;
import io.driftscope.findings.search.FindingsSearch;
import io.driftscope.question.Question;
import io.driftscope.roles.RoleHints;
import io.driftscope.table.Comparison;
import io.driftscope.table.Lookup;
import io.driftscope.table.Version;
import io.driftscope.timeline.Commit;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The codec meets a type only when an answer has a value of it. So a rare finding could be the first to fail. */
class RecordCodecTest {
    private static final Set<Type> CONTAINERS = Set.of(List.class, Map.class, Optional.class);
    private static final Set<Type> WITH_STAND_INS =
            Set.of(OptionalLong.class, OptionalDouble.class, Version.class, Commit.class, Author.class);

    @Test
    void everyTypeThatAnAnswerOrItsKeyCanHoldCanBeStored() {
        Set<Type> seen = new HashSet<>();
        Stream<Class<?>> keys = Stream.of(CauseFinder.class, FindingsSearch.class, AnswerCache.class)
                .flatMap(owner -> Stream.of(owner.getDeclaredClasses()))
                .filter(type -> Set.of("Request", "Inputs", "StoredVersion").contains(type.getSimpleName()));

        assertThat(Stream.concat(keys, Stream.of(Causes.class, FindingsReport.class, Comparison.class, Question.class))
                        .flatMap(type -> unsupportedIn(type, seen))
                        .toList())
                .isEmpty();
        assertThat(seen)
                .contains(Finding.class, Contribution.class, Lookup.class, IntendedFinding.class, RoleHints.class);
    }

    private static Stream<Type> unsupportedIn(Type type, Set<Type> seen) {
        if (!seen.add(type)
                || WITH_STAND_INS.contains(type)
                || (type instanceof Class<?> scalar && RecordCodec.SCALARS.containsKey(scalar))) {
            return Stream.empty();
        }
        Stream<? extends Type> parts;
        if (type instanceof ParameterizedType generic && CONTAINERS.contains(generic.getRawType())) {
            parts = Stream.of(generic.getActualTypeArguments());
        } else if (type instanceof Class<?> plain && plain.isEnum()) {
            parts = Stream.empty();
        } else if (type instanceof Class<?> plain && plain.isSealed()) {
            parts = Stream.of(plain.getPermittedSubclasses());
        } else if (type instanceof Class<?> plain && plain.isRecord()) {
            parts = Stream.of(plain.getRecordComponents()).map(RecordComponent::getGenericType);
        } else {
            return Stream.of(type);
        }
        return parts.flatMap(part -> unsupportedIn(part, seen));
    }
}
