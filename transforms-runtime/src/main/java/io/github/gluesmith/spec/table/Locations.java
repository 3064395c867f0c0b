package io.github.gluesmith.spec.table;

/** The folders of tables and partitions, which catalogs and job files spell in several ways. */
public final class Locations {

    private Locations() {}

    /** One spelling of a folder, as Athena wants it: with the scheme s3 and a closing slash. */
    public static String spelling(String folder) {
        return folder.replaceFirst("^s3[an]:", "s3:")
                .replaceFirst("^(file:)?/+", "file:/")
                .replaceFirst("/?$", "/");
    }

    public static boolean areSame(String one, String other) {
        return spelling(one).equals(spelling(other));
    }
}
