package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/**
 * Refuses a file that lacks a column. In a file without a header the first record is read as one, so a message lists the
 * cells only where they are evidently names.
 */
final class HeaderValidator {

    private static final String REMEDY =
            " If the file has no header, set 'withHeader: false'. Otherwise fix the file or"
                    + " the 'schema', or set 'allowMissingColumns: true' to read a missing column as null.";

    private HeaderValidator() {}

    static void requireDeclaredColumns(StructType schema, Map<SourceFile, CsvLayout> layouts) {
        List<String> declared = List.of(schema.fieldNames());
        layouts.forEach((file, layout) -> {
            List<String> missing = findMissing(declared, file, layout);
            if (!missing.isEmpty() && !isEvidentHeader(layout.columns(), declared)) {
                String column = missing.get(0);
                String hint = layout.columns().stream()
                        .filter(cell -> Hints.isMisspelling(cell, column))
                        .map(cell -> " It has " + Hints.quote(cell) + ".")
                        .findFirst()
                        .orElse("");
                throw new ProblemException("Cannot find column " + Hints.quote(column) + " in " + file.name()
                        + ", whose header is read from line " + (layout.titleLines() + 1) + "." + hint + REMEDY);
            }
            Columns.requireAll(schema, file, layout.columns());
        });
    }

    /** Requires every file to have all of {@code columns}, which is the union of the headers. */
    static void requireSameColumns(StructType columns, Map<SourceFile, CsvLayout> layouts) {
        List<String> names = List.of(columns.fieldNames());
        layouts.forEach((file, layout) -> {
            List<String> missing = findMissing(names, file, layout);
            if (!missing.isEmpty() && !(isEvidentHeader(layout.columns(), names) && hasNoNumber(names))) {
                Map.Entry<SourceFile, CsvLayout> other = layouts.entrySet().stream()
                        .filter(candidate -> candidate.getValue().columns().contains(missing.get(0)))
                        .findFirst()
                        .orElseThrow();
                throw new ProblemException("The header of " + file.name() + " lacks column "
                        + (other.getValue().names().indexOf(missing.get(0)) + 1) + " of "
                        + other.getKey().name() + "."
                        + REMEDY);
            }
            Columns.requireAll(columns, file, layout.columns());
        });
    }

    private static List<String> findMissing(List<String> expected, SourceFile file, CsvLayout layout) {
        Set<String> present = Columns.keys(Stream.concat(layout.columns().stream(), file.partitions().keySet().stream())
                .toList());
        return expected.stream()
                .filter(name -> !present.contains(Names.key(name)))
                .toList();
    }

    /** Whether more than half of the {@code expected} names are among {@code cells}, and no cell is a number. */
    private static boolean isEvidentHeader(List<String> cells, List<String> expected) {
        Set<String> keys = Columns.keys(cells);
        long matchCount =
                expected.stream().map(Names::key).filter(keys::contains).count();
        return 2 * matchCount > expected.size() && hasNoNumber(cells);
    }

    private static boolean hasNoNumber(Collection<String> cells) {
        return cells.stream().noneMatch(CsvRow::isNumber);
    }
}
