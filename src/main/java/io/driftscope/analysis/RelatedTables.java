package io.driftscope.analysis;

import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Finds a table by its names, starting from one that is open. */
public record RelatedTables(OpenTable table, Function<String, OpenTable> tables) {
    /** Takes a name in the same catalog or folder tree; the last two names are the namespace and the table. */
    public Optional<OpenTable> find(List<String> names) {
        List<String> own = names.subList(Math.max(0, names.size() - 2), names.size());
        String dotted = String.join(".", own);
        String location = table.location().replaceFirst("/+$", "");
        String root = location.replaceFirst("([/\\\\][^/\\\\]+){" + own.size() + "}$", "");
        return Stream.of(
                        table.catalog().map(catalog -> catalog + "." + dotted).stream(),
                        Stream.of(String.join(".", names)).filter(name -> names.size() > 2),
                        Stream.of(root + "/" + String.join("/", own), root + "/" + String.join(".db/", own))
                                .filter(path -> table.catalog().isEmpty()))
                .flatMap(Function.identity())
                .flatMap(reference -> tryOpen(reference).stream())
                .findFirst();
    }

    public Optional<OpenTable> sibling(String name) {
        List<String> names = table.namesInCatalog();
        return tryOpen(table.catalog()
                .map(catalog -> catalog + "." + String.join(".", names.subList(0, names.size() - 1)) + "." + name)
                .orElseGet(() -> table.location().replaceFirst("[^/\\\\]+/*$", Matcher.quoteReplacement(name))));
    }

    public Optional<OpenTable> tryOpen(String reference) {
        try {
            return Optional.of(tables.apply(reference));
        } catch (UserException notThere) {
            return Optional.empty();
        }
    }
}
