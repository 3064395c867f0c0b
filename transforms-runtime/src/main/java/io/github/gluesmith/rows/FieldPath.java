package io.github.gluesmith.rows;

import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A {@link ColumnPath} that may lead through arrays: {@code friends.age} and {@code friends[].age} are both the age of
 * each friend, and {@code tags[]} is each tag.
 *
 * @param elements how many pairs of brackets it ends with
 */
public record FieldPath(ColumnPath fields, int elements) {

    public static final ValueType<FieldPath> TYPE = ValueType.SCALAR.map(FieldPath::parse);

    /** Stands for the elements of an array. */
    public static final String ELEMENTS = "[]";

    private static final Pattern QUOTED_OR_BRACKETS = Pattern.compile("(`[^`]*+`)|\\[]");

    /**
     * A field that exists.
     *
     * @param path has the schema's own names, and brackets after each array that it enters
     */
    public record Found(String path, DataType type) {}

    /** Finds them all, or reports each one that is missing. */
    public static Set<String> resolveAll(List<FieldPath> paths, StructType schema, String frame) {
        return Set.copyOf(
                Problems.mapAll(paths, path -> path.resolve(schema, frame).path()));
    }

    /** The path of the field {@code name} of the struct at {@code parent}, which is empty for the row. */
    public static String child(String parent, String name) {
        return (parent.isEmpty() ? "" : parent + ".") + ColumnPath.spell(name);
    }

    /** Whether the field at {@code inner} is the one at {@code outer}, or lies within it. */
    public static boolean holds(String outer, String inner) {
        return inner.startsWith(outer)
                && (inner.length() == outer.length()
                        || inner.startsWith(".", outer.length())
                        || inner.startsWith(ELEMENTS, outer.length()));
    }

    /** As {@link ColumnPath#resolve}. */
    public Found resolve(StructType schema, String frame) {
        Found found = new Found("", schema);
        List<String> parents = new ArrayList<>();
        for (String name : fields.names()) {
            while (found.type() instanceof ArrayType) {
                found = elementsOf(found);
            }
            StructField field = fields.child(found.type(), name, parents, frame);
            parents.add(field.name());
            found = new Found(child(found.path(), field.name()), field.dataType());
        }
        for (int i = 0; i < elements; i++) {
            found = elementsOf(found);
        }
        return found;
    }

    public Position position() {
        return fields.position();
    }

    private Found elementsOf(Found found) {
        if (found.type() instanceof ArrayType array) {
            return new Found(found.path() + ELEMENTS, array.elementType());
        }
        throw new ProblemException(
                position(),
                "'" + found.path() + "' is " + found.type().sql() + ", not an array. Remove the [] after it.");
    }

    private static FieldPath parse(Scalar path) {
        int elements = 0;
        while (path.text().startsWith(ELEMENTS, path.text().length() - (elements + 1) * ELEMENTS.length())) {
            elements++;
        }
        String plain = QUOTED_OR_BRACKETS.matcher(path.text()).replaceAll("$1");
        return new FieldPath(ColumnPath.parse(path.withText(plain)), elements);
    }
}
