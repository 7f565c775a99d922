package io.driftscope.settings;

import java.util.List;

/** A feature's settings. List the class in {@code META-INF/services/io.driftscope.settings.SettingsSection}. */
public interface SettingsSection {
    List<Setting<?>> settings();
}
