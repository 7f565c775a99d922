package io.driftscope.ui.connection;

import io.driftscope.catalog.CatalogConfig;
import io.driftscope.catalog.ConnectionCheck;
import io.driftscope.catalog.Preset;
import io.driftscope.catalog.PropertyLines;
import io.driftscope.store.Catalogs;
import io.driftscope.task.UserException;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** A catalog's properties while they are typed, tried and saved. */
public final class ConnectionViewModel {
    private final Catalogs catalogs;
    private final Context context;
    private final Optional<CatalogConfig> existing;
    private final ObjectProperty<Preset> preset;
    private final StringProperty name;
    private final StringProperty others = new SimpleStringProperty("");
    private final Map<String, StringProperty> values = new HashMap<>();
    private final LatestTask<List<ConnectionCheck.Outcome>> testing;
    private final LatestTask<List<String>> saving;

    /** What the form held at one moment. It is checked off the FX thread, where a mistake becomes a failure to show. */
    private record Typed(Preset preset, Map<String, String> fields, String others) {
        Map<String, String> properties() {
            Map<String, String> given = new LinkedHashMap<>(fields);
            given.putAll(PropertyLines.parse(others.lines().toList(), "Under other properties, line"));
            Map<String, String> complete = preset.complete(given);
            return CatalogConfig.of("", complete).anchored(complete);
        }
    }

    public ConnectionViewModel(Catalogs catalogs, Context context, Optional<CatalogConfig> existing) {
        this.catalogs = catalogs;
        this.context = context;
        this.existing = existing;
        this.preset = new SimpleObjectProperty<>(
                existing.map(config -> Preset.of(config.properties())).orElse(Preset.REST));
        this.name = new SimpleStringProperty(existing.map(CatalogConfig::name).orElse(""));
        this.testing = context.tasks().latestTask();
        this.saving = context.tasks().latestTask();
        existing.ifPresent(config -> fill(config.properties()));
        preset.subscribe(this::stop);
    }

    private void fill(Map<String, String> properties) {
        Map<String, String> rest = new LinkedHashMap<>(properties);
        fields().forEach(field -> value(field).set(Objects.requireNonNullElse(rest.remove(field.key()), "")));
        // An empty value keeps the preset from adding what the catalog did without.
        preset.get().implied(properties).forEach((key, implied) -> {
            if (!rest.remove(key, implied) && !properties.containsKey(key) && !key.equals("type")) {
                rest.put(key, "");
            }
        });
        others.set(PropertyLines.format(rest));
    }

    private Stream<Preset.Field> fields() {
        return Stream.concat(preset.get().fields().stream(), preset.get().storageFields().stream());
    }

    boolean isNew() {
        return existing.isEmpty();
    }

    ObjectProperty<Preset> preset() {
        return preset;
    }

    StringProperty name() {
        return name;
    }

    StringProperty others() {
        return others;
    }

    StringProperty value(Preset.Field field) {
        return values.computeIfAbsent(field.key(), key -> new SimpleStringProperty(""));
    }

    boolean hasStorageProperties() {
        return !others.get().isBlank()
                || preset.get().storageFields().stream()
                        .anyMatch(field -> !value(field).get().isBlank());
    }

    LatestTask<List<ConnectionCheck.Outcome>> testing() {
        return testing;
    }

    /** Why the form cannot be tried or saved; empty if nothing stands in the way. */
    ObservableValue<String> refusal() {
        return Bindings.createStringBinding(
                () -> saving.failure()
                        .getValue()
                        .or(() -> testing.failure().getValue())
                        .map(Throwable::getMessage)
                        .orElse(""),
                saving.failure(),
                testing.failure());
    }

    void test() {
        Typed typed = typed();
        String called = name.get().isBlank() ? "new" : name.get().strip();
        stop();
        testing.start(
                "Connecting", (progress, soFar) -> catalogs.test(called, typed.properties(), List.of(), progress));
    }

    void save(Runnable onSaved) {
        Typed typed = typed();
        String called = name.get().strip();
        stop();
        saving.start(
                "Saving the catalog",
                (progress, soFar) -> {
                    if (isNew() && catalogs.has(called)) {
                        throw new UserException("There is a catalog " + called + " already.", "Choose another name.");
                    }
                    return catalogs.save(called, typed.properties());
                },
                askedEachRun -> {
                    onSaved.run();
                    context.settings().reload();
                    if (askedEachRun.isEmpty()) {
                        context.notices().say("Saved the catalog " + called);
                    } else {
                        context.notices().report(new UserException(Catalogs.notKept(askedEachRun), ""));
                    }
                });
    }

    private Typed typed() {
        Map<String, String> given = new LinkedHashMap<>();
        fields().filter(field -> !value(field).get().isBlank())
                .forEach(field -> given.put(field.key(), value(field).get().strip()));
        return new Typed(preset.get(), given, others.get());
    }

    void stop() {
        testing.clear();
        saving.clear();
    }
}
