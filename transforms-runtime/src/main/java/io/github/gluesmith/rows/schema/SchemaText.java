package io.github.gluesmith.rows.schema;

import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.types.StructType;

/** Reads a {@code schema} argument. */
public final class SchemaText {

    /** Spark DDL or, from Java, a StructType. */
    public static final ValueType<StructType> TYPE = ValueType.of(
            "str",
            node -> node instanceof Node.Opaque
                    ? ValueType.instanceOf(StructType.class).read(node)
                    : parse(ValueType.TEXT.read(node)));

    private static final int DEEPEST = 50;

    private SchemaText() {}

    private static StructType parse(String ddl) {
        requireShallow(ddl);
        StructType schema = parseWithSpark(ddl);
        Types.repeatedName(schema).ifPresent(name -> {
            throw new ProblemException("The column '" + name + "' is there twice, letter case aside. Remove one.");
        });
        return (StructType) Types.withoutLengths(schema);
    }

    private static StructType parseWithSpark(String ddl) {
        try {
            return StructType.fromDDL(ddl);
        } catch (Exception e) {
            if (e instanceof AnalysisException || e instanceof ParseException || e instanceof ArithmeticException) {
                throw new ProblemException(
                        SparkMessages.of(e)
                                + " Write it as \"id STRING, pop BIGINT\", with backticks around a name that holds a space or dot.");
            }
            throw e;
        }
    }

    /** Spark's parser recurses. */
    private static void requireShallow(String ddl) {
        int depth = 0;
        for (int i = 0; i < ddl.length(); i++) {
            depth += "<(".indexOf(ddl.charAt(i)) >= 0 ? 1 : depth > 0 && ">)".indexOf(ddl.charAt(i)) >= 0 ? -1 : 0;
            if (depth > DEEPEST) {
                throw new ProblemException("Types are nested deeper than the limit of 50 levels. Flatten them.");
            }
        }
    }
}
