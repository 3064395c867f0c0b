package io.github.gluesmith.rows;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;

import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A column as a user names it: {@code a.b} is field {@code b} of struct {@code a}, and backticks quote a dot. */
public record ColumnPath(List<String> names, Position position) {

    public static final ValueType<ColumnPath> TYPE = ValueType.SCALAR.map(ColumnPath::parse);

    public static final ValueType<List<ColumnPath>> AT_LEAST_ONE = TYPE.list().map(columns -> {
        if (columns.isEmpty()) {
            throw new ProblemException("Expected at least one column.");
        }
        return columns;
    });

    private static final Pattern NAME = Pattern.compile("\\G(?:`((?:[^`]++|``)++)`|([^.`]++))(\\.|\\z)");

    public ColumnPath {
        names = List.copyOf(names);
    }

    public static ColumnPath parse(Scalar text) {
        List<String> names = new ArrayList<>();
        Matcher name = NAME.matcher(text.text());
        while (name.find()) {
            names.add(name.group(1) == null ? name.group(2) : name.group(1).replace("``", "`"));
            if (name.group(3).isEmpty()) {
                return new ColumnPath(names, text.position());
            }
        }
        throw new ProblemException(
                text.position(),
                "Cannot read " + text.summary() + " as a column name. Write a.b for a nested field, "
                        + "and put a name that holds a dot in backticks: \"`a.b`\".");
    }

    /** This path with every name in backticks, as Spark's methods take it. */
    public String quoted() {
        return names.stream().map(name -> quoted(name)).collect(joining("."));
    }

    /** The top-level column with exactly this name. */
    public static Column column(String name) {
        return col(quoted(name));
    }

    /**
     * Finds this column, in any letter case.
     *
     * @param frame the name of the frame with this schema, for messages
     */
    public Field resolve(StructType schema, String frame) {
        List<String> found = new ArrayList<>();
        DataType type = schema;
        for (String name : names) {
            StructField field = child(type, name, found, frame);
            found.add(field.name());
            type = field.dataType();
        }
        return new Field(found, type);
    }

    /** Finds this column, whose type must be one that {@code fits}, or that of nothing but nulls. {@code wanted} is such as "text". */
    public Field resolve(StructType schema, String frame, Predicate<DataType> fits, String wanted) {
        Field field = resolve(schema, frame);
        if (!fits.test(field.type()) && !field.type().equals(DataTypes.NullType)) {
            throw new ProblemException(
                    position,
                    "Cannot use '" + field + "' of '" + frame + "', which is "
                            + field.type().sql() + ". Name a column of " + wanted
                            + ", or cast this one first with ResolveChoice.");
        }
        return field;
    }

    /** Finds this column, to group or sort by it. */
    public Column comparable(StructType schema, String frame) {
        Field field = resolve(schema, frame);
        if (!Types.isComparable(field.type())) {
            throw new ProblemException(
                    position,
                    "Cannot compare the values of '" + field + "' ("
                            + field.type().sql()
                            + "), since maps have no equality or order. Leave that column out, or make text of it with to_json.");
        }
        return field.column();
    }

    /** The name of a top-level column that {@code schema} doesn't have yet. */
    public String asNewColumn(StructType schema, String frame) {
        String name = names.get(0);
        if (names.size() > 1) {
            throw new ProblemException(
                    position,
                    "Cannot add '" + this + "' inside a struct. For a top-level name with a dot, write \"`" + this
                            + "`\".");
        }
        requireNotHidden();
        for (String existing : schema.fieldNames()) {
            if (existing.equalsIgnoreCase(name)) {
                throw new ProblemException(
                        position,
                        "Cannot add column '" + this + "': '" + frame + "' already has '" + existing
                                + "'. Pick another name.");
            }
        }
        return name;
    }

    /** Refuses the name of a hidden column. */
    public void requireNotHidden() {
        if (names.get(0).toLowerCase(Locale.ROOT).startsWith(Rows.HIDDEN)) {
            throw new ProblemException(position, "Names that start with " + Rows.HIDDEN + " are taken. Pick another.");
        }
    }

    @Override
    public String toString() {
        return spell(names);
    }

    StructField child(DataType type, String name, List<String> parents, String frame) {
        if (!(type instanceof StructType struct)) {
            throw new ProblemException(
                    position,
                    "Cannot find column '" + this + "' in '" + frame + "': '" + spell(parents) + "' is " + type.sql()
                            + ", and only a struct has fields.");
        }
        List<StructField> matches = Arrays.stream(struct.fields())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .toList();
        if (matches.size() > 1) {
            throw new ProblemException(
                    position,
                    "Cannot tell which column '" + this + "' means: '" + frame + "' has " + matches.size()
                            + " of that name, letter case aside. Rename all but one.");
        }
        if (matches.isEmpty()) {
            List<String> known =
                    Arrays.stream(struct.fieldNames()).map(ColumnPath::spell).toList();
            String rest = String.join(".", names.subList(parents.size(), names.size()));
            String typed = known.contains(spell(rest)) ? spell(rest) : name;
            throw new ProblemException(
                    position, "Cannot find column '" + this + "' in '" + frame + "'. " + Hints.suggest(typed, known));
        }
        return matches.get(0);
    }

    private static String spell(List<String> names) {
        return names.stream().map(ColumnPath::spell).collect(joining("."));
    }

    static String spell(String name) {
        return name.contains(".") || name.contains("`") || name.contains(FieldPath.ELEMENTS) ? quoted(name) : name;
    }

    /** One name in backticks, as SQL takes it. */
    public static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** A column that exists, under the names that its schema gives it. */
    public record Field(List<String> names, DataType type) {

        public Field {
            names = List.copyOf(names);
        }

        public Column column() {
            return col(new ColumnPath(names, Position.NONE).quoted());
        }

        @Override
        public String toString() {
            return spell(names);
        }
    }
}
