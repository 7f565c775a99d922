package io.driftscope.workspace;

import java.util.List;

/** A feature's settings. List the class in {@code META-INF/services/io.driftscope.workspace.SettingsSection}. */
public interface SettingsSection {
    List<Setting<?>> settings();
}
