package io.github.gluesmith.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.io.text.BadRecord;
import io.github.gluesmith.io.text.Layout;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.rows.json.Json;
import io.github.gluesmith.rows.json.Mismatch;
import io.github.gluesmith.rows.json.ObjectReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the pieces of a JSON split into values. */
final class JsonRecords implements Layout.Records {

    private final Texts texts;
    private final Split split;
    private final ObjectReader object;

    /** The later objects of a line that has several, as where files were joined without a line break. */
    private final Deque<String> waiting = new ArrayDeque<>();

    private String text = "";
    private long skippedLineCount;

    JsonRecords(Texts texts, Split split, ObjectReader object) {
        this.texts = texts;
        this.split = split;
        this.object = object;
    }

    @Override
    public boolean next(@Nullable Object[] values) throws IOException, BadRecord {
        while (true) {
            String next = waiting.isEmpty() ? texts.next() : waiting.remove();
            if (next == null) {
                return false;
            }
            text = next;
            try (JsonParser parser = Json.FACTORY.createParser(text)) {
                if (parser.nextToken() != null) {
                    read(parser, values);
                    return true;
                }
                skippedLineCount++;
            } catch (JsonProcessingException e) {
                throw BadRecord.malformed(split.line(texts.line()), Json.describe(e), text);
            }
        }
    }

    @Override
    public long getSkippedLineCount() {
        return skippedLineCount;
    }

    @Override
    public BadRecord reject(@Nullable String column, String reason) {
        return new BadRecord(column, split.line(texts.line()), reason, text);
    }

    /** Reads to the end of the text in any case, since a syntax error there spoils all of it. */
    private void read(JsonParser parser, @Nullable Object[] values) throws IOException, BadRecord {
        Mismatch mismatch = null;
        try {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                throw Mismatch.of(parser, "an object");
            }
            object.readInto(parser, values);
        } catch (Mismatch e) {
            mismatch = e;
            while (!parser.getParsingContext().inRoot()) {
                parser.nextToken();
            }
            parser.finishToken();
        }
        if (parser.nextToken() != null) {
            setAsideTheRest(parser);
        }
        if (mismatch != null) {
            throw reject(mismatch.column(), mismatch.reason());
        }
    }

    private void setAsideTheRest(JsonParser parser) throws IOException {
        List<Integer> starts = new ArrayList<>();
        do {
            starts.add((int) parser.currentTokenLocation().getCharOffset());
        } while (parser.skipChildren().nextToken() != null);
        starts.add(text.length());
        for (int i = 1; i < starts.size(); i++) {
            waiting.add(text.substring(starts.get(i - 1), starts.get(i)));
        }
        text = text.substring(0, starts.get(0));
    }
}
