package io.github.gluesmith.rows.values;

import io.github.gluesmith.rows.values.TextValues.Parser;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Detects a column whose values contradict each other about the date order or the decimal separator. Tasks report the
 * conventions that they see, and the driver takes their union, so the result does not depend on splits or retries.
 */
public final class SpellingObserver implements Serializable {
    private static final long serialVersionUID = 1L;

    private record Observation(String column, String option, Convention convention) implements Serializable {}

    private interface Classifier {
        @Nullable
        Convention classify(String text, boolean isParsed);
    }

    private final CollectionAccumulator<Observation> observations;
    private final String column;

    public SpellingObserver(SparkSession spark) {
        this(spark.sparkContext().collectionAccumulator(), "");
    }

    private SpellingObserver(CollectionAccumulator<Observation> observations, String column) {
        this.observations = observations;
        this.column = column;
    }

    /** Describes the first column, by name, with two conventions. Call it after every row has been parsed. */
    public Optional<String> findConflict() {
        Map<String, Set<Convention>> conventionsByColumn = new TreeMap<>();
        Map<String, String> conflicts = new TreeMap<>();
        for (Observation observation : observations.value()) {
            Set<Convention> seen =
                    conventionsByColumn.computeIfAbsent(observation.column(), name -> EnumSet.noneOf(Convention.class));
            seen.add(observation.convention());
            if (seen.size() > 1) {
                conflicts.put(observation.column(), describeConflict(observation));
            }
        }
        return conflicts.values().stream().findFirst();
    }

    SpellingObserver forField(String name) {
        return new SpellingObserver(observations, column.isEmpty() ? name : column + "." + name);
    }

    /** {@code parser}, which also reports conventions, unless an option in {@code spellings} fixes the convention. */
    Parser observe(Parser parser, DataType type, Spellings spellings) {
        boolean isTimestamp = type instanceof TimestampType || type instanceof TimestampNTZType;
        if (type instanceof NumericType && spellings.decimalSeparator() == null) {
            return observe(parser, "decimalSeparator", Convention::classifyNumber);
        } else if (type instanceof DateType && spellings.dateFormat() == null) {
            return observe(parser, "dateFormat", Convention::classifyDate);
        } else if (isTimestamp && spellings.timestampFormat() == null) {
            return observe(parser, "timestampFormat", Convention::classifyDate);
        }
        return parser;
    }

    private Parser observe(Parser parser, String option, Classifier classifier) {
        Set<Convention> reported = EnumSet.noneOf(Convention.class);
        return text -> {
            Object value = parser.parse(text);
            Convention convention = classifier.classify(text, value != null);
            if (convention != null && reported.add(convention)) {
                observations.add(new Observation(column, option, convention));
            }
            return value;
        };
    }

    private static String describeConflict(Observation observation) {
        String prefix = "Column '" + observation.column() + "' has ";
        return switch (observation.convention()) {
            case DAY_FIRST, MONTH_FIRST ->
                prefix + "dates with the day first and dates with the month first. Set '" + observation.option()
                        + "' to the expected pattern; the other values then become error records.";
            case DECIMAL_POINT, DECIMAL_COMMA ->
                prefix + "numbers with a decimal comma, so the point in a number such as 1.234 may group thousands. "
                        + "Set 'decimalSeparator' to \",\" or \".\".";
        };
    }
}
