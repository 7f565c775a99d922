package io.driftscope.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that completes commands and options in bash and zsh.",
        footer = {"%nExample:", "  source <(driftscope completion)"})
final class CompletionCommand implements Runnable {
    @Spec
    private CommandLine.Model.CommandSpec command;

    @Override
    public void run() {
        command.commandLine()
                .getOut()
                .print(AutoComplete.bash("driftscope", command.root().commandLine()));
    }
}
