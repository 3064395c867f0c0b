package io.github.gluesmith.rows.schema;

import io.github.gluesmith.rows.values.TextValues;
import java.text.Normalizer;
import java.util.Locale;

/** The names of columns and fields as data spells them. */
public final class Names {

    /** The most columns in a file, or fields in a JSON object. */
    public static final int MOST = 10_000;

    private Names() {}

    /** What two names have in common if they name the same column. */
    public static String key(String name) {
        return Normalizer.normalize(TextValues.strip(name), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
