package io.github.gluesmith.rows;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.spark.SparkMessages;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class SparkMessagesTest {

    private static double grams(String text) {
        return Double.parseDouble(text);
    }

    @Test
    void aFunctionThatThrowsIsNamedWithItsLine() {
        UDF1<String, Double> grams = text -> grams(text);
        Dataset<Row> rows = TestSpark.session()
                .range(1)
                .select(udf(grams, DataTypes.DoubleType).apply(lit("heavy")));

        assertThat(SparkMessages.of(catchThrowable(rows::collectAsList)))
                .matches(
                        ".*SparkMessagesTest.grams\\(SparkMessagesTest.java:\\d+\\) threw java.lang.NumberFormatException: .*heavy.*");
    }
}
