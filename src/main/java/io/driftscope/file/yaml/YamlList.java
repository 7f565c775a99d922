package io.driftscope.file.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.file.AtomicFile;
import io.driftscope.file.SaveLock;
import io.driftscope.file.TextFile;
import io.driftscope.task.UserException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Adds an item to a list at the top of a YAML file. Every line that is there stays as it is. */
public final class YamlList {
    private YamlList() {}

    /** The item is text, lists and maps. A file that is missing or empty starts with {@code header}. */
    public static void append(Path file, String header, String key, Map<String, Object> item) {
        SaveLock.holding(file, () -> {
            AtomicFile.write(file, appended(file, header, key, item).getBytes(UTF_8));
            return file;
        });
    }

    private static String appended(Path file, String header, String key, Map<String, Object> item) {
        String old = Files.exists(file) ? TextFile.read(file) : "";
        String text =
                YamlFile.parse(file, old).isEmpty() ? (old.isBlank() ? "" : old.stripTrailing() + "\n") + header : old;
        YamlValue root = YamlFile.parse(file, text);
        List<Object> wanted = new ArrayList<>(root.find(key).map(YamlValue::items).orElse(List.of()).stream()
                .map(YamlValue::plain)
                .toList());
        wanted.add(item);
        return root.find(key)
                .flatMap(list -> spliced(text, list, item))
                .filter(candidate -> holds(file, candidate, key, wanted))
                .orElseGet(() -> YamlEdit.set(file, text, List.of(key), wanted));
    }

    private static Optional<String> spliced(String text, YamlValue list, Map<String, Object> item) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        return lines.stream()
                .skip(list.line())
                .filter(line -> line.stripLeading().startsWith("-"))
                .findFirst()
                .map(first -> {
                    String indent = first.substring(0, first.indexOf('-'));
                    lines.addAll(
                            list.span().lastLine() + 1,
                            YamlEdit.dump(List.of(item))
                                    .lines()
                                    .map(line -> indent + line.substring(2))
                                    .toList());
                    String ending = text.contains("\r\n") ? "\r\n" : "\n";
                    return String.join(ending, lines) + ending;
                });
    }

    private static boolean holds(Path file, String text, String key, List<Object> wanted) {
        try {
            return YamlFile.parse(file, text).require(key).plain().equals(wanted);
        } catch (UserException flowStyle) {
            return false;
        }
    }
}
