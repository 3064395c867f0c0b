package io.github.gluesmith.engine;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.engine.cases.TestRun;
import io.github.gluesmith.engine.init.DataSample;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.samples.SampleRun;
import io.github.gluesmith.engine.schema.JobSchema;
import io.github.gluesmith.engine.validate.JobCheck;
import io.github.gluesmith.engine.validate.TableComparison;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.GlueTransform;
import java.io.IOException;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** Hands each kind of request to the class that does its work. */
final class Answers {

    private Answers() {}

    static Reply to(Request request, Supplier<SparkSession> spark) {
        try {
            return dispatch(request, spark);
        } catch (Exception | LinkageError | ServiceConfigurationError e) {
            e.printStackTrace(System.err);
            return new Reply.Crashed(e instanceof ProblemException ? String.valueOf(e.getMessage()) : e.toString());
        }
    }

    private static Reply dispatch(Request request, Supplier<SparkSession> spark) throws IOException {
        if (request instanceof Request.Check check) {
            return JobCheck.run(spark, check);
        } else if (request instanceof Request.Compare compare) {
            return TableComparison.run(spark, compare);
        } else if (request instanceof Request.Run run) {
            return SampleRun.run(spark, run);
        } else if (request instanceof Request.Test test) {
            return TestRun.run(spark.get(), test);
        } else if (request instanceof Request.Sample sample) {
            return DataSample.of(spark, sample);
        } else if (request instanceof Request.Schema) {
            return new Reply.Schema(JobSchema.of(GlueTransform.all().values(), Format.all()));
        } else if (request instanceof Request.Describe) {
            return describe();
        }
        throw new IllegalArgumentException("Nothing answers " + request);
    }

    private static Reply describe() {
        ObjectMapper json = new ObjectMapper();
        return new Reply.Described(GlueTransform.all().values().stream()
                .map(transform -> json.convertValue(transform.describe(), new TypeReference<Map<String, Object>>() {}))
                .toList());
    }
}
