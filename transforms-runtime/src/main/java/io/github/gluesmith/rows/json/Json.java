package io.github.gluesmith.rows.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.regex.Pattern;

/** Jackson's streaming parser, set to take what people and Python write beyond the standard. */
public final class Json {

    private static final int DEEPEST = 100;

    public static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
            .build();

    /** Jackson's notes on its own settings and sources, which mean nothing to a user. */
    private static final Pattern ASIDES =
            Pattern.compile("(?s) ?\\((?:start marker|for \\w+ starting) at .*|: enable `.*|, from `[^`]*`");

    /** How Jackson and {@link Mismatch} quote the input. */
    private static final Pattern QUOTED_VALUE = Pattern.compile("(?<=token) '[^']*'|, but found '.*'");

    private Json() {}

    public static boolean isValid(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            while (parser.nextToken() != null) {
                parser.skipChildren();
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** The {@code reason} of a bad record without the text that it quotes, for a failure message that a run logs. */
    public static String removeValues(String reason) {
        return QUOTED_VALUE.matcher(reason).replaceAll("");
    }

    public static String describe(JsonProcessingException fault) {
        String message = ASIDES.matcher(fault.getOriginalMessage()).replaceAll("");
        return "It is not valid JSON: " + message.replaceAll("\\p{Cntrl}", " ") + ".";
    }
}
