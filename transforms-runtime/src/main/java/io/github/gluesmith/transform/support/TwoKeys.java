package io.github.gluesmith.transform.support;

import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.List;

/** The arguments {@code name1} and {@code name2} of a transform that splits a frame in two. */
public final class TwoKeys {

    private final Argument<String> first;
    private final Argument<String> second;

    /** Takes the description of each. */
    public TwoKeys(String first, String second) {
        this.first = Argument.withDefault("name1", ValueType.TEXT, "frame1", first);
        this.second = Argument.withDefault("name2", ValueType.TEXT, "frame2", second);
    }

    public Argument<String> first() {
        return first;
    }

    public Argument<String> second() {
        return second;
    }

    public List<String> in(Arguments arguments) {
        return List.of(arguments.get(first), arguments.get(second));
    }

    /** Refuses equal keys. */
    public void check(Arguments arguments) {
        if (arguments.get(first).equals(arguments.get(second))) {
            throw new ProblemException(
                    arguments.position(second),
                    "name1 and name2 are both '" + arguments.get(first) + "', so one frame would be lost. Change one.");
        }
    }
}
