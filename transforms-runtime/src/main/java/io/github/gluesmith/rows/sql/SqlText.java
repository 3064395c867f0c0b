package io.github.gluesmith.rows.sql;

import static io.github.gluesmith.rows.sql.ImplicitCastValidator.validateCasts;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.job.Template;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.runtime.BoxedUnit;

/** A user's Spark SQL, run over given frames and nothing else, with the job's parameters bound as {@code :name}. */
public record SqlText(Scalar text) {

    public static final ValueType<SqlText> TYPE =
            ValueType.SCALAR.map(SqlText::of).asTyped();

    private static SqlText of(Scalar text) {
        Template template = Template.parse(text);
        if (!template.names().isEmpty()) {
            throw new ProblemException("In SQL a parameter is bound, not pasted in. Write :"
                    + template.names().get(0) + ", with no quotes.");
        }
        return new SqlText(text.withText(template.literals().get(0)));
    }

    /** The result of this text as a query over {@code tables}, which must not be empty. */
    public Dataset<Row> query(Map<String, Dataset<Row>> tables, Map<String, Object> parameters) {
        String query = text.text().stripTrailing().replaceFirst(";\\z", "");
        SparkSession spark = tables.values().iterator().next().sparkSession();
        placed(
                0,
                () -> SqlGuard.requireOnly(
                        tables.keySet(),
                        parameters.keySet(),
                        spark.sessionState().sqlParser().parseQuery(query)));
        return InputFileValidator.validateInputFileCalls(
                run(tables, "SELECT * FROM (\n" + query + "\n)", parameters), text);
    }

    /** The rows for which this text, as a condition, is true. */
    public Rows filter(Rows rows, Map<String, Object> parameters) {
        // With no alias, Spark takes "WHERE (flag)" for one, with a list of column names.
        return rows.change(
                data -> onEachRow(data, "%s", Dataset::filter, "SELECT * FROM input AS input WHERE %s", parameters));
    }

    /** The rows with the value of this text, as an expression, in the new hidden column {@code name}. */
    public Rows compute(Rows rows, String name, Map<String, Object> parameters) {
        return addColumn(rows, name, "%s", parameters);
    }

    /** As {@link #compute}, but the column is a struct of the {@code value}, or of the {@code reason} why it has none. */
    public Rows computeCatchingErrors(Rows rows, String name, Map<String, Object> parameters) {
        // Spark's messages about invalid SQL should not mention the wrapper.
        compute(rows, name, parameters);
        TryFunction.registerFunction(rows.data().sparkSession());
        Column outcome = TryFunction.buildOutcome(col(name), text.text(), findColumns(rows));
        return addColumn(rows, name, TryFunction.TEMPLATE, parameters).change(data -> data.withColumn(name, outcome));
    }

    /** The columns of {@code rows} that this text, a valid expression, names. A lambda's variable is none. */
    public List<ColumnPath.Field> findColumns(Rows rows) {
        Set<ColumnPath.Field> named = new LinkedHashSet<>();
        Expression parsed = placed(
                0, () -> rows.data().sparkSession().sessionState().sqlParser().parseExpression(text.text()));
        parsed.foreach(part -> {
            if (part instanceof UnresolvedAttribute name) {
                new Problems()
                        .attempt(() -> ColumnPath.parse(Scalar.of(name.name())).resolve(rows.schema(), "input"))
                        .ifPresent(named::add);
            }
            return BoxedUnit.UNIT;
        });
        return List.copyOf(named);
    }

    private Rows addColumn(Rows rows, String name, String template, Map<String, Object> parameters) {
        return rows.change(data -> onEachRow(
                data,
                template,
                (input, value) -> input.select(col("*"), value.as(name)),
                "SELECT *, %s AS " + name + " FROM input",
                parameters));
    }

    /**
     * As {@link #compute}, for text that must give true or false.
     *
     * @param subject names the text in a message
     * @param example is a condition that would do
     */
    public Rows test(Rows rows, String name, Map<String, Object> parameters, String subject, String example) {
        Rows tested = compute(rows, name, parameters);
        DataType type = tested.data().schema().apply(name).dataType();
        if (!type.equals(DataTypes.BooleanType)) {
            throw new ProblemException(
                    text.position(),
                    subject + " gives " + type.sql() + ", not true or false. Write a condition, as in " + example
                            + ".");
        }
        return tested;
    }

    /** Spark binds parameters only in a whole {@code query}, which takes much longer to set up than {@code use} does. */
    private Dataset<Row> onEachRow(
            Dataset<Row> data,
            String template,
            BiFunction<Dataset<Row>, Column, Dataset<Row>> use,
            String query,
            Map<String, Object> parameters) {
        SparkSession spark = data.sparkSession();
        placed(
                0,
                () -> SqlGuard.requireOnly(
                        Set.of(),
                        parameters.keySet(),
                        spark.sessionState().sqlParser().parseExpression(text.text())));
        String expression = template.formatted("(\n" + text.text() + "\n)");
        // The alias keeps Spark from reaching back for a column that an earlier step dropped. The parser takes
        // ANSI mode and the like from the active session, which may not be the rows' own.
        Dataset<Row> result =
                expression.contains(":") && parameters.keySet().stream().anyMatch(expression::contains)
                        ? run(Map.of("input", data), query.formatted(expression), parameters)
                        : placed(
                                1,
                                () -> spark.withActive(() -> validateCasts(
                                        use.apply(data.as("input"), expr(expression)),
                                        node -> node instanceof SubqueryAlias alias
                                                && alias.alias().equals("input"))));
        if (!Plans.isRowByRowAfter(data, result)) {
            throw new ProblemException(
                    text.position(),
                    "The expression works on more than one row, or makes several. Use the Sql transform.");
        }
        return InputFileValidator.validateInputFileCalls(result, text);
    }

    /** The tables' names exist only within the query, so views of the same names in the session are left alone. */
    private Dataset<Row> run(Map<String, Dataset<Row>> tables, String query, Map<String, Object> parameters) {
        SparkSession spark = tables.values().iterator().next().sparkSession();
        Map<String, String> views = new LinkedHashMap<>();
        tables.forEach((name, data) -> {
            String view = Rows.HIDDEN + UUID.randomUUID().toString().replace('-', '_');
            // A query of its own, as dropping a view also drops the cache of the very query that it names.
            data.select(col("*")).createOrReplaceTempView(view);
            views.put(name, view);
        });
        try {
            String with = views.entrySet().stream()
                    .map(view -> ColumnPath.quoted(view.getKey()) + " AS (SELECT * FROM " + view.getValue() + ")")
                    .collect(joining(", ", "WITH ", " "));
            return placed(1, () -> validateCasts(spark.sql(with + query, parameters), View.class::isInstance));
        } finally {
            views.values().forEach(spark.catalog()::dropTempView);
        }
    }

    /** Moves Spark's complaint to its place in the job file. {@code linesAbove} are ours, not the user's. */
    private <T> T placed(int linesAbove, Callable<T> work) {
        try {
            return work.call();
        } catch (ProblemException e) {
            throw e.map(problem -> inFile(problem, linesAbove));
        } catch (AnalysisException mistake) {
            Position place = SqlGuard.position(mistake.line(), mistake.startPosition());
            String message = SparkMessages.of(mistake).replaceAll(", (`[^`]*`\\.)?`" + Rows.HIDDEN + "\\w+`", "");
            throw new ProblemException(List.of(inFile(Problem.error(place, "Invalid SQL. " + message), linesAbove)));
        } catch (Exception e) {
            throw new ProblemException(text.position(), "Cannot run the SQL. " + SparkMessages.of(e), e);
        }
    }

    private Problem inFile(Problem problem, int linesAbove) {
        Position start = text.position();
        Position inSql = problem.position();
        int line = inSql.line() - linesAbove;
        boolean isKnown = !start.equals(Position.NONE)
                && line >= 1
                && line <= text.text().lines().count();
        return Problem.error(
                isKnown
                        ? new Position(start.file(), start.line() + line - 1, start.column() + inSql.column() - 1)
                        : start,
                problem.message());
    }
}
