package io.github.gluesmith.io.csv;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.io.text.BadRecord;
import io.github.gluesmith.io.text.Layout;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.values.InternalValues;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.rows.values.TextValues.Parser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a CSV split into values. */
final class CsvRecords implements Layout.Records {

    /** A column to read: from which cell, and to which place in the schema. */
    private record Slot(int cell, int place, StructField column, Parser parser) {}

    private final CsvLayout layout;
    private final CsvRows rows;
    private final Split split;
    private final Slot[] slots;
    private final int[] unnamed;
    private @Nullable CsvRow row;
    private long skippedLineCount;

    CsvRecords(CsvLayout layout, CsvRows rows, Split split, Layout.Wanted wanted) {
        this.layout = layout;
        this.rows = rows;
        this.split = split;
        this.skippedLineCount = split.start() == 0 ? layout.titleLines() : 0;
        List<String> names = layout.names();
        Map<String, Integer> cells = new HashMap<>();
        IntStream.range(0, names.size()).forEach(cell -> cells.put(Names.key(names.get(cell)), cell));
        List<Slot> found = new ArrayList<>();
        wanted.columns().stream().forEach(place -> {
            StructField column = wanted.schema().fields()[place];
            Integer cell = cells.get(Names.key(column.name()));
            if (cell != null) {
                Spellings spellings =
                        layout.spellings().withObserver(wanted.observer()).forField(column.name());
                found.add(new Slot(cell, place, column, InternalValues.parser(column.dataType(), spellings)));
            }
        });
        slots = found.toArray(Slot[]::new);
        unnamed = IntStream.range(0, names.size())
                .filter(cell -> names.get(cell).isEmpty())
                .toArray();
        if (slots.length < names.size() / 2) {
            rows.narrowTo(IntStream.concat(found.stream().mapToInt(Slot::cell), IntStream.of(unnamed)), names.size());
        }
    }

    @Override
    public boolean next(@Nullable Object[] values) throws IOException, BadRecord {
        row = rows.next();
        while (row != null
                && row.isEmpty()
                && !(layout.keepsEmptyRows()
                        && row.cells().length == layout.names().size())) {
            skippedLineCount++;
            row = rows.next();
        }
        if (row == null) {
            return false;
        }
        String fault = layout.repeatsHeader(row.text())
                ? "The record repeats the header. Remove it, or keep the files apart that were joined there."
                : row.fault() != null ? row.fault() : misfit(row);
        if (fault != null) {
            throw BadRecord.malformed(split.line(row.line()), fault, row.text());
        }
        @Nullable String[] cells = row.cells();
        for (Slot slot : slots) {
            values[slot.place()] = value(cells[slot.cell()], slot);
        }
        return true;
    }

    @Override
    public long getSkippedLineCount() {
        return skippedLineCount;
    }

    @Override
    public BadRecord reject(@Nullable String column, String reason) {
        CsvRow bad = requireNonNull(row);
        Map<String, @Nullable String> record = new LinkedHashMap<>();
        @Nullable String[] cells = rows.allCells(bad);
        for (int cell = 0; cell < cells.length; cell++) {
            record.put(layout.names().get(cell), cells[cell]);
        }
        record.remove("");
        return new BadRecord(column, split.line(bad.line()), reason, BadRecord.json(record));
    }

    private @Nullable Object value(@Nullable String cell, Slot slot) throws BadRecord {
        if (cell == null || cell.equals(layout.nullValue())) {
            return null;
        }
        Object value = slot.parser().parse(cell);
        if (value == null && !TextValues.strip(cell).isEmpty()) {
            throw reject(
                    slot.column().name(), TextValues.refusal(cell, slot.column().dataType(), layout.spellings()));
        }
        return value;
    }

    /** Why the cells don't line up with the names, if they don't. Only unnamed cells may be left off. */
    private @Nullable String misfit(CsvRow row) {
        @Nullable String[] cells = row.cells();
        int width = layout.names().size();
        int leftOff = 0;
        for (int cell : unnamed) {
            if (cell >= cells.length) {
                leftOff++;
            } else if (cells[cell] != null && !cells[cell].isBlank()) {
                return "Cell " + (cell + 1) + " has a value, but the header has no name for it.";
            }
        }
        return cells.length + leftOff == width
                ? null
                : "Expected " + width + (width == 1 ? " cell" : " cells") + ", but found " + cells.length
                        + ". If every record fails so, set 'separator' or 'skipLines'.";
    }
}
