package io.github.gluesmith.io.text;

import io.github.gluesmith.io.files.Partitions;
import io.github.gluesmith.io.text.Layout.Records;
import io.github.gluesmith.io.text.Layout.Wanted;
import io.github.gluesmith.io.text.SplitGroup.Part;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.errors.Rejects.Example;
import io.github.gluesmith.rows.values.InternalValues;
import io.github.gluesmith.rows.values.TextValues;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads the splits of one task, and reports on each one that it reads to the end. */
final class TaskReader implements PartitionReader<InternalRow> {

    /** A position is the split's ordinal, followed by this many bits for the record's place in the split. */
    private static final int RECORD_BITS = 33;

    /**
     * What to read.
     *
     * @param required the columns that are NOT NULL
     * @param output the columns to give, in order
     * @param rejects whether to give the bad records, as {@link Rejects#SCHEMA}, and not the good ones
     */
    record Request(Wanted wanted, BitSet required, List<String> output, boolean rejects) implements Serializable {}

    /** The outcome of reading one split. */
    record Report(
            int split,
            long rows,
            long errors,
            long skippedLines,
            @Nullable Example example) implements Serializable {}

    private final Iterator<Part> parts;
    private final TextFiles files;
    private final Request request;
    private final Consumer<Report> reports;
    private final StructField[] columns;

    /** For each output column, its place in what a record gives. */
    private final int[] places;

    private final @Nullable Object[] output;
    private final InternalRow row;
    private @Nullable OpenSplit open;

    TaskReader(SplitGroup task, TextFiles files, Request request, Consumer<Report> reports) {
        this.parts = task.parts().iterator();
        this.files = files;
        this.request = request;
        this.reports = reports;
        StructType schema = request.wanted().schema();
        columns = schema.fields();
        StructType given = request.rejects()
                ? Rejects.SCHEMA
                : schema.add(Rows.POSITION, DataTypes.LongType).add(Rows.FILE, DataTypes.StringType);
        places = request.output().stream().mapToInt(given::fieldIndex).toArray();
        output = new Object[places.length];
        row = new GenericInternalRow(output);
    }

    static List<Report> count(SplitGroup task, TextFiles files, Request request) {
        List<Report> reports = new ArrayList<>();
        try (TaskReader reader = new TaskReader(task, files, request, reports::add)) {
            while (reader.next()) {
                // Reading is what counts.
            }
        }
        return reports;
    }

    @Override
    public boolean next() {
        while (open != null || parts.hasNext()) {
            if (open == null) {
                open = new OpenSplit(parts.next());
            }
            if (open.advance()) {
                return true;
            }
            reports.accept(open.report());
            close();
        }
        return false;
    }

    @Override
    public InternalRow get() {
        return row;
    }

    @Override
    public void close() {
        if (open != null) {
            OpenSplit closing = open;
            open = null;
            InputFileBlockHolder.unset();
            closing.close();
        }
    }

    private void give(@Nullable Object[] values) {
        for (int i = 0; i < places.length; i++) {
            output[i] = values[places[i]];
        }
    }

    private final class OpenSplit {

        private final Part part;
        private final Reader text;

        /** What a row holds before its record is read: the folders' values and the file's name. */
        private final @Nullable Object[] defaults = new Object[columns.length + 2];

        private final @Nullable Object[] values = new Object[defaults.length];
        private @Nullable Records records;
        private long rows;
        private long errors;
        private @Nullable Example example;

        OpenSplit(Part part) {
            this.part = part;
            for (int i = 0; i < columns.length; i++) {
                DataType type = columns[i].dataType();
                defaults[i] = InternalValues.of(Partitions.text(part.folders(), columns[i].name())
                        .flatMap(folder -> TextValues.parse(folder, type))
                        .orElse(null));
            }
            defaults[columns.length + 1] = UTF8String.fromString(part.split().name());
            // Spark's input_file_name() and input_file_block_*() read this thread-local.
            Split split = part.split();
            InputFileBlockHolder.set(
                    split.path().toUri().toString(),
                    split.start(),
                    split.end() == Long.MAX_VALUE ? -1 : split.end() - split.start());
            try {
                text = files.open(part.split());
            } catch (IOException e) {
                throw files.failure(part.split(), e);
            }
        }

        boolean advance() {
            while (true) {
                try {
                    if (!read()) {
                        return false;
                    }
                    values[columns.length] = (long) part.ordinal() << RECORD_BITS | rows++;
                    if (!request.rejects()) {
                        give(values);
                        return true;
                    }
                } catch (BadRecord bad) {
                    note(bad);
                    if (request.rejects()) {
                        give(Stream.of(bad.column(), bad.reason(), part.split().name(), bad.record())
                                .map(UTF8String::fromString)
                                .toArray());
                        return true;
                    }
                } catch (IOException e) {
                    throw files.failure(part.split(), e);
                }
            }
        }

        Report report() {
            return new Report(
                    part.ordinal(), rows, errors, records == null ? 0 : records.getSkippedLineCount(), example);
        }

        void close() {
            try {
                text.close();
            } catch (IOException e) {
                throw files.failure(part.split(), e);
            }
        }

        private boolean read() throws IOException, BadRecord {
            if (records == null) {
                records = part.layout().records(text, part.split(), request.wanted());
            }
            System.arraycopy(defaults, 0, values, 0, values.length);
            if (!records.next(values)) {
                return false;
            }
            BitSet required = request.required();
            for (int i = required.nextSetBit(0); i >= 0; i = required.nextSetBit(i + 1)) {
                if (values[i] == null) {
                    throw records.reject(columns[i].name(), Rejects.MISSING_VALUE);
                }
            }
            return true;
        }

        private void note(BadRecord bad) {
            rows++;
            if (errors++ == 0) {
                example = new Example(bad.column(), bad.reason(), part.split().name());
            }
        }
    }
}
