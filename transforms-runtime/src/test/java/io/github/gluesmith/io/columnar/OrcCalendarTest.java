package io.github.gluesmith.io.columnar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.TestSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrcCalendarTest {

    private static final int JAVA_WRITER = 0;
    private static final int CPP_WRITER = 1;

    @TempDir
    Path directory;

    @Test
    void readsOldDatesOfTheCppWriter() throws IOException {
        List<String> dates = List.of("0001-01-01", "1400-06-30", "1582-10-04", "2027-01-07");
        writeFile("a.orc", CPP_WRITER, dates);
        TestSource source = new TestSource("orc", directory);
        assertThat(source.rows())
                .isEqualTo(dates.stream()
                        .map(date -> RowFactory.create(LocalDate.parse(date), Instant.parse(date + "T12:00:00Z")))
                        .toList());
        assertThat(source.scan().rows().visible().where("d = DATE'1400-06-30'").count())
                .isOne();
    }

    @Test
    void refusesToReadADateThatTheHybridCalendarLacks() throws IOException {
        writeFile("a.orc", CPP_WRITER, List.of("1582-10-07"));
        assertThat(new TestSource("orc", directory).failure()).contains("a.orc", "1582-10-05");
    }

    @Test
    void refusesToMixUndeclaredCalendars() throws IOException {
        writeFile("a.orc", CPP_WRITER, List.of("1400-01-01"));
        writeFile("b.orc", JAVA_WRITER, List.of("1400-01-01"));
        assertThat(new TestSource("orc", directory).failure()).contains("a.orc", "b.orc", "two sources");
    }

    @Test
    void readsOldDatesOfSparkBesideThoseOfTheCppWriter() throws IOException {
        writeFile("a.orc", CPP_WRITER, List.of("1400-01-01"));
        List<Row> rows = new TestSource("orc", directory)
                .write("", TestSpark.session().sql("SELECT DATE'1400-01-01' d, TIMESTAMP'1400-01-01 12:00:00' t"))
                .rows();
        assertThat(rows).hasSize(2).containsOnly(rows.get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE'1582-10-05'", "array(DATE'1582-10-14')", "TIMESTAMP'1582-10-10 01:00:00'"})
    void refusesToWriteADateThatTheHybridCalendarLacks(String value) {
        assertThatThrownBy(() -> new TestSource("orc", directory)
                        .write("", TestSpark.session().sql("SELECT " + value + " v")))
                .hasStackTraceContaining("Cannot write 'v' as ORC: it holds a date from 1582-10-05");
    }

    /** Writes proleptic day numbers, with a footer that names {@code writerId} and declares no calendar. */
    private void writeFile(String name, int writerId, List<String> dates) throws IOException {
        Path original = directory.resolve("_" + name);
        TypeDescription schema = TypeDescription.fromString("struct<d:date,t:timestamp>");
        try (Writer writer = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(original.toUri()),
                OrcFile.writerOptions(new Configuration()).setSchema(schema).compress(CompressionKind.NONE))) {
            VectorizedRowBatch batch = schema.createRowBatch();
            for (String date : dates) {
                ((LongColumnVector) batch.cols[0]).vector[batch.size] =
                        LocalDate.parse(date).toEpochDay();
                ((TimestampColumnVector) batch.cols[1]).time[batch.size] =
                        Instant.parse(date + "T12:00:00Z").toEpochMilli();
                batch.size++;
            }
            writer.addRowBatch(batch);
        }
        byte[] bytes = Files.readAllBytes(original);
        int postscriptStart = bytes.length - 1 - bytes[bytes.length - 1];
        OrcProto.PostScript postscript =
                OrcProto.PostScript.parseFrom(Arrays.copyOfRange(bytes, postscriptStart, bytes.length - 1));
        int footerStart = postscriptStart - (int) postscript.getFooterLength();
        byte[] footer = OrcProto.Footer.parseFrom(Arrays.copyOfRange(bytes, footerStart, postscriptStart)).toBuilder()
                .clearCalendar()
                .setWriter(writerId)
                .build()
                .toByteArray();
        byte[] newPostscript =
                postscript.toBuilder().setFooterLength(footer.length).build().toByteArray();
        try (var output = Files.newOutputStream(directory.resolve(name))) {
            output.write(bytes, 0, footerStart);
            output.write(footer);
            output.write(newPostscript);
            output.write(newPostscript.length);
        }
    }
}
