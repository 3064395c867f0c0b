package io.github.gluesmith.engine.init;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.spark.ColumnTypes;
import io.github.gluesmith.engine.spark.LocalFiles;
import io.github.gluesmith.engine.spark.Scratch;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.SinkWriter;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.io.text.Lines;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Makes a sample of a user's data file: a small file that a source with the same options reads as it does the large one. */
public final class DataSample {

    private static final int SMALL_BYTES = 100_000;
    private static final int FIRST_ROWS = 100;
    private static final int LONGEST_ROW = 1_000_000;

    private final SparkSession spark;
    private final Format format;
    private final Arguments options;
    private final Path data;

    private DataSample(SparkSession spark, Format format, Arguments options, Path data) {
        this.spark = spark;
        this.format = format;
        this.options = options;
        this.data = data;
    }

    public static Reply.Sampled of(Supplier<SparkSession> spark, Request.Sample request) {
        try (Scratch scratch = Scratch.create()) {
            Format format = ValueType.oneOf(Format.all()).read(Node.of(request.format()));
            Arguments options = Arguments.bind(
                    "a " + format.name() + " source",
                    format.readOptions(),
                    ValueType.MAPPING.read(Node.of(request.options())));
            // The starter job declares no schema, so validation would refuse these options.
            Spellings.validateApplicable(options, new StructType(), "Add it to the new job together with a 'schema'");
            DataSample sample = new DataSample(spark.get(), format, options, Path.of(request.file()));
            return SparkMessages.explaining(
                    Position.NONE, "Cannot read " + request.file(), () -> sample.take(scratch.path()));
        } catch (ProblemException e) {
            return new Reply.Sampled(e.problems(), null);
        }
    }

    private Reply.Sampled take(Path scratch) {
        try {
            boolean isCopy = Files.size(data) <= SMALL_BYTES;
            Path sample = isCopy ? data : shorten(scratch);
            Format.Scan scan = read(sample);
            long rows = scan.rows().data().count();
            StructType schema = scan.rows().schema();
            Map<String, String> columns = ColumnTypes.of(schema);
            String content = Base64.getEncoder().encodeToString(Files.readAllBytes(sample));
            return new Reply.Sampled(
                    scan.rejects().flatMap(rejects -> badRecords(rejects, rows)).stream()
                            .toList(),
                    new Reply.Sample(content, isCopy, rows, columns, schema.toDDL()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Problem> badRecords(Rejects rejects, long good) {
        Rejects.Tally tally = rejects.tally();
        return rejects.example()
                .map(
                        example -> new Problem(
                                Position.NONE,
                                good == 0 ? Problem.Severity.ERROR : Problem.Severity.WARNING,
                                "Cannot read " + tally.errors() + " of the first " + tally.rows() + " records of "
                                        + data + ". "
                                        + example.reason()
                                        + " A run fails on those until they are mended, or the source has a 'stageThreshold'."));
    }

    private Path shorten(Path scratch) throws IOException {
        // Whatever is wrong with the file's start is told here, under its own name.
        Dataset<Row> all = read(data).rows().visible();
        List<Row> first = all.takeAsList(FIRST_ROWS);
        List<Row> kept = new ArrayList<>();
        long characters = 0;
        for (int i = 0; i < first.size() && characters < SMALL_BYTES; i++) {
            kept.add(first.get(i));
            characters += first.get(i).json().length();
        }
        if (characters > LONGEST_ROW) {
            throw tooLong();
        }
        Path sample = scratch.resolve("sample");
        if (format.name().equals("csv")) {
            cutLines(sample);
        } else {
            rewrite(spark.createDataFrame(kept, all.schema()), scratch.resolve("staged"), sample);
        }
        return sample;
    }

    /** CSV keeps its own first lines, with whatever title, separator and quotes the options speak of. */
    private void cutLines(Path sample) throws IOException {
        Split whole = Split.whole(LocalFiles.list(spark, data).files().get(0));
        List<String> head = TextFiles.of(spark, options).read(whole, text -> head(new Lines(text, whole)));
        for (int lines = head.size(); lines > 0; lines--) {
            Files.writeString(sample, String.join("", head.subList(0, lines)), encoding());
            // The reader refuses a file that ends within quotes.
            if (new Problems().attempt(() -> countRows(sample)).orElse(0L) > 0) {
                return;
            }
        }
        throw new ProblemException("Cannot find a whole record in the first " + head.size() + " lines of " + data
                + ". Save a few records as a file of their own, and name that.");
    }

    private static List<String> head(Lines lines) throws IOException {
        List<String> head = new ArrayList<>();
        long characters = 0;
        for (String line = lines.next(); line != null && head.size() <= FIRST_ROWS; line = lines.next()) {
            characters += line.length();
            if (characters > (head.size() < 2 ? LONGEST_ROW : SMALL_BYTES)) {
                break;
            }
            head.add(line + lines.ending());
        }
        return head;
    }

    private void rewrite(Dataset<Row> rows, Path staging, Path sample) throws IOException {
        Arguments defaults = Arguments.bind("a sample", format.writeOptions(), Node.Mapping.empty(Position.NONE));
        Folder folder = LocalFiles.folder(spark, staging);
        Staged staged = SinkWriter.of(rows.coalesce(1), "the sample", format, defaults, List.of())
                .write(folder, UnaryOperator.identity());
        Files.move(staging.resolve(staged.files().keySet().iterator().next()), sample);
        if (options.isGiven(FormatOptions.ENCODING)) {
            Files.writeString(sample, Files.readString(sample), encoding());
        }
    }

    private long countRows(Path file) {
        return SparkMessages.explaining(
                Position.NONE,
                "Cannot read the sample",
                () -> read(file).rows().data().count());
    }

    private Format.Scan read(Path file) {
        return format.read(spark, LocalFiles.list(spark, file), Optional.empty(), options);
    }

    private Charset encoding() {
        return options.get(FormatOptions.ENCODING);
    }

    private ProblemException tooLong() {
        return new ProblemException(
                "A record at the start of " + data + " is longer than 1 MB, which is too much for a "
                        + "sample. Save a few short records as a file of their own, and name that.");
    }
}
