package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.rows.schema.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Gives each cell of a file's records its name, as {@link CsvLayout#names} has them.
 *
 * @param declared the declared columns that the file must give
 */
record CellNames(Split split, List<String> declared) {
    /** For a file with no header, whose first record is {@code first}. */
    List<String> byPosition(CsvRow first, boolean allowsMissing) {
        int width = first.cells().length;
        if (declared.isEmpty()) {
            return IntStream.range(0, width).mapToObj(cell -> "col" + cell).toList();
        }
        boolean lacksTheLast = allowsMissing && first.fault() == null && width < declared.size();
        return lacksTheLast ? List.copyOf(declared.subList(0, width)) : declared;
    }

    List<String> fromHeader(TableGuess table) {
        CsvRow header = table.first();
        if (header.text().indexOf('\0') >= 0) {
            throw split.failure(
                    header.line(), "The header has NUL characters. If the file is UTF-16, set 'encoding: UTF-16LE'.");
        }
        if (header.fault() != null) {
            throw split.failure(header.line(), header.fault());
        }
        List<String> names = new ArrayList<>(header.stripped());
        Set<String> needed = Columns.keys(declared);
        Map<String, Integer> indexByKey = new HashMap<>();
        for (int cell = 0; cell < names.size(); cell++) {
            String name = names.get(cell);
            if (name.isEmpty() && table.hasValues(cell)) {
                // Pandas and R leave the first name out, for the row labels.
                if (cell > 0 && declared.isEmpty()) {
                    throw split.failure(
                            header.line(),
                            "Column " + (cell + 1) + " has values but no name. Name it, list the columns to read in"
                                    + " 'schema', or set 'skipLines' if the header is further down.");
                }
                names.set(cell, "col" + cell);
            }
            String key = Names.key(names.get(cell));
            if (!key.isEmpty()
                    && indexByKey.putIfAbsent(key, cell) != null
                    && (needed.isEmpty() || needed.contains(key))) {
                throw split.failure(
                        header.line(),
                        "Columns " + (indexByKey.getOrDefault(key, 0) + 1) + " and " + (cell + 1)
                                + " of the header have the same name. Rename one; or set 'withHeader: false', with"
                                + " 'skipLines: " + header.line() + "' if this line is a header, and name the columns"
                                + " in 'schema'.");
            }
        }
        if (table.hasTrailingSeparator()) {
            names.add("");
        }
        return List.copyOf(names);
    }
}
