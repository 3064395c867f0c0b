package io.github.gluesmith.transform;

import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Frames by name, in a fixed order. */
public final class DynamicFrameCollection implements Frames {

    /** The type of an argument that takes a collection: a step's input that names a step which gives one. */
    public static final ValueType<DynamicFrameCollection> TYPE = ValueType.instanceOf(DynamicFrameCollection.class);

    /** The type of an argument that takes all of a step's inputs, or a list of frames, under their names. */
    public static final ValueType<DynamicFrameCollection> OF_ALL_INPUTS = ValueType.of("list", node -> {
        List<DynamicFrame> frames = DynamicFrame.TYPE.list().read(node);
        if (frames.isEmpty()) {
            throw ValueType.mismatch(node, "at least one frame");
        }
        return of(frames);
    });

    private final Map<String, DynamicFrame> frames;

    private DynamicFrameCollection(Map<String, DynamicFrame> frames) {
        this.frames = Collections.unmodifiableMap(frames);
    }

    /** The frames under their own names, which must differ. */
    public static DynamicFrameCollection of(List<DynamicFrame> frames) {
        Map<String, DynamicFrame> byName = new LinkedHashMap<>();
        for (DynamicFrame frame : frames) {
            if (byName.putIfAbsent(frame.name(), frame) != null) {
                throw new ProblemException(
                        "Two frames are named '" + frame.name() + "', and one would be lost. Rename one.");
            }
        }
        return new DynamicFrameCollection(byName);
    }

    public Set<String> keys() {
        return frames.keySet();
    }

    public List<DynamicFrame> values() {
        return List.copyOf(frames.values());
    }

    /** The frame under {@code key}. An unknown key is refused, where Glue would give an empty frame. */
    public DynamicFrame select(String key) {
        DynamicFrame frame = frames.get(key);
        if (frame == null) {
            throw new ProblemException("Cannot find frame '" + key + "'. " + Hints.suggest(key, keys()));
        }
        return frame;
    }

    /** Each frame changed, under the same key. */
    public DynamicFrameCollection map(UnaryOperator<DynamicFrame> change) {
        return of(values().stream()
                .map(frame -> change.apply(frame).withName(frame.name()))
                .toList());
    }

    /** All the frames that {@code expand} makes of these, under their own names. */
    public DynamicFrameCollection flatmap(Function<DynamicFrame, ? extends Frames> expand) {
        return of(values().stream()
                .map(expand)
                .flatMap(made -> made instanceof DynamicFrameCollection many
                        ? many.values().stream()
                        : Stream.of((DynamicFrame) made))
                .toList());
    }

    /** The error records of the steps that made these frames, each once. */
    public DynamicFrame errorsAsDynamicFrame() {
        DynamicFrame any = values().stream()
                .findFirst()
                .orElseThrow(() -> new ProblemException("A collection with no frame has no error records."));
        return DynamicFrame.of(any.name(), any.rows(), errorTrail()).errorsAsDynamicFrame();
    }

    @Override
    public ErrorTrail errorTrail() {
        return ErrorTrail.merge(values().stream().map(DynamicFrame::errorTrail).toList());
    }

    @Override
    public String toString() {
        return "DynamicFrameCollection " + keys();
    }
}
