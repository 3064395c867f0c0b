package io.github.gluesmith.transform.nested;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.posexplode;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.convert.Derived;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.StepContext;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.MapType;

/**
 * Makes the tables of {@link Relationalize}.
 *
 * <p>A row's key is its number, mixed one to one with a random number of the run. So keys are unique within a run, and
 * two runs share one only by a chance like that of guessing a 63-bit number. Rows that have no number of their own, the
 * same on every read, are numbered once and stored.
 */
final class FlatTables {

    private static final String NUMBER = Rows.HIDDEN + "row_key";
    private static final String INDEX = "index";

    private final String root;
    private final StepContext context;
    private final ErrorTrail errors;
    private final long ofRun;

    FlatTables(String root, StepContext context, ErrorTrail errors) {
        this.root = root;
        this.context = context;
        this.errors = errors;
        // Samples give the same keys every time, so that their output can be compared.
        this.ofRun = context.localKey().isPresent() ? 0 : new SecureRandom().nextLong() >>> 1;
    }

    List<DynamicFrame> of(Rows rows) {
        return tables(root, rows);
    }

    /** The table of {@code rows}, followed by its descendants. */
    private List<DynamicFrame> tables(String name, Rows rows) {
        List<Derived> columns = Flattening.of(rows.schema(), "", any -> true);
        if (columns.stream().noneMatch(FlatTables::getsTable)) {
            return List.of(DynamicFrame.of(
                    name, rows.select(columns.stream().map(Derived::column).toList()), errors));
        }
        Rows numbered = numbered(rows);
        Column key = col(NUMBER).bitwiseXOR(ofRun);
        Rows parent = numbered.select(columns.stream()
                .map(column -> getsTable(column)
                        ? when(column.value().isNotNull(), key).as(column.name())
                        : column.column())
                .toList());
        List<DynamicFrame> tables = new ArrayList<>();
        tables.add(DynamicFrame.of(name, parent.change(data -> data.drop(NUMBER)), errors));
        columns.stream()
                .filter(FlatTables::getsTable)
                .forEach(column -> tables.addAll(tables(root + "_" + column.name(), elements(numbered, key, column))));
        return List.copyOf(tables);
    }

    private Rows numbered(Rows rows) {
        Column number = (context.mayRead() ? rows.stableNumber() : Optional.<Column>empty())
                .orElseGet(() -> monotonically_increasing_id());
        return context.share(rows.change(data -> data.withColumn(NUMBER, number)));
    }

    private static Rows elements(Rows parent, Column key, Derived column) {
        String value = column.name() + Flattening.ELEMENT;
        String[] names = column.type() instanceof MapType
                ? new String[] {INDEX, column.name() + ".key", value}
                : new String[] {INDEX, value};
        Rows elements = parent.select(
                        List.of(key.as("id"), posexplode(column.value()).as(names)))
                .change(data -> data.drop(NUMBER));
        return parent.hasPositions()
                ? new Rows(
                        elements.data()
                                .withColumn(
                                        Rows.POSITION, struct(col(Rows.POSITION).as("parent"), col(INDEX))),
                        Rows.Order.SORTABLE)
                : elements;
    }

    private static boolean getsTable(Derived column) {
        return column.type() instanceof ArrayType || column.type() instanceof MapType;
    }
}
