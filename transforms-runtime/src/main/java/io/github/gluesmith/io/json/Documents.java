package io.github.gluesmith.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.rows.json.Json;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The text of each top-level value, or of each element where that is an array. A syntax error fails the file. */
final class Documents implements Texts {

    private final Split split;
    private final JsonParser parser;

    /** What the parser has read, from the character at {@link #keptFrom} on. */
    private final StringBuilder kept = new StringBuilder();

    private long keptFrom;

    /** The characters before this one have been given. */
    private long given;

    private long line = 1;
    private boolean inArray;

    Documents(Reader text, Split split) throws IOException {
        this.split = split;
        this.parser = Json.FACTORY.createParser(new FilterReader(text) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                keep(buffer, offset, Math.max(count, 0));
                return count;
            }
        });
    }

    @Override
    public @Nullable String next() throws IOException {
        try {
            return nextOrThrow();
        } catch (JsonProcessingException e) {
            throw split.failure(
                    parser.currentLocation().getLineNr(),
                    Json.removeValues(Json.describe(e)) + " Mend it, as the records after it can't be told apart.");
        }
    }

    @Override
    public long line() {
        return line;
    }

    /** As {@link #next()}, but a syntax error is the caller's to judge. */
    @Nullable
    String nextOrThrow() throws IOException {
        JsonToken token = parser.nextToken();
        while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
            inArray = !inArray;
            token = parser.nextToken();
        }
        if (token == null) {
            return null;
        }
        long start = parser.currentTokenLocation().getCharOffset();
        line = parser.currentTokenLocation().getLineNr();
        parser.skipChildren().finishToken();
        given = parser.currentLocation().getCharOffset();
        return kept.substring((int) (start - keptFrom), (int) (given - keptFrom));
    }

    boolean isInArray() {
        return inArray;
    }

    private void keep(char[] buffer, int offset, int count) {
        kept.delete(0, (int) (given - keptFrom));
        keptFrom = given;
        if (kept.length() > TextFiles.LONGEST_RECORD) {
            throw TextFiles.tooLong(split, line);
        }
        kept.append(buffer, offset, count);
    }
}
