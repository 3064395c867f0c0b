package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import java.util.Optional;

/** The options of CSV sources and sinks, under Glue's names where it has them. */
final class CsvOptions {

    static final Argument<Character> SEPARATOR = Argument.optional(
            "separator",
            Dialect.CHARACTER,
            "The character between cells. A source finds a comma, semicolon, tab or pipe; a sink writes a comma.");

    static final Argument<Optional<Character>> QUOTE = Argument.withDefault(
            "quoteChar",
            ValueType.TEXT.map(text -> text.equals("-1") ? Optional.empty() : Optional.of(Dialect.character(text))),
            "\"",
            "The character around a cell that holds a separator. In a source, -1 makes quotes ordinary text.");

    static final Argument<Character> ESCAPER = Argument.optional(
            "escaper",
            Dialect.CHARACTER,
            "The character before a quote within quotes. By default the quote is doubled.");

    static final Argument<Boolean> WITH_HEADER =
            Argument.withDefault("withHeader", ValueType.BOOLEAN, "true", "Whether each file has a row of names.");

    static final Argument<Boolean> WRITE_HEADER =
            Argument.optional("writeHeader", ValueType.BOOLEAN, "Glue's name for 'withHeader' in a sink.");

    static final Argument<Boolean> MULTI_LINE = Argument.withDefault(
            "multiLine",
            ValueType.BOOLEAN,
            "true",
            "Whether a cell may hold line breaks. With false, a large file is read in parallel.");

    static final Argument<Long> SKIP_LINES = Argument.optional(
            "skipLines",
            ValueType.wholeNumber(0, 1_000_000),
            "The number of lines above the header. By default a title is found and skipped.");

    static final Argument<Boolean> TRIM = Argument.optional(
            "trim",
            ValueType.BOOLEAN,
            "Whether spaces around cells are dropped. By default they are if the header has one after each separator.");

    static final Argument<Boolean> KEEP_EMPTY_ROWS = Argument.optional(
            "keepEmptyRows",
            ValueType.BOOLEAN,
            "Whether a row of bare separators is a row of nulls. By default it is only in Spark's part files.");

    /** Takes a bare NULL too, which to YAML is no value. */
    private static final ValueType<String> NULL_TEXT =
            ValueType.of("str", node -> node instanceof Node.Scalar scalar ? scalar.text() : ValueType.TEXT.read(node));

    static final Argument<String> NULL_VALUE =
            Argument.optional("nullValue", NULL_TEXT, "The text that stands for null, such as NULL or \\N.");

    static final Argument<String> COMPRESSION = FormatOptions.compression("none", "gzip", "bzip2");

    private CsvOptions() {}

    /** The dialect that the options give, with a comma if they give no separator. */
    static Dialect dialect(Arguments options) {
        char separator = options.find(SEPARATOR).orElse(',');
        Character quote = options.get(QUOTE).orElse(null);
        Character escaper = options.find(ESCAPER).orElse(null);
        return new Dialect(
                        separator,
                        quote,
                        escaper,
                        options.find(MULTI_LINE).orElse(true),
                        options.find(TRIM).orElse(false))
                .checked(options.position(SEPARATOR));
    }
}
