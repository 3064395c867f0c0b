package io.github.gluesmith.io.table;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.SourceFormat;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Reads the sample of a table. It need not be in the table's own format, so the names of its files tell which. */
public final class TableSample implements SourceFormat {

    private static final Map<String, String> OTHER_ENDINGS = Map.of("tsv", "csv", "jsonl", "json", "ndjson", "json");

    private final boolean allowsMissingColumns;

    /** For a Data Catalog table, in whose real files a missing column is null by default. */
    public TableSample() {
        this(true);
    }

    /** {@code allowsMissingColumns} is the default of the source's option of that name. */
    TableSample(boolean allowsMissingColumns) {
        this.allowsMissingColumns = allowsMissingColumns;
    }

    @Override
    public String name() {
        return "table";
    }

    @Override
    public List<Argument<?>> readOptions() {
        // Those of the other formats are among CSV's.
        return requireNonNull(Format.all().get("csv")).readOptions();
    }

    @Override
    public Format.Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments options) {
        Map<String, Format> formats = Format.all();
        formats.values().removeIf(TableFormat.class::isInstance);
        List<String> endings =
                files.files().stream().map(TableSample::ending).distinct().toList();
        Format format = formats.get(endings.get(0));
        if (format == null || endings.size() > 1) {
            throw new ProblemException("Cannot tell the sample's format, as its files end in " + Hints.list(endings)
                    + ". Give them all one of these endings: " + Hints.list(formats.keySet()) + ".");
        }
        Map<String, String> defaults =
                Map.of(FormatOptions.ALLOW_MISSING_COLUMNS.name(), Boolean.toString(allowsMissingColumns));
        return format.read(spark, files, schema, options.rebound("the sample", format.readOptions(), defaults));
    }

    private static String ending(SourceFile file) {
        String name = file.path().getName().toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|bz2)$", "");
        String ending = name.substring(name.lastIndexOf('.') + 1);
        return OTHER_ENDINGS.getOrDefault(ending, ending);
    }
}
