package io.github.gluesmith.rows.convert;

import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.rows.values.TextValues;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A UDF that reads text as a source would. Spark's own casts take "1.9" for 1 and "2027-01-02 junk" for a date. */
abstract class Parsing<T> implements UDF1<@Nullable T, @Nullable Object> {

    private static final long serialVersionUID = 1L;

    private final DataType type;
    private final Spellings spellings;
    private transient TextValues.@Nullable Parser parser;

    Parsing(DataType type, Spellings spellings) {
        this.type = type;
        this.spellings = spellings;
    }

    final @Nullable Object parse(String text) {
        if (parser == null) {
            parser = TextValues.parser(type, spellings).orElseThrow();
        }
        return parser.parse(text);
    }
}
