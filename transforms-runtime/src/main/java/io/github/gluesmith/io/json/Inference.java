package io.github.gluesmith.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.SplitGroup;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.io.text.TextSource;
import io.github.gluesmith.rows.json.Json;
import io.github.gluesmith.rows.json.Shape;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.types.StructType;

/** Finds the columns of a source in all of its valid records. */
final class Inference {

    private Inference() {}

    static StructType schema(TextSource source) {
        Shape all = new Shape();
        source.run(Inference::shape).forEach(all::add);
        return all.struct();
    }

    private static Shape shape(SplitGroup task, TextFiles files) {
        Shape all = new Shape();
        for (SplitGroup.Part part : task.parts()) {
            JsonLayout layout = (JsonLayout) part.layout();
            Split split = part.split();
            // A broken line has added its first fields by the time it fails. That is rare, so only then is each
            // checked.
            all.add(files.read(split, text -> shape(layout.texts(text, split), any -> true))
                    .or(() -> files.read(split, text -> shape(layout.texts(text, split), Json::isValid)))
                    .orElseThrow());
        }
        return all;
    }

    /** The shape of the objects in the chosen texts, unless one of them is broken. */
    private static Optional<Shape> shape(Texts texts, Predicate<String> chosen) throws IOException {
        Shape shape = new Shape();
        for (String text = texts.next(); text != null; text = texts.next()) {
            if (!chosen.test(text)) {
                continue;
            }
            try (JsonParser parser = Json.FACTORY.createParser(text)) {
                while (parser.nextToken() != null) {
                    if (parser.currentToken() == JsonToken.START_OBJECT) {
                        shape.add(parser);
                    } else {
                        parser.skipChildren();
                    }
                }
            } catch (JsonProcessingException e) {
                return Optional.empty();
            }
        }
        return Optional.of(shape);
    }
}
