package io.driftscope.cli.output;

import io.driftscope.analysis.Assessed;
import io.driftscope.report.Json;
import java.io.PrintWriter;
import java.util.function.Consumer;

/**
 * A command's result in its three forms: a page for people, one table of data, and JSON. Only the form that is printed
 * is produced, so a form may run queries of its own.
 */
public record Document(Consumer<PrintWriter> json, Consumer<PageWriter> page, Consumer<DataWriter> data) {
    public static Document of(Json.Content fields, Consumer<PageWriter> page, Consumer<DataWriter> data) {
        return new Document(out -> Json.writeObject(out, fields), page, data);
    }

    /** Each form ends with the result's verdict and flags. */
    public static Document of(
            Assessed<?> result, Json.Content fields, Consumer<PageWriter> page, Consumer<DataWriter> data) {
        return of(
                withVerdict(result, fields),
                page.andThen(writer -> writer.verdict(result)),
                data.andThen(writer -> writer.flags(result.assessment())));
    }

    public static Json.Content withVerdict(Assessed<?> result, Json.Content fields) {
        return json -> {
            fields.write(json);
            Json.writeFlagsAndCost(json, result.assessment(), result.cost());
        };
    }
}
