package io.github.gluesmith.plugin.cases;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.engine.protocol.Reply.CaseResult;
import io.github.gluesmith.engine.protocol.Reply.Outcome;
import io.github.gluesmith.spec.Problem;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A file of JUnit XML for each job, in the layout of Surefire's and beside them in {@code folder}. */
record JUnitReports(Path folder) {

    /** No Java class, and so none of Surefire's files, has a hyphen in its name. */
    private static final String PREFIX = "TEST-glue-";

    private static final Pattern NOT_IN_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    /** Removes earlier reports, which CI would take for this build's. */
    void removeAllBut(List<String> jobs) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*.xml")) {
            for (Path file : files) {
                if (jobs.stream().map(this::file).noneMatch(file::equals)) {
                    Files.delete(file);
                }
            }
        }
    }

    void write(String job, String testFile, List<CaseResult> results) throws IOException {
        Files.createDirectories(folder);
        try (Writer out = Files.newBufferedWriter(file(job))) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "glue." + job);
            xml.writeAttribute("tests", String.valueOf(results.size()));
            xml.writeAttribute("failures", count(results, Outcome.FAILED));
            xml.writeAttribute("errors", count(results, Outcome.INVALID));
            xml.writeAttribute("skipped", "0");
            xml.writeAttribute(
                    "time",
                    seconds(results.stream().mapToLong(CaseResult::millis).sum()));
            for (CaseResult result : results) {
                write(xml, job, testFile, result);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException("Cannot write " + file(job), e);
        }
    }

    private static void write(XMLStreamWriter xml, String job, String testFile, CaseResult result)
            throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", safe(result.name()));
        xml.writeAttribute("classname", "glue." + job);
        xml.writeAttribute("file", safe(testFile));
        xml.writeAttribute("time", seconds(result.millis()));
        if (result.outcome() != Outcome.PASSED) {
            xml.writeStartElement(result.outcome() == Outcome.FAILED ? "failure" : "error");
            xml.writeAttribute(
                    "message",
                    safe(result.problems()
                            .getFirst()
                            .message()
                            .lines()
                            .findFirst()
                            .orElse("")));
            xml.writeCharacters(
                    safe(result.problems().stream().map(Problem::toString).collect(joining("\n"))));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private Path file(String job) {
        return folder.resolve(PREFIX + job + ".xml");
    }

    private static String count(List<CaseResult> results, Outcome outcome) {
        return String.valueOf(
                results.stream().filter(result -> result.outcome() == outcome).count());
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString();
    }

    /** XML has no way to write most control characters, not even escaped. */
    private static String safe(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("\uFFFD");
    }
}
