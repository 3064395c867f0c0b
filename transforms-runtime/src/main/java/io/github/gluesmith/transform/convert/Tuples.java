package io.github.gluesmith.transform.convert;

import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Reads what a Glue script writes as a tuple, and a job file as a short list. */
final class Tuples {

    private Tuples() {}

    /**
     * The parts of {@code node}. Within brackets YAML cuts {@code decimal(10,2)} at its comma, so that is mended.
     *
     * @param wanted describes the tuple, for messages
     */
    static List<Scalar> parts(Node node, int fewest, int most, String wanted) {
        if (!(node instanceof Node.Sequence)) {
            throw ValueType.mismatch(node, wanted);
        }
        List<Scalar> parts = new ArrayList<>();
        for (Scalar part : ValueType.SCALAR.list().read(node)) {
            int last = parts.size() - 1;
            if (last > 0 && isUnclosed(parts.get(last).text())) {
                Scalar start = parts.get(last);
                parts.set(last, start.withText(start.text() + "," + part.text()));
            } else {
                parts.add(part);
            }
        }
        if (parts.size() < fewest || parts.size() > most) {
            throw new ProblemException(
                    node.position(), "Expected " + wanted + ", but found a list of " + parts.size() + ".");
        }
        return parts;
    }

    private static boolean isUnclosed(String text) {
        return text.matches("(?is)(\\w+:)?\\s*(decimal\\s*\\(|(array|map|struct)\\s*<).*")
                && text.chars()
                                .map(c -> c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0)
                                .sum()
                        > 0;
    }
}
