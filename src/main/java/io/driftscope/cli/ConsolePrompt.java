package io.driftscope.cli;

import io.driftscope.secrets.Secrets;
import java.util.Optional;

/** Asks for a secret on the terminal, without showing it. */
public final class ConsolePrompt implements Secrets.Prompt {
    @Override
    @SuppressWarnings("SystemConsoleNull") // Java 17 has no console when a stream is redirected.
    public Optional<String> ask(String owner, String key) {
        return Optional.ofNullable(System.console())
                .map(console -> console.readPassword("%s of the %s: ", key, owner))
                .map(String::new);
    }
}
