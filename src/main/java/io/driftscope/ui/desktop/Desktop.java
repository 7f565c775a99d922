package io.driftscope.ui.desktop;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/** What the window asks of the system around it. */
public interface Desktop {
    void copy(String text);

    Optional<Path> chooseFolder(String title);

    Optional<Path> chooseFile(String title);

    /** Where to save a file. The user has agreed to replace what is there. */
    Optional<Path> chooseTarget(String title, String suggestedName);

    /** The clipboard's text; empty if it has none. */
    String pasted();

    /** Opens a web page or a local file in the user's own program. */
    void browse(URI address);
}
