package io.github.gluesmith.transform.derive;

import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.shiftright;
import static org.apache.spark.sql.functions.when;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;

/** Adds the IPv4 address that a number stands for: 3221225473 gives 192.0.0.1. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class IntToIp extends Derivation {

    private static final long LAST_ADDRESS = 0xFFFF_FFFFL;
    private static final TextValues.Parser WHOLE_NUMBER =
            TextValues.parser(DataTypes.LongType, Spellings.ORDINARY).orElseThrow();

    public IntToIp() {
        super(
                Signature.of(
                                "Adds the IPv4 address that a number stands for.",
                                DynamicFrame.class,
                                "The input, and a column of dotted addresses. It is null for all but the whole numbers from 0 to 4294967295.")
                        .taking(FRAME, TARGET, SOURCE, VALUE),
                NumericType.class::isInstance,
                "numbers or text");
    }

    public static Dataset<Row> apply(Dataset<Row> data, String targetColumn, String sourceColumn) {
        return apply(DynamicFrame.fromDF(data), targetColumn, sourceColumn).toDF();
    }

    public static DynamicFrame apply(DynamicFrame frame, String targetColumn, String sourceColumn) {
        return new IntToIp().applyTo(frame, targetColumn, sourceColumn);
    }

    @Override
    Column ofText(Column source, Step step) {
        return ofTyped(Udfs.ofText(text -> WHOLE_NUMBER.parse(text), DataTypes.LongType, source), step);
    }

    @Override
    Column ofTyped(Column source, Step step) {
        Column number = source.cast(DataTypes.LongType);
        Column[] octets = IntStream.of(24, 16, 8, 0)
                .mapToObj(shift -> shiftright(number, shift).bitwiseAND(255L).cast(DataTypes.StringType))
                .toArray(Column[]::new);
        return when(
                source.geq(0).and(source.lt(LAST_ADDRESS + 1)).and(source.mod(1).equalTo(0)), concat_ws(".", octets));
    }
}
