package io.github.gluesmith.plugin.console;

import java.util.Locale;

/** Wording that several goals share. */
public final class Words {

    private Words() {}

    /** "1 row", "3,286 rows". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
