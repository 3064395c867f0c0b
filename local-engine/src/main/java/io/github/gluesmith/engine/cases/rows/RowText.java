package io.github.gluesmith.engine.cases.rows;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.engine.testfile.YamlText;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A row on one line, as a test file would have it. No value can steer the terminal. */
final class RowText {

    private static final int LONGEST = 500;
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w.]+");

    private RowText() {}

    /** The {@code columns} that {@code row} has. */
    static String of(Struct row, Collection<String> columns) {
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        columns.stream()
                .filter(row.fields()::containsKey)
                .forEach(name -> shown.put(name, row.fields().get(name)));
        String text = text(shown);
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Struct struct) {
            return text(struct.fields());
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> key(entry.getKey()) + ": " + text(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        } else if (value instanceof List<?> items) {
            return items.stream().map(RowText::text).collect(joining(", ", "[", "]"));
        } else if (value instanceof Bytes bytes) {
            return text(bytes.base64());
        } else if (value instanceof String text) {
            return YamlText.quoted(text);
        }
        return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }

    private static String key(@Nullable Object key) {
        return key instanceof String name && PLAIN_NAME.matcher(name).matches() ? name : text(key);
    }
}
