package io.github.gluesmith.rows.values;

import java.util.HashMap;
import java.util.Map;

/** Options for Spark's CSV and JSON writers, which by default cut timestamps to milliseconds and leave out nulls. */
public final class ExactOptions {
    /** For CSV, and for {@code to_json} where nulls may be left out. */
    public static final Map<String, String> TIMES = Map.of(
            "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
            "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

    /** For {@code to_json}, with timestamps in the session's zone. */
    public static final Map<String, String> JSON = with(TIMES, "ignoreNullFields", "false");

    private ExactOptions() {}

    /** {@code options} with timestamps in UTC, whatever the session's zone. */
    public static Map<String, String> inUtc(Map<String, String> options) {
        return with(options, "timeZone", "UTC");
    }

    private static Map<String, String> with(Map<String, String> options, String key, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(key, value);
        return Map.copyOf(more);
    }
}
