package io.driftscope.engine.sql;

import io.driftscope.engine.sql.expression.Translator;
import io.driftscope.question.Expression;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A side's lookups in an engine. Each is a subquery whose columns get names of their own, so that none needs qualifying. */
public final class JoinSql {
    private final Target target;
    private final TypedSide side;
    private final ZoneId zone;
    private final Map<String, String> namesByVariable = new LinkedHashMap<>();

    public JoinSql(Target target, TypedSide side, ZoneId zone) {
        side.version().lookups().stream()
                .flatMap(lookup -> lookup.history().stream())
                .forEach(history -> ValiditySql.requireTimestamps(target.sql(), history.columns()));
        this.target = target;
        this.side = side;
        this.zone = zone;
        Aliases aliases = new Aliases();
        Stream.of(
                        side.schemaFrom().schema(),
                        side.schemaFrom().table().metadata().schema())
                .flatMap(schema -> schema.columns().stream())
                .forEach(column -> aliases.reserve(column.name()));
        side.lookups()
                .forEach(lookup -> lookup.side()
                        .inputs()
                        .forEach((variable, input) -> namesByVariable.put(
                                variable, aliases.take(lookup.alias() + "_" + String.join("_", input.names())))));
    }

    public Optional<String> nameOf(Expression expression) {
        return expression instanceof Expression.Variable variable
                ? Optional.ofNullable(namesByVariable.get(variable.name()))
                : Optional.empty();
    }

    List<String> names() {
        return List.copyOf(namesByVariable.values());
    }

    public List<String> clauses(Translator facts) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < side.lookups().size(); i++) {
            TypedSide.Joined lookup = side.lookups().get(i);
            Translator own = new Translator(target, lookup.side(), zone);
            List<String> columns = lookup.side().inputs().keySet().stream()
                    .map(Expression.Variable::new)
                    .map(variable -> Statement.named(
                            own.write(variable).sql(), nameOf(variable).orElseThrow()))
                    .toList();
            lines.add("LEFT JOIN (");
            Statement.select(columns, own.source().clauses(List.of())).forEach(line -> lines.add("  " + line));
            lines.add(") lookup_" + (i + 1) + " ON "
                    + facts.filters(List.of(lookup.on())).get(0).sql());
        }
        return lines;
    }
}
