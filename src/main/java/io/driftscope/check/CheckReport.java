package io.driftscope.check;

import static java.util.stream.Collectors.joining;

import io.driftscope.check.CheckResult.Status;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.report.page.Block;
import io.driftscope.report.page.Page;
import io.driftscope.report.page.TextPage;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The results of a check file, for people, scripts and CI servers. */
public record CheckReport(String file, List<CheckResult> results) {
    private static final Pattern NOT_IN_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    /** A bundle that was asked for and not written counts as broken too. */
    public Status status() {
        return results.stream()
                .map(result -> result.problem().isPresent() ? Status.BROKEN : result.status())
                .max(Comparator.naturalOrder())
                .orElse(Status.PASSED);
    }

    private long count(Status status) {
        return results.stream().filter(result -> result.status() == status).count();
    }

    public Page page() {
        List<Block> blocks = new ArrayList<>();
        for (CheckResult result : results) {
            blocks.add(
                    new Block.Text(Block.Tone.PLAIN, result.status() + " " + result.name(), "– " + result.summary()));
            blocks.addAll(result.details());
        }
        return new Page(
                Plural.of(results.size(), "check") + ": "
                        + Stream.of(Status.values())
                                .filter(status -> count(status) > 0)
                                .map(status -> count(status) + " " + status.id())
                                .collect(joining(", ")),
                "",
                blocks);
    }

    public Grid grid() {
        return new Grid(
                Stream.of("check", "status", "summary", "bundle")
                        .map(Grid.Column::text)
                        .toList(),
                results.stream()
                        .map(result -> List.of(
                                Grid.Cell.of(result.name()),
                                Grid.Cell.of(result.status().id()),
                                Grid.Cell.of(result.summary()),
                                result.bundle()
                                        .map(written ->
                                                Grid.Cell.of(written.file().toString()))
                                        .orElse(Grid.Cell.BLANK)))
                        .toList());
    }

    /** Scripts rely on these fields: they may be added to, and never changed. */
    public String json() {
        StringWriter text = new StringWriter();
        Json.writeObject(text, json -> {
            json.writeStringField("status", status().id());
            for (Status status : Status.values()) {
                json.writeNumberField(status.id(), count(status));
            }
            Json.writeObjects(json, "checks", results, result -> {
                json.writeStringField("name", result.name());
                json.writeStringField("status", result.status().id());
                json.writeStringField("summary", result.summary());
                json.writeStringField(
                        "error", result.problem().map(UserException::getMessage).orElse(null));
                json.writeStringField(
                        "bundle",
                        result.bundle()
                                .map(written -> written.file().toString())
                                .orElse(null));
                json.writeStringField(
                        "bundle_digest",
                        result.bundle().map(CheckResult.Written::digest).orElse(null));
                if (result.outcome().isPresent()) {
                    result.outcome().get().fields().write(json);
                }
            });
        });
        return text.toString();
    }

    String junit() {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuites");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", legal(file));
            xml.writeAttribute("tests", Integer.toString(results.size()));
            xml.writeAttribute("failures", Long.toString(count(Status.FAILED)));
            xml.writeAttribute("errors", Long.toString(count(Status.BROKEN)));
            xml.writeAttribute(
                    "time",
                    seconds(results.stream().mapToLong(CheckResult::millis).sum()));
            for (CheckResult result : results) {
                write(xml, result);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException failure) {
            throw UserException.wrap("Cannot write the JUnit report", "", failure);
        }
        return text + "\n";
    }

    private void write(XMLStreamWriter xml, CheckResult result) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(file));
        xml.writeAttribute("name", legal(result.name()));
        xml.writeAttribute("time", seconds(result.millis()));
        xml.writeStartElement(
                switch (result.status()) {
                    case PASSED -> "system-out";
                    case FAILED -> "failure";
                    case BROKEN -> "error";
                });
        if (result.status() != Status.PASSED) {
            xml.writeAttribute("message", legal(result.summary()));
        }
        xml.writeCharacters(legal(TextPage.PLAIN.render(new Page(result.summary(), "", result.details()))));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String legal(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("\uFFFD");
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString();
    }
}
