package io.github.gluesmith.it.aws;

import io.github.gluesmith.plugin.files.Sha256;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the names of one test's buckets, jobs, triggers and databases start with. It ends in check digits, so no name
 * that somebody else chose is taken for a test's, and a killed run needs to have left no list.
 */
record TestId(String digits) {
    static final String START = "gluesmith-it-";

    private static final Pattern NAME = Pattern.compile("gluesmith[-_]it[-_]([0-9a-f]{12})([0-9a-f]{8})([-_].*)?");

    static TestId random() {
        return of(UUID.randomUUID().toString().substring(24));
    }

    /** The test that made the resource {@code name}, if one did. */
    static Optional<TestId> makerOf(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches()
                ? Optional.of(of(parts.group(1))).filter(id -> id.digits.endsWith(parts.group(2)))
                : Optional.empty();
    }

    String bucket() {
        return START + digits;
    }

    String namePrefix() {
        return bucket() + "-";
    }

    String database() {
        return bucket().replace('-', '_');
    }

    private static TestId of(String random) {
        return new TestId(random + Sha256.of(START + random).substring(0, 8));
    }
}
