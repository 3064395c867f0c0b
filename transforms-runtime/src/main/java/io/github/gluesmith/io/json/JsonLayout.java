package io.github.gluesmith.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.io.text.Layout;
import io.github.gluesmith.io.text.Lines;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.rows.json.Json;
import io.github.gluesmith.rows.json.ObjectReader;
import io.github.gluesmith.rows.values.Spellings;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;

/**
 * How the records of one JSON file are told apart.
 *
 * @param byLine whether the file is JSON Lines, where a bad line spoils no other
 */
record JsonLayout(boolean byLine, Spellings spellings) implements Layout {

    /** How many records at the start of a file tell what kind it is. */
    static final int SAMPLE = 20;

    /** Whether a file is JSON Lines, going by the option if it is given and else by its first records. */
    static boolean isByLine(TextFiles files, Split split, Optional<Boolean> multiLine) {
        if (multiLine.isPresent()) {
            return !multiLine.get() && !files.read(split, JsonLayout::isArray);
        }
        return files.read(split, text -> byValues(new Documents(text, split)))
                .orElseGet(() -> files.read(split, text -> hasObjectLine(new Lines(text, split))));
    }

    @Override
    public boolean isSplittable() {
        return byLine;
    }

    @Override
    public Records records(Reader text, Split split, Wanted wanted) throws IOException {
        return new JsonRecords(
                texts(text, split),
                split,
                new ObjectReader(wanted.schema(), wanted.columns()::get, spellings.withObserver(wanted.observer())));
    }

    Texts texts(Reader text, Split split) throws IOException {
        return byLine ? Texts.of(new Lines(text, split)) : new Documents(text, split);
    }

    private static boolean isArray(Reader text) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            return parser.nextToken() == JsonToken.START_ARRAY;
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    /** The answer, unless the very first value is broken. */
    private static Optional<Boolean> byValues(Documents documents) throws IOException {
        int count = 0;
        try {
            while (count < SAMPLE) {
                String value = documents.nextOrThrow();
                if (value == null) {
                    break;
                }
                if (documents.isInArray() ? count == 0 : value.strip().lines().count() > 1) {
                    return Optional.of(false);
                }
                count++;
            }
            // Firehose writes objects end to end, in one line of any length. No value at all may be an empty array.
            return Optional.of(count > 0 && (count == 1 || documents.line() > 1));
        } catch (JsonProcessingException e) {
            return count > 0 ? Optional.of(true) : documents.isInArray() ? Optional.of(false) : Optional.empty();
        }
    }

    /** Whether one of the first lines is a whole object, which within a pretty-printed one would be indented. */
    private static boolean hasObjectLine(Lines lines) throws IOException {
        for (String line = lines.next(); line != null && lines.number() <= SAMPLE; line = lines.next()) {
            if (line.startsWith("{") && Json.isValid(line)) {
                return true;
            }
        }
        return lines.number() == 1;
    }
}
