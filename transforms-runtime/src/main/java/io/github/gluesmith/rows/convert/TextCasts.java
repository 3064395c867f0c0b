package io.github.gluesmith.rows.convert;

import static io.github.gluesmith.rows.errors.ComputedRejects.once;
import static io.github.gluesmith.rows.spark.Udfs.udf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.to_json;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.values.ExactOptions;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.rows.values.TextValues;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The {@link Casts} from and to text. */
public final class TextCasts {

    /** Up to this scale, Spark writes a decimal without an exponent whatever the ANSI mode. */
    private static final int PLAIN_SCALE = 6;

    private TextCasts() {}

    /** The text that {@code bytes} spell in UTF-8, unless they spell none. */
    public static Optional<String> decode(byte[] bytes) {
        try {
            return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    /** Turns into plain digits each of {@code columns} that Spark could format with an exponent, as in 0E-10. */
    public static Dataset<Row> formatSmallDecimals(Dataset<Row> rows, StructType columns) {
        Map<String, Column> formatted = new LinkedHashMap<>();
        for (StructField column : columns.fields()) {
            if (column.dataType() instanceof DecimalType decimal && decimal.scale() > PLAIN_SCALE) {
                formatted.put(
                        column.name(), toText(decimal, column.name()).make().apply(ColumnPath.column(column.name())));
            }
        }
        return formatted.isEmpty() ? rows : rows.withColumns(formatted);
    }

    /** Blank text is null, as an empty cell is. */
    static Optional<Conversion> fromText(DataType to, Spellings spellings, String path) {
        if (to instanceof BinaryType) {
            return Optional.of(Casts.plain(to));
        }
        UDF1<@Nullable String, @Nullable String> refusal = text ->
                text == null || TextValues.strip(text).isEmpty() ? null : TextValues.refusal(text, to, spellings);
        return TextValues.parser(to, spellings)
                .map(any -> Conversion.checked(
                        to,
                        text -> once(udf(new FromText(to, spellings.forField(path)), to))
                                .apply(text),
                        path,
                        text -> udf(refusal, DataTypes.StringType).apply(text)));
    }

    static Conversion toText(DataType from, String path) {
        DataType text = DataTypes.StringType;
        if (from instanceof BinaryType) {
            UDF1<byte @Nullable [], @Nullable String> decode =
                    bytes -> bytes == null ? null : decode(bytes).orElse(null);
            return Conversion.checked(
                    text,
                    bytes -> once(udf(decode, text)).apply(bytes),
                    path,
                    bytes -> lit("The bytes are not UTF-8 text. To keep them, use Map with base64."));
        } else if (from instanceof DecimalType decimal && decimal.scale() > PLAIN_SCALE) {
            UDF1<@Nullable BigDecimal, @Nullable String> plain =
                    number -> number == null ? null : number.toPlainString();
            return Conversion.of(text, number -> udf(plain, text).apply(number));
        } else if (from instanceof StructType || from instanceof ArrayType || from instanceof MapType) {
            return Conversion.of(text, value -> to_json(value, ExactOptions.JSON));
        }
        return Casts.plain(text);
    }

    private static final class FromText extends Parsing<String> {

        private static final long serialVersionUID = 1L;

        FromText(DataType type, Spellings spellings) {
            super(type, spellings);
        }

        @Override
        public @Nullable Object call(@Nullable String text) {
            return text == null ? null : parse(text);
        }
    }
}
