package io.github.gluesmith.transform;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.slf4j.LoggerFactory;

/** The context of a call from anyone's Spark code. It caches nothing that the caller would have to release. */
final class StandaloneContext implements StepContext {

    @Override
    public Optional<String> stepName() {
        return Optional.empty();
    }

    @Override
    public Position position() {
        return Position.NONE;
    }

    @Override
    public Map<String, Object> parameters() {
        return Map.of();
    }

    @Override
    public Node.Mapping withParameters(List<Argument<?>> declared, Node.Mapping given) {
        return given;
    }

    @Override
    public Optional<String> localKey() {
        return Optional.empty();
    }

    @Override
    public void writeSample(Node.Scalar path, Rows result, UnaryOperator<Dataset<Row>> pick) {
        pick.apply(result.visible()).write().mode("append").json(path.text());
    }

    @Override
    public boolean mayRead() {
        return true;
    }

    @Override
    public void columnsDependOnRows(String remedy) {
        // There is no check to put off, since a call from Java always has its rows.
    }

    @Override
    public void warn(String message) {
        LoggerFactory.getLogger(GlueTransform.class).warn(message);
    }

    @Override
    public Rows share(Rows rows) {
        if (Plans.repeat(rows.data()) != Plans.Repeat.UNSTABLE) {
            return rows;
        }
        // Unlike a cache, a checkpoint is never quietly computed again with other values.
        boolean hasFolder =
                rows.data().sparkSession().sparkContext().getCheckpointDir().isDefined();
        return rows.stored(data -> hasFolder ? data.checkpoint() : data.localCheckpoint(false));
    }
}
