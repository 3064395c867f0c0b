package io.github.gluesmith.rows.sql;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Product;

/** Refuses SQL that reaches beyond its inputs, or quotes a parameter. It looks at the parsed text, as analysis would already open a path. */
final class SqlGuard {

    private static final Map<String, String> REFUSED = Map.of(
            "ScriptTransformation", "TRANSFORM starts a program",
            "PlanWithUnresolvedIdentifier", "IDENTIFIER hides which table is read",
            "InsertIntoStatement", "INSERT writes a table",
            "InsertIntoDir", "INSERT writes files");

    /** Not after a word, so that 'HH:mm' and 'urn:id' are plain text. */
    private static final Pattern PARAMETER = Pattern.compile("(?<![\\p{Alnum}:]):(\\w+)");

    private final Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final List<UnresolvedRelation> read = new ArrayList<>();

    private final Set<String> parameters;

    private SqlGuard(Set<String> parameters) {
        this.parameters = parameters;
    }

    /** Returns {@code parsed}, if it reads only {@code tables} and its own WITH names. Positions are within the SQL. */
    static TreeNode<?> requireOnly(Set<String> tables, Set<String> parameters, TreeNode<?> parsed) {
        SqlGuard guard = new SqlGuard(parameters);
        guard.known.addAll(tables);
        guard.visit(parsed);
        for (UnresolvedRelation table : guard.read) {
            String name = table.tableName().replaceAll("^`([^`]*)`$", "$1");
            if (!guard.known.contains(name) || (name.contains(".") && name.equals(table.tableName()))) {
                List<String> choices = tables.stream()
                        .map(input -> input.contains(".") ? "`" + input + "`" : input)
                        .toList();
                throw refusal(
                        table,
                        tables.isEmpty()
                                ? "An expression cannot read a table. Use the Sql transform."
                                : "Cannot read " + Hints.quote(name) + ", as a query reads only the step's inputs. "
                                        + Hints.suggest(name, choices));
            }
        }
        return parsed;
    }

    static Position position(Option<Object> line, Option<Object> offset) {
        return line.isEmpty() || offset.isEmpty()
                ? Position.NONE
                : new Position("", (int) line.get(), (int) offset.get() + 1);
    }

    /** Walks the fields of the nodes, since subqueries and WITH clauses are not among their children. */
    private void visit(@Nullable Object part) {
        if (part instanceof UnresolvedRelation table) {
            read.add(table);
        } else if (part instanceof Literal literal && literal.value() instanceof UTF8String text) {
            rejectQuotedParameter(literal, text.toString());
        } else if (part instanceof TreeNode<?> node && REFUSED.containsKey(node.nodeName())) {
            throw refusal(node, REFUSED.get(node.nodeName()) + ", and a step may only query its inputs.");
        } else if (part instanceof scala.collection.Iterable<?> parts) {
            parts.foreach(item -> {
                visit(item);
                return item;
            });
        } else if (part instanceof Product fields) {
            // A WITH clause is a tuple that starts with its name.
            if (!(part instanceof TreeNode)
                    && fields.productArity() > 1
                    && fields.productElement(0) instanceof String name
                    && fields.productElement(1) instanceof SubqueryAlias) {
                known.add(name);
            }
            IntStream.range(0, fields.productArity()).forEach(i -> visit(fields.productElement(i)));
        }
    }

    private void rejectQuotedParameter(Literal literal, String text) {
        PARAMETER
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .filter(parameters::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw refusal(
                            literal,
                            "The parameter :" + name + " is inside the string literal " + Hints.quote(text)
                                    + ", where it is not bound. Write :" + name + " without quotes, or concat('%', :"
                                    + name + ", '%') for a part of a string. For the text itself, write concat(':', '"
                                    + name + "').");
                });
    }

    private static ProblemException refusal(TreeNode<?> node, String message) {
        return new ProblemException(position(node.origin().line(), node.origin().startPosition()), message);
    }
}
