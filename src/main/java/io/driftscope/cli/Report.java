package io.driftscope.cli;

import io.driftscope.analysis.Assessed;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.compute.Cost;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.report.LookupText;
import io.driftscope.report.Moments;
import io.driftscope.report.page.Page;
import io.driftscope.report.page.TextPage;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.secrets.CredentialMask;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Flag;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Prints a result in the chosen format: prose and grids for people, one grid as CSV, or JSON. */
public final class Report {
    private final OutputOptions output;
    private final Terminal terminal;

    public Report(OutputOptions output, Terminal terminal) {
        this.output = output;
        this.terminal = terminal;
    }

    public boolean isJson() {
        return output.format() == OutputOptions.Format.JSON;
    }

    public boolean isCsv() {
        return output.format() == OutputOptions.Format.CSV;
    }

    public void json(Assessment assessment, Cost cost, Json.Content fields) {
        Json.writeObject(terminal.out(), json -> {
            fields.write(json);
            Json.writeFlagsAndCost(json, assessment, cost);
        });
    }

    public void json(Assessed<?> result, Json.Content fields) {
        json(result.assessment(), result.cost(), fields);
    }

    public void end(Assessed<?> result) {
        end(result.assessment(), result.cost());
    }

    public void say(String line) {
        output.say(terminal.out(), line);
    }

    void sides(Comparison comparison, ZoneId zone) {
        for (Map.Entry<String, Version> side :
                List.of(Map.entry("A: ", comparison.a()), Map.entry("B: ", comparison.b()))) {
            Version version = side.getValue();
            say(side.getKey()
                    + (comparison.isAcrossTables() ? version.table().fullName() + " at " : "")
                    + version.validity()
                            .map(valid ->
                                    "valid at " + Scd2Grids.exact(valid.at(), new Moments(zone)) + " " + zone + " in ")
                            .orElse("")
                    + version.committed()
                            .map(time -> version.id() + ", committed " + new Moments(zone).exact(time) + " " + zone)
                            .orElse("empty, before any row"));
        }
        LookupText.lines(comparison, zone).forEach(this::say);
    }

    /** SQL to copy, as it is. */
    public void code(String sql) {
        String fence = output.format() == OutputOptions.Format.MARKDOWN ? "    " : "";
        sql.lines().forEach(line -> terminal.out().print(fence + Figures.printable(line) + "\n"));
        say("");
    }

    public void grid(Grid grid) {
        say("");
        output.gridFormat().write(grid, terminal.out());
        say("");
    }

    /** CSV has no room for flags, so they go to standard error. */
    public void end(Assessment assessment, Cost cost) {
        say("Verdict: " + assessment.verdict().label());
        for (Flag flag : assessment.flags()) {
            String line = (flag.code().needsVerification() ? "Verify (" : "Notice (")
                    + flag.code().id() + "): " + CredentialMask.inAddresses(flag.message());
            say(line);
            if (isCsv()) {
                terminal.err().println(Figures.printable(line));
            }
        }
        say(Figures.cost(cost));
    }

    public void page(Page page) {
        terminal.out()
                .print((output.format() == OutputOptions.Format.MARKDOWN ? TextPage.MARKDOWN : TextPage.PLAIN)
                        .render(page));
    }
}
