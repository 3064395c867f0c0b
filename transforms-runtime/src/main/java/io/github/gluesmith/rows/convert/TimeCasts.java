package io.github.gluesmith.rows.convert;

import static io.github.gluesmith.rows.spark.Udfs.udf;
import static org.apache.spark.sql.functions.unix_micros;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.values.TextValues;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** The {@link Casts} among DATE, TIMESTAMP and TIMESTAMP_NTZ. */
final class TimeCasts {
    private static final DataType LOCAL = DataTypes.TimestampNTZType;

    private TimeCasts() {}

    /** The cast between two different types, where a DATE or TIMESTAMP_NTZ is local to {@code zone}. */
    static Conversion create(DataType from, DataType to, ZoneId zone, String path) {
        // Spark's casts use the session's zone, which is UTC in a job.
        if (zone.equals(ZoneOffset.UTC) || !(from instanceof TimestampType || to instanceof TimestampType)) {
            return to instanceof DateType ? castToDate(from, path) : Casts.plain(to);
        } else if (to instanceof TimestampType) {
            UDF1<@Nullable LocalDateTime, @Nullable Instant> toInstant =
                    local -> local == null ? null : TextValues.findInstant(local, zone);
            return Casts.checked(
                    to,
                    value -> udf(toInstant, to).apply(value.cast(LOCAL)),
                    path,
                    "does not exist in " + zone + ", whose clocks skip that time. Check 'timeZone'.");
        }
        UDF1<@Nullable Long, @Nullable LocalDateTime> toLocal = micros ->
                micros == null ? null : LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), zone);
        Conversion local = Conversion.of(LOCAL, value -> udf(toLocal, LOCAL).apply(unix_micros(value)));
        return to instanceof DateType ? local.then(castToDate(LOCAL, path)) : local;
    }

    private static Conversion castToDate(DataType from, String path) {
        return Casts.checked(
                DataTypes.DateType,
                time -> when(time.cast(DataTypes.DateType).cast(from).equalTo(time), time.cast(DataTypes.DateType)),
                path,
                "has a time of day, which a DATE would lose. To drop it, use Map with to_date.");
    }
}
