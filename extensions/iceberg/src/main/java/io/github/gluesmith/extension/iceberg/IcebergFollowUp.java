package io.github.gluesmith.extension.iceberg;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Position;
import org.apache.spark.sql.SparkSession;

/** Changes a table once a run has committed. */
@AutoService(FollowUp.Kind.class)
public final class IcebergFollowUp implements FollowUp.Kind {

    @Override
    public String name() {
        return IcebergFormat.NAME;
    }

    @Override
    public void carryOut(FollowUp followUp, FollowUp.Committed sink) {
        TableChange change = TableChange.in(followUp);
        SparkSession spark = SparkSession.active();
        SparkMessages.explaining(Position.NONE, "Cannot change the table " + change.table(), () -> {
                    IcebergFormat.requireIceberg();
                    return new Publisher(spark, CatalogEntry.inSession(spark, change.table()), change, sink.run())
                            .publish(sink.folder());
                })
                .ifPresent(conflict -> {
                    throw conflict;
                });
    }
}
