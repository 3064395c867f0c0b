package io.github.gluesmith.rows.order;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ValueType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.StructType;

/** One entry of an {@code order_by}, such as {@code updated_at desc}. Nulls sort as the smallest value, as in Spark. */
public record SortKey(ColumnPath path, boolean descending, boolean nullsFirst) {

    public static final ValueType<SortKey> TYPE = ValueType.SCALAR.map(SortKey::parse);

    private static final Pattern DIRECTION =
            Pattern.compile("(?: (asc|desc))?(?: nulls (first|last))?\\z", Pattern.CASE_INSENSITIVE);

    private static SortKey parse(Scalar text) {
        String key = text.text().strip();
        Matcher direction = DIRECTION.matcher(key);
        if (!direction.find()) {
            throw new AssertionError("The pattern matches the end of any text");
        }
        boolean descending = "desc".equalsIgnoreCase(direction.group(1));
        return new SortKey(
                ColumnPath.parse(
                        text.withText(key.substring(0, direction.start()).strip())),
                descending,
                direction.group(2) == null ? !descending : direction.group(2).equalsIgnoreCase("first"));
    }

    public Column on(StructType schema, String frame) {
        Column column = path.comparable(schema, frame);
        if (descending) {
            return nullsFirst ? column.desc_nulls_first() : column.desc_nulls_last();
        }
        return nullsFirst ? column.asc_nulls_first() : column.asc_nulls_last();
    }
}
