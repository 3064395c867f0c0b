package io.github.gluesmith.transform.combine;

import static org.apache.spark.sql.functions.col;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.spark.Pushdown;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Joins two frames on equal keys. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Join extends GlueTransform<DynamicFrame> {

    /** Which rows a join gives. */
    public enum How {
        INNER,
        LEFT,
        RIGHT,
        OUTER,
        /** The rows of the first frame that have a match, each once. */
        SEMI,
        /** The rows of the first frame that have none. */
        ANTI;

        private boolean onlyFilters() {
            return this == SEMI || this == ANTI;
        }
    }

    private static final Argument<DynamicFrame> FRAME1 =
            Argument.required("frame1", DynamicFrame.TYPE, "The left side.");
    private static final Argument<DynamicFrame> FRAME2 =
            Argument.required("frame2", DynamicFrame.TYPE, "The right side.");
    private static final Argument<List<ColumnPath>> KEYS1 =
            Argument.required("keys1", ColumnPath.TYPE.list(), "The keys of frame1.");
    private static final Argument<List<ColumnPath>> KEYS2 = Argument.required(
            "keys2", ColumnPath.TYPE.list(), "The keys of frame2, in the same order. A null key matches nothing.");
    private static final Argument<How> HOW = Argument.withDefault(
            "how", ValueType.oneOf(How.class), "inner", "One of inner, left, right, outer, semi and anti.");
    private static final Argument<String> PREFIX = Argument.optional(
            "prefix", ValueType.TEXT, "Put before each name of frame2 that frame1 also has. Needed if there is one.");

    public Join() {
        super(Signature.of(
                        "Joins two frames on equal keys.",
                        DynamicFrame.class,
                        "The columns of frame1, then those of frame2, in rows that have no order. "
                                + "A semi or anti join gives only frame1's columns.")
                .taking(FRAME1, FRAME2, KEYS1, KEYS2, HOW, PREFIX, TransformOptions.CONTEXT)
                .refusing(
                        "A key is unknown, the keys differ in number or type, or names clash and there is no prefix."));
    }

    /** An inner join of frames that share no column name. */
    public static DynamicFrame apply(DynamicFrame frame1, DynamicFrame frame2, List<String> keys1, List<String> keys2) {
        return apply(frame1, frame2, keys1, keys2, How.INNER, "");
    }

    public static DynamicFrame apply(
            DynamicFrame frame1, DynamicFrame frame2, List<String> keys1, List<String> keys2, How how, String prefix) {
        return new Join()
                .apply(Map.of(
                        FRAME1.name(),
                        frame1,
                        FRAME2.name(),
                        frame2,
                        KEYS1.name(),
                        keys1,
                        KEYS2.name(),
                        keys2,
                        HOW.name(),
                        how.name(),
                        PREFIX.name(),
                        prefix));
    }

    @Override
    public void check(Arguments arguments) {
        int left = arguments.get(KEYS1).size();
        if (left == 0 || left != arguments.get(KEYS2).size()) {
            throw new ProblemException(
                    arguments.position(KEYS2),
                    "keys1 has " + left + " and keys2 has "
                            + arguments.get(KEYS2).size() + ". Give both the same number, at least 1.");
        }
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame left = step.get(FRAME1);
        DynamicFrame right = step.get(FRAME2);
        How how = step.get(HOW);
        Problems problems = new Problems();
        List<Column> rightColumns = new ArrayList<>();
        if (!how.onlyFilters()) {
            problems.check(() -> rightColumns.addAll(renamed(right, left, step)));
        }
        // The right side's keys get names of their own, so that a frame can be joined with itself.
        List<String> keyNames = new ArrayList<>();
        List<Column> matches = new ArrayList<>();
        for (int i = 0; i < step.get(KEYS1).size(); i++) {
            ColumnPath key1 = step.get(KEYS1).get(i);
            ColumnPath key2 = step.get(KEYS2).get(i);
            String name = Rows.HIDDEN + "key" + i;
            keyNames.add(name);
            problems.check(() -> matches.add(getKeyColumn(left, key1).equalTo(col(name))));
            problems.check(() -> rightColumns.add(getKeyColumn(right, key2).as(name)));
            problems.check(() -> requireAlike(
                    key1.resolve(left.schema(), left.name()), key2.resolve(right.schema(), right.name()), key2));
        }
        problems.throwIfErrors();

        Dataset<Row> other = right.rows().data().select(rightColumns.toArray(Column[]::new));
        Column condition = matches.stream().reduce(Column::and).orElseThrow();
        boolean keepsOrder = how.onlyFilters() && left.rows().hasPositions();
        Dataset<Row> joined = (keepsOrder ? left.rows().data() : left.rows().visible())
                .join(other, condition, how.name().toLowerCase(Locale.ROOT))
                .drop(keyNames.toArray(String[]::new));
        return step.result(new Rows(joined, keepsOrder ? left.rows().order() : Rows.Order.NONE));
    }

    /** Spark infers a filter on one side's key from a filter on the other's, and pushes it down. */
    private static Column getKeyColumn(DynamicFrame frame, ColumnPath key) {
        return Pushdown.restrictOperand(
                frame.rows().data(),
                key.comparable(frame.schema(), frame.name()),
                key.resolve(frame.schema(), frame.name()).type());
    }

    private static List<Column> renamed(DynamicFrame right, DynamicFrame left, Step step) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(List.of(left.schema().fieldNames()));
        List<String> names = List.of(right.schema().fieldNames());
        List<String> shared = names.stream().filter(taken::contains).toList();
        taken.addAll(names);
        String prefix = step.find(PREFIX).orElse("");
        List<String> clashes =
                shared.stream().map(prefix::concat).filter(taken::contains).toList();
        if (!clashes.isEmpty()) {
            throw new ProblemException(
                    step.position(PREFIX),
                    "The join of '" + left.name() + "' and '" + right.name() + "' would have these columns twice: "
                            + Hints.list(clashes) + ". Set " + (prefix.isEmpty() ? "a" : "another")
                            + " 'prefix' for those of '" + right.name() + "', as in prefix: right_");
        }
        return names.stream()
                .map(name -> ColumnPath.column(name).as(shared.contains(name) ? prefix + name : name))
                .toList();
    }

    /** Spark would cast one side, in a way that depends on ANSI mode and can make different keys equal. */
    private static void requireAlike(ColumnPath.Field left, ColumnPath.Field right, ColumnPath at) {
        if (!Types.fitTogether(left.type(), right.type())) {
            throw new ProblemException(
                    at.position(),
                    "Cannot match '" + left + "' (" + left.type().sql() + ") with '" + right + "' ("
                            + right.type().sql() + "). Cast one of them first, with ApplyMapping or Map.");
        }
    }
}
