package io.github.gluesmith.io.columnar;

import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.TimestampColumnStatistics;
import org.apache.orc.TypeDescription;

/** The calendar of an ORC file's dates and timestamps. It matters only to values before the Gregorian cutover of 1582. */
enum OrcCalendar {
    /** The file has no such value, or declares the hybrid Julian and Gregorian calendar, which Spark assumes. */
    DEFAULT,
    /** An old Java writer declared no calendar, and used the hybrid one. */
    UNDECLARED_HYBRID,
    /** The file declares the proleptic Gregorian calendar, or its writer (C++, Trino) has no other. */
    PROLEPTIC;

    /** The first of the days that the hybrid calendar lacks. */
    static final LocalDate GAP_START = LocalDate.of(1582, 10, 5);

    static final int GAP_DAYS = 10;

    /** Statistics may be in either calendar and in any time zone, so this has a margin. */
    private static final LocalDate SAFE_DATE = LocalDate.of(1583, 1, 1);

    static OrcCalendar detectCalendar(Reader reader) {
        if (!mayPrecedeCutover(reader)) {
            return DEFAULT;
        }
        OrcProto.Footer footer = reader.getFileTail().getFooter();
        if (footer.hasCalendar()) {
            return reader.writerUsedProlepticGregorian() ? PROLEPTIC : DEFAULT;
        }
        return footer.getWriter() == OrcFile.WriterImplementation.ORC_JAVA.getId() ? UNDECLARED_HYBRID : PROLEPTIC;
    }

    private static boolean mayPrecedeCutover(Reader reader) {
        TypeDescription schema = reader.getSchema();
        int[] timeColumns = IntStream.rangeClosed(0, schema.getMaximumId())
                .filter(id -> switch (schema.findSubtype(id).getCategory()) {
                    case DATE, TIMESTAMP, TIMESTAMP_INSTANT -> true;
                    default -> false;
                })
                .toArray();
        if (timeColumns.length == 0) {
            return false;
        }
        ColumnStatistics[] statistics = reader.getStatistics();
        return Arrays.stream(timeColumns).anyMatch(id -> id >= statistics.length || mayPrecedeCutover(statistics[id]));
    }

    private static boolean mayPrecedeCutover(ColumnStatistics statistics) {
        if (statistics.getNumberOfValues() == 0) {
            return false;
        } else if (statistics instanceof DateColumnStatistics dates) {
            LocalDate minimum = dates.getMinimumLocalDate() == null
                    ? LocalDate.MIN
                    : LocalDate.ofEpochDay(dates.getMinimumDayOfEpoch());
            return minimum.isBefore(SAFE_DATE);
        } else if (statistics instanceof TimestampColumnStatistics timestamps) {
            Timestamp minimum = timestamps.getMinimumUTC();
            return minimum == null
                    || minimum.toInstant().isBefore(SAFE_DATE.atStartOfDay().toInstant(ZoneOffset.UTC));
        }
        return true;
    }
}
