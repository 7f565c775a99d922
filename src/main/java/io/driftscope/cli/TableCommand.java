package io.driftscope.cli;

import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.services.Services;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a table. */
public abstract class TableCommand {
    protected final Services services;
    protected final Terminal terminal;

    @Parameters(index = "0", paramLabel = "TABLE", description = QuestionOptions.TABLE_HELP)
    protected String table;

    protected TableCommand(Services services, Terminal terminal) {
        this.services = services;
        this.terminal = terminal;
    }
}
