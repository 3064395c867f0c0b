package io.github.gluesmith.rows.errors;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.errors.Rejects.Tally;
import io.github.gluesmith.rows.spark.DataValues;
import io.github.gluesmith.spec.Position;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** One source's or step's part in an {@link ErrorTrail}. Its errors are counted at most once. */
public final class ErrorStage {

    private static final String REMEDY = " Mend the data, or tolerate errors with stageThreshold (a count, or -1 for "
            + "any), totalThreshold or max_error_rate.";

    private static final Pattern LINE_PREFIX = Pattern.compile("At (line \\d+(?: after byte \\d+)?): ");

    private final String step;
    private final Position position;
    private final String info;
    private final Thresholds thresholds;
    private final Optional<Rejects> rejects;
    private @Nullable Tally tally;

    /** A stage with no {@code rejects} can't fail, and costs nothing. */
    public ErrorStage(String step, Position position, String info, Thresholds thresholds, Optional<Rejects> rejects) {
        this.step = step;
        this.position = position;
        this.info = info;
        this.thresholds = thresholds;
        this.rejects = rejects;
    }

    String step() {
        return step;
    }

    Thresholds thresholds() {
        return thresholds;
    }

    boolean canFail() {
        return rejects.isPresent();
    }

    void noteFullyRead(Dataset<Row> result) {
        rejects.ifPresent(found -> found.noteFullyRead(result));
    }

    long errors() {
        return tally().errors();
    }

    /** The records that were no errors, if counting the errors has told. */
    OptionalLong goodRows() {
        return tally().rows() == 0 ? OptionalLong.empty() : OptionalLong.of(tally().rows() - errors());
    }

    Optional<Dataset<Row>> records() {
        return rejects.map(
                found -> found.records().select(lit(step).as("step"), lit(info).as("info"), col("*")));
    }

    /** Checks this stage's own errors. {@code inLaterTotal} says that a later step's totalThreshold covers them. */
    void assertWithinOwnLimits(boolean inLaterTotal) {
        if (!thresholds.anySet() && !inLaterTotal && errors() > 0) {
            throw tooMany("and no threshold allows any");
        }
        if (thresholds.stage() > 0 && errors() > thresholds.stage()) {
            throw tooMany("more than its stageThreshold of " + thresholds.stage());
        }
        if (thresholds.rate() > 0 && BigDecimal.valueOf(errors()).compareTo(errorsAllowedByRate()) > 0) {
            throw tooMany("more than its max_error_rate of "
                    + BigDecimal.valueOf(thresholds.rate()).toPlainString());
        }
        if (rejects.isPresent()) {
            tally(); // Ensures that every record has been parsed.
            rejects.get().findConflict().ifPresent(conflict -> {
                throw new ErrorThresholdException(position, "'" + step + "' has inconsistent values. " + conflict);
            });
        }
    }

    /** Checks the errors of {@code upToHere}, which is this stage and all before it. */
    void assertWithinTotal(Collection<ErrorStage> upToHere) {
        if (thresholds.total() <= 0) {
            return;
        }
        long total = upToHere.stream().mapToLong(ErrorStage::errors).sum();
        if (total > thresholds.total()) {
            ErrorStage worst = Collections.max(upToHere, Comparator.comparingLong(ErrorStage::errors));
            throw new ErrorThresholdException(
                    position,
                    String.format(
                            Locale.ROOT,
                            "'%s' and the steps before it have %,d error records, more than its totalThreshold of %d. "
                                    + "'%s' has %,d of them.%s%s",
                            step,
                            total,
                            thresholds.total(),
                            worst.step,
                            worst.errors(),
                            worst.example(),
                            REMEDY));
        }
    }

    private BigDecimal errorsAllowedByRate() {
        return BigDecimal.valueOf(thresholds.rate()).multiply(BigDecimal.valueOf(tally().rows()));
    }

    private synchronized Tally tally() {
        if (tally == null) {
            tally = rejects.map(Rejects::tally).orElse(Tally.CLEAN);
        }
        return tally;
    }

    private ErrorThresholdException tooMany(String limit) {
        return new ErrorThresholdException(
                position,
                String.format(
                        Locale.ROOT,
                        "'%s'%s has %,d error record%s in %,d rows, %s.%s%s",
                        step,
                        info.isEmpty() ? "" : " (" + info + ")",
                        errors(),
                        errors() == 1 ? "" : "s",
                        tally().rows(),
                        limit,
                        example(),
                        REMEDY));
    }

    /** A reason quotes the value, so a redacted message keeps only the line number that it starts with. */
    private static String formatReason(String reason) {
        if (!DataValues.areRedacted()) {
            return ": " + reason;
        }
        Matcher line = LINE_PREFIX.matcher(reason);
        return (line.lookingAt() ? ", at " + line.group(1) : "") + ". " + DataValues.HINT;
    }

    private String example() {
        return rejects.flatMap(Rejects::example)
                .map(example -> " For example"
                        + (example.column() == null ? "" : ", column '" + example.column() + "'")
                        + (example.file() == null ? "" : " in " + example.file())
                        + formatReason(example.reason()))
                .orElse("");
    }
}
