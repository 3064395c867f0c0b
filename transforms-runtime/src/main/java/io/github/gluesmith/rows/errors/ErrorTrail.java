package io.github.gluesmith.rows.errors;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The stages that made a frame, each counted once even where two branches share it. */
public final class ErrorTrail {

    public static final ErrorTrail EMPTY = new ErrorTrail(Map.of(), Optional.empty());

    private static final StructType SCHEMA = new StructType(Stream.concat(
                    Stream.of("step", "info")
                            .map(name -> DataTypes.createStructField(name, DataTypes.StringType, true)),
                    Arrays.stream(Rejects.SCHEMA.fields()))
            .toArray(StructField[]::new));

    /** Earliest first, each with the trail before it. Stages that neither fail nor limit are left out. */
    private final Map<ErrorStage, ErrorTrail> stages;

    private final Optional<ErrorStage> last;

    private ErrorTrail(Map<ErrorStage, ErrorTrail> stages, Optional<ErrorStage> last) {
        this.stages = stages;
        this.last = last;
    }

    /** The trail of a frame that is made from frames with these trails. */
    public static ErrorTrail merge(Collection<ErrorTrail> trails) {
        Map<ErrorStage, ErrorTrail> stages = new LinkedHashMap<>();
        trails.forEach(trail -> stages.putAll(trail.stages));
        return new ErrorTrail(stages, Optional.empty());
    }

    public ErrorTrail then(ErrorStage stage) {
        Map<ErrorStage, ErrorTrail> longer = new LinkedHashMap<>(stages);
        if (stage.canFail() || stage.thresholds().anySet()) {
            longer.put(stage, this);
        }
        return new ErrorTrail(longer, Optional.of(stage));
    }

    /** This trail, after the stages of {@code earlier} that it lacks. */
    public ErrorTrail after(ErrorTrail earlier) {
        return new ErrorTrail(merge(List.of(earlier, this)).stages, last);
    }

    /** Tells that {@code result} has been read to its end, which may spare the stages a pass to count their errors. */
    public void noteFullyRead(Dataset<Row> result) {
        stages.keySet().forEach(stage -> stage.noteFullyRead(result));
    }

    public long count() {
        return stages.keySet().stream().mapToLong(ErrorStage::errors).sum();
    }

    public long lastStageCount() {
        return last.map(ErrorStage::errors).orElse(0L);
    }

    /** How many of the last stage's records were no errors, if counting the errors has told. */
    public OptionalLong lastStageGoodRows() {
        return last.map(ErrorStage::goodRows).orElse(OptionalLong.empty());
    }

    /** The error records of {@code step} alone, if it can have any. */
    public Optional<Dataset<Row>> recordsOf(String step) {
        return stages.keySet().stream()
                .filter(stage -> stage.step().equals(step))
                .flatMap(stage -> stage.records().stream())
                .reduce(Dataset::union);
    }

    /** Whether {@code step} can have error records that a threshold, its own or a later total, allows. */
    public boolean toleratesErrorsOf(String step) {
        Set<ErrorStage> inLaterTotal = findStagesInLaterTotal();
        return stages.keySet().stream()
                .anyMatch(stage -> stage.step().equals(step)
                        && stage.canFail()
                        && (stage.thresholds().anySet() || inLaterTotal.contains(stage)));
    }

    /** The number of errors of each stage that can have any. */
    public Map<String, Long> countsByStep() {
        Map<String, Long> counts = new LinkedHashMap<>();
        stages.keySet().stream()
                .filter(ErrorStage::canFail)
                .forEach(stage -> counts.merge(stage.step(), stage.errors(), Long::sum));
        return counts;
    }

    public Dataset<Row> records(SparkSession spark) {
        return stages.keySet().stream()
                .flatMap(stage -> stage.records().stream())
                .reduce(spark.createDataFrame(List.of(), SCHEMA), Dataset::union);
    }

    /** Throws {@link ErrorThresholdException} at the earliest broken threshold. Counts only what a limit needs. */
    public void assertWithinThresholds() {
        Set<ErrorStage> inLaterTotal = findStagesInLaterTotal();
        stages.forEach((stage, before) -> {
            stage.assertWithinOwnLimits(inLaterTotal.contains(stage));
            stage.assertWithinTotal(before.then(stage).stages.keySet());
        });
    }

    private Set<ErrorStage> findStagesInLaterTotal() {
        Set<ErrorStage> inLaterTotal = new HashSet<>();
        stages.forEach((stage, before) -> {
            if (stage.thresholds().total() != 0) {
                inLaterTotal.addAll(before.stages.keySet());
            }
        });
        return inLaterTotal;
    }
}
