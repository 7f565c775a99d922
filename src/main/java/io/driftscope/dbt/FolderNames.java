package io.driftscope.dbt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that a table may have, going by the folder that an engine or a dbt adapter made for it. */
final class FolderNames {
    private static final String UUID = "\\p{XDigit}{8}(?:[-_]?\\p{XDigit}{4}){3}[-_]?\\p{XDigit}{12}";
    /** dbt-athena's "unique" namings put each build in a folder of its own, below the table's. */
    private static final Pattern BUILD_FOLDER = Pattern.compile(UUID);
    /** Hive and Glue add ".db" to a namespace's folder. */
    private static final Pattern NAMESPACE_SUFFIX = Pattern.compile("(?i)(?<=.)(\\.db|[-_]" + UUID + ")$");
    /** Trino and Nessie add a UUID. Snowflake adds eight random characters, unlike a word or a date after a dot. */
    private static final Pattern RANDOM_SUFFIX = Pattern.compile(
            "(?<=.)([-_]" + UUID + "|\\.(?!(?:\\d+|[A-Z]?[a-z]{5,}\\d*|[A-Z]{6,}\\d*)$)\\p{Alnum}{8})$");
    /** dbt builds a table under such a name and then renames it, which leaves its folder as it was. */
    private static final Pattern STAGING_SUFFIX = Pattern.compile("(?i)(?<=.)(__dbt_tmp(_?\\d+|_" + UUID + ")?|__ha)$");

    private FolderNames() {}

    static List<String> folders(String location) {
        return Arrays.stream(location.split("[/\\\\]", -1))
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /** The most literal reading comes first, since a model may itself have a name that looks like a suffixed one. */
    static List<List<String>> readings(List<String> folders) {
        int last = folders.size() - 1;
        if (last > 0 && BUILD_FOLDER.matcher(folders.get(last)).matches()) {
            last--;
        }
        if (last < 0) {
            return List.of();
        }
        List<String> namespace = folders.subList(0, last).stream()
                .map(folder -> without(NAMESPACE_SUFFIX, folder))
                .toList();
        String stem = without(RANDOM_SUFFIX, folders.get(last));
        return Stream.of(folders.get(last), stem, without(STAGING_SUFFIX, stem))
                .distinct()
                .map(name -> Stream.concat(namespace.stream(), Stream.of(name)).toList())
                .toList();
    }

    /** Whether the node's own config puts its table in these folders, which then need not end in its name. */
    static boolean areConfiguredBy(DbtNode node, List<String> folders) {
        if (node.setting("external_location")
                .map(FolderNames::folders)
                .filter(folders::equals)
                .isPresent()) {
            return true;
        }
        List<String> relation = node.relation().map(RelationName::parts).orElse(List.of());
        if (relation.size() < 2 || node.setting("base_location_subpath").isEmpty()) {
            return false;
        }
        List<String> ending = new ArrayList<>(relation.subList(relation.size() - 2, relation.size()));
        ending.addAll(folders(node.setting("base_location_subpath").orElseThrow()));
        return readings(folders).stream()
                .filter(names -> names.size() >= ending.size())
                .map(names -> String.join("/", names.subList(names.size() - ending.size(), names.size())))
                .anyMatch(String.join("/", ending)::equalsIgnoreCase);
    }

    private static String without(Pattern suffix, String name) {
        return suffix.matcher(name).replaceFirst("");
    }
}
