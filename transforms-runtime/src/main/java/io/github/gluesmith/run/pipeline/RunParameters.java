package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.Parameter;
import io.github.gluesmith.spec.job.ParameterValues;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Gives a run's parameters their values: what is given, the defaults, the built-ins and then the computed defaults. */
public final class RunParameters {

    private RunParameters() {}

    /**
     * The values, after noting those that are invalid.
     *
     * @param spark is asked for only if a default has to be computed
     */
    public static ParameterValues resolve(
            JobSpec job, Map<String, String> given, Supplier<SparkSession> spark, Problems problems) {
        Map<String, String> withBuiltIns = new HashMap<>(given);
        withBuiltIns.putIfAbsent(
                ParameterValues.RUN_DATE, LocalDate.now(ZoneOffset.UTC).toString());
        withBuiltIns.putIfAbsent(ParameterValues.RUN_ID, UUID.randomUUID().toString());
        ParameterValues values = ParameterValues.of(job, withBuiltIns, problems);
        for (Parameter parameter : values.unset()) {
            if (parameter.expr().isPresent() && !given.containsKey(parameter.name())) {
                ParameterValues soFar = values;
                values = problems.attempt(() -> soFar.with(parameter.name(), compute(parameter, soFar, spark.get())))
                        .orElse(soFar);
            }
        }
        return values;
    }

    private static String compute(Parameter parameter, ParameterValues known, SparkSession spark) {
        Node.Scalar expr = parameter.expr().orElseThrow();
        String what = "Cannot compute parameter '" + parameter.name() + "'";
        Row value = SparkMessages.explaining(
                expr.position(),
                what,
                () -> spark.sql("SELECT CAST((\n" + expr.text() + "\n) AS STRING)", known.forSql())
                        .first());
        if (value.isNullAt(0)) {
            throw new ProblemException(expr.position(), what + ": the expression gives null. Make it give a value.");
        }
        return value.getString(0);
    }
}
