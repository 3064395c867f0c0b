package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.TextSource;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructType;

/** Finds the separator and the header in the first lines of one file, or says which option must settle them. */
final class CsvHead {
    /** Spark's files have no title, and an empty row in them is a row of nulls. */
    private static final Pattern WRITTEN_BY_SPARK = Pattern.compile("part-\\d{5,}-");

    /** With room for encodings that shift between character sets. */
    private static final int MOST_BYTES_PER_CHARACTER = 8;

    private static final Comparator<TableGuess> BEST_FIRST = Comparator.comparingDouble(TableGuess::fit)
            .reversed()
            .thenComparingLong(table -> table.first().line());

    private final Split split;
    private final CsvSample sample;
    private final Arguments options;
    private final boolean writtenBySpark;

    /** The declared columns that the file must give. */
    private final List<String> declared;

    private CsvHead(Reader text, SourceFile file, Optional<StructType> schema, Arguments options) throws IOException {
        this.split = Split.whole(file);
        this.sample = new CsvSample(text, split, options);
        this.options = options;
        this.writtenBySpark = WRITTEN_BY_SPARK.matcher(file.path().getName()).find();
        Set<String> folders = Columns.keys(file.partitions().keySet());
        this.declared = schema.stream()
                .flatMap(struct -> Arrays.stream(struct.fieldNames()))
                .filter(name -> !folders.contains(Names.key(name)))
                .toList();
    }

    /** The layout of {@code file}, which has this {@code text}, unless it has no rows. */
    static Optional<CsvLayout> read(Reader text, SourceFile file, Optional<StructType> schema, Arguments options)
            throws IOException {
        CsvHead head = new CsvHead(text, file, schema, options);
        return head.table().map(head::layout);
    }

    private Optional<TableGuess> table() throws IOException {
        if (sample.isBlank()) {
            return Optional.empty();
        }
        Optional<TableGuess> found =
                table(options.find(CsvOptions.SEPARATOR).map(String::valueOf).orElse(sample.separators()));
        boolean mayTrim = options.get(CsvOptions.WITH_HEADER)
                && options.find(CsvOptions.TRIM).isEmpty()
                && !writtenBySpark;
        return mayTrim && found.isPresent() && found.get().isSpacedOut() ? trimmed(found.get()) : found;
    }

    private Optional<TableGuess> trimmed(TableGuess table) throws IOException {
        Dialect trimming = table.dialect().trimming();
        return TableGuess.atTop(
                trimming,
                sample.rows(trimming).stream()
                        .filter(row -> row.line() >= table.first().line())
                        .toList());
    }

    private Optional<TableGuess> table(String separators) throws IOException {
        List<TableGuess> named = new ArrayList<>();
        List<TableGuess> guessed = new ArrayList<>();
        boolean header = options.get(CsvOptions.WITH_HEADER);
        boolean mayHaveTitle = header && !writtenBySpark && !options.isGiven(CsvOptions.SKIP_LINES);
        Dialect given = CsvOptions.dialect(options);
        for (int i = 0; i < separators.length(); i++) {
            char separator = separators.charAt(i);
            if (i == 0 || sample.has(separator)) {
                Dialect dialect = given.withSeparator(separator);
                List<CsvRow> rows = sample.rows(dialect);
                if (mayHaveTitle && !declared.isEmpty()) {
                    TableGuess.withColumns(dialect, rows, Columns.keys(declared))
                            .ifPresent(named::add);
                }
                (mayHaveTitle ? TableGuess.belowTitle(dialect, rows) : Optional.<TableGuess>empty())
                        .or(() -> TableGuess.atTop(dialect, rows))
                        .ifPresent(guessed::add);
            }
        }
        if (!named.isEmpty()) {
            TableGuess table = Collections.min(
                    named, Comparator.comparingLong(guess -> guess.first().line()));
            if (!TitleLines.isTitleOfDeclaredHeader(table, Columns.keys(declared))) {
                throw failure(
                        table.first(),
                        "This is the header, but the lines above it could be records. If they are a title, set"
                                + " 'skipLines: " + (table.first().line() - 1) + "'. If they are records, move them"
                                + " below the header.");
            }
            return Optional.of(table);
        }
        if (guessed.isEmpty()) {
            sample.requireFirstRow(given.withSeparator(separators.charAt(0)));
            return Optional.empty();
        }
        if (!header && !declared.isEmpty()) {
            Optional<TableGuess> asWide = guessed.stream()
                    .filter(table -> table.first().cells().length == declared.size())
                    .findFirst();
            if (asWide.isPresent()) {
                return asWide;
            }
        }
        return Optional.of(best(guessed));
    }

    private TableGuess best(List<TableGuess> tables) {
        List<TableGuess> wide = tables.stream()
                .filter(table ->
                        table.first().cells().length > 1 && table.first().fault() == null)
                .sorted(BEST_FIRST)
                .toList();
        TableGuess best = wide.isEmpty() ? tables.get(0) : wide.get(0);
        if (wide.size() > 1 && BEST_FIRST.compare(best, wide.get(1)) == 0 && !writtenBySpark) {
            throw failure(
                    best.first(),
                    "Its cells could be separated by " + shown(best) + " or by " + shown(wide.get(1))
                            + ". Set 'separator' to say which.");
        }
        if (!best.above().isEmpty() && !TitleLines.isTitleOfInferredHeader(best)) {
            throw failure(
                    best.first(),
                    "This could be a header below a title, or a record below the header. Set 'skipLines' to the"
                            + " number of lines above the header: "
                            + (best.first().line() - 1) + " or " + sample.linesSkipped() + ".");
        }
        return best;
    }

    private CsvLayout layout(TableGuess table) {
        CsvRow first = table.first();
        boolean header = options.get(CsvOptions.WITH_HEADER);
        Dialect dialect = table.dialect();
        CellNames names = new CellNames(split, declared);
        boolean isInFirstSplit = sample.charactersThrough(first) * MOST_BYTES_PER_CHARACTER < TextSource.SMALLEST_SPLIT;
        long titleLines = header ? first.line() - 1 : sample.linesBeforeTable();
        long linesAbove = titleLines + (header ? first.text().lines().count() : 0);
        return new CsvLayout(
                dialect,
                linesAbove,
                titleLines,
                header && first.cells().length > 1 && !writtenBySpark ? first.text() : null,
                header
                        ? names.fromHeader(table)
                        : names.byPosition(first, options.get(FormatOptions.ALLOW_MISSING_COLUMNS)),
                (dialect.quote() == null || !dialect.multiLine()) && isInFirstSplit,
                options.find(CsvOptions.KEEP_EMPTY_ROWS).orElse(writtenBySpark),
                options.find(CsvOptions.NULL_VALUE).orElse(null),
                Spellings.of(options));
    }

    private ProblemException failure(CsvRow row, String message) {
        return split.failure(row.line(), message);
    }

    private static String shown(TableGuess table) {
        return table.dialect().separator() == '\t'
                ? "tabs"
                : "'" + table.dialect().separator() + "'";
    }
}
