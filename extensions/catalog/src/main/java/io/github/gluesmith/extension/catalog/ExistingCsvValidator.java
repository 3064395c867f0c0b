package io.github.gluesmith.extension.catalog;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.files.FileHeads;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.TableColumn;
import java.io.BufferedReader;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Refuses to create a CSV table over existing files with other columns, since Athena reads CSV by position. */
record ExistingCsvValidator(CatalogTable table) {

    /** Reads the first line of each file below {@code location}. Does nothing unless the table's format is CSV. */
    void validateFiles(SparkSession spark, String location) {
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        if (!table.serDe().equals(SerDe.OPEN_CSV.library)
                || Folder.at(hadoop, new Path(location)).dataFiles().isEmpty()) {
            return;
        }
        TextFiles textFiles = TextFiles.of(
                spark, Arguments.bind("the table", List.of(FormatOptions.ENCODING), Node.Mapping.empty(Position.NONE)));
        FileHeads.read(
                        SourceFiles.list(hadoop, location),
                        file -> textFiles
                                .read(
                                        Split.whole(file),
                                        text -> Optional.ofNullable(new BufferedReader(text).readLine()))
                                .flatMap(line -> findMismatch(parseLine(line))))
                .forEach(this::rejectFile);
    }

    /** The description names no cell, because the line may be a record. */
    private Optional<String> findMismatch(String[] cells) {
        List<String> columnNames = getColumnNames();
        int matchingCount = (int) IntStream.range(0, Math.min(cells.length, columnNames.size()))
                .takeWhile(index -> columnNames.get(index).equalsIgnoreCase(cells[index]))
                .count();
        if (table.property(Definitions.HEADER_LINES).equals("1")) {
            // A file may lack trailing columns, which Athena reads as null.
            return matchingCount == cells.length && matchingCount > 0
                    ? Optional.empty()
                    : Optional.of("its header differs at column " + (matchingCount + 1));
        }
        if (cells.length != columnNames.size()) {
            return Optional.of("its first line has " + cells.length + " cells");
        }
        return matchingCount == cells.length
                ? Optional.of("it has a header, but the sink writes none")
                : Optional.empty();
    }

    private String[] parseLine(String line) {
        CsvParserSettings settings = new CsvParserSettings();
        char quote = table.property("quoteChar").charAt(0);
        settings.getFormat().setDelimiter(table.property("separatorChar"));
        settings.getFormat().setQuote(quote);
        settings.getFormat().setQuoteEscape(quote);
        settings.setCommentProcessingEnabled(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(line.length() + 2);
        return Objects.requireNonNullElse(new CsvParser(settings).parseLine(line), new String[0]);
    }

    private void rejectFile(SourceFile file, String mismatch) {
        throw new ProblemException(
                "Cannot create the table " + table.name() + " with the columns " + getColumnNames()
                        + " over the existing file " + file.name() + ": " + mismatch
                        + ", and Athena reads CSV by position. "
                        + "Write that file's columns in its order, move the file away, or run once with 'mode: overwrite_all'.");
    }

    private List<String> getColumnNames() {
        return table.schema().columns().stream().map(TableColumn::name).toList();
    }
}
