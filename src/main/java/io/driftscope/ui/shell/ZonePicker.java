package io.driftscope.ui.shell;

import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.SearchList;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;

/** Chooses the time zone. */
final class ZonePicker {
    private ZonePicker() {}

    static void show(Node anchor, Consumer<ZoneId> onChosen) {
        List<String> zones = Stream.concat(
                        Stream.of("UTC", ZoneId.systemDefault().getId()),
                        ZoneId.getAvailableZoneIds().stream()
                                .filter(id -> id.matches("(?!Etc|SystemV)\\w+/.*"))
                                .sorted())
                .filter(ZoneId.getAvailableZoneIds()::contains)
                .distinct()
                .toList();
        Flyout flyout = new Flyout();
        SearchList<String> list = new SearchList<>("Search time zones", Controls::label, id -> {
            flyout.hide();
            onChosen.accept(ZoneId.of(id));
        });
        list.setPrefWidth(280);
        list.filter(zones, id -> id, true);
        flyout.with(list).showBelow(anchor);
    }
}
