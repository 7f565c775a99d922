package io.driftscope.ui.kit;

import java.nio.file.Path;
import java.util.Optional;

/** What the window asks of the system around it. */
public interface Desktop {
    void copy(String text);

    Optional<Path> chooseFolder(String title);

    Optional<Path> chooseFile(String title);
}
