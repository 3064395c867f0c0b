package io.github.gluesmith.plugin.glue;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A Glue version and what it runs on.
 *
 * @param label the name that Glue's API takes, such as "5.1"
 * @param scala the full Scala version; artifacts carry {@link #scalaBinary()}
 * @param iceberg the version that {@code --datalake-formats iceberg} gives a job
 * @param awsSdkV1 the version of the AWS SDK for Java 1 on Glue's class path, ending in ".x" if the patch is unknown
 * @param awsSdkV2 the version of the AWS SDK for Java 2 on Glue's class path
 * @param hasGraviton whether AWS lists arm64 workers for this version, which are then its default
 */
public record GlueVersion(
        String label,
        String spark,
        String scala,
        int java,
        String iceberg,
        Optional<String> awsSdkV1,
        String awsSdkV2,
        boolean hasGraviton) {

    public static final GlueVersion V5_0 =
            new GlueVersion("5.0", "3.5.4", "2.12.18", 17, "1.7.1", Optional.of("1.12.569"), "2.29.52", false);
    public static final GlueVersion V5_1 =
            new GlueVersion("5.1", "3.5.6", "2.12.18", 17, "1.10.0", Optional.of("1.12.x"), "2.35.5", false);
    public static final GlueVersion V6_0 =
            new GlueVersion("6.0", "4.1.1", "2.13.17", 17, "1.11.0", Optional.empty(), "2.44.6", false);

    /** Its Iceberg version is unconfirmed, and assumed to be that of 6.0. */
    public static final GlueVersion V6_1 =
            new GlueVersion("6.1", "4.1.3", "2.13.17", 17, "1.11.0", Optional.empty(), "2.55.8", true);

    public static final GlueVersion DEFAULT = V5_1;

    /** Oldest first. */
    public static final List<GlueVersion> KNOWN = List.of(V5_0, V5_1, V6_0, V6_1);

    private static final Pattern LABEL = Pattern.compile("\\d{1,3}\\.\\d{1,3}");

    /** The version called {@code label}. One that we don't know yet is taken to run on what the one before it does. */
    public static GlueVersion named(String label) {
        String choices = Hints.list(KNOWN.stream().map(GlueVersion::label).toList());
        if (!LABEL.matcher(label).matches()) {
            throw new ProblemException(Hints.quote(label) + " is no Glue version. Choose from: " + choices + ".");
        }
        return KNOWN.stream()
                .filter(known -> rank(known.label) <= rank(label))
                .reduce((older, newer) -> newer)
                .map(base -> new GlueVersion(
                        label,
                        base.spark,
                        base.scala,
                        base.java,
                        base.iceberg,
                        base.awsSdkV1,
                        base.awsSdkV2,
                        base.hasGraviton))
                .orElseThrow(() -> new ProblemException(
                        "Glue " + label + " runs Java 8, and Gluesmith needs Java 17. Choose from: " + choices + "."));
    }

    public boolean isKnown() {
        return KNOWN.contains(this);
    }

    /** The suffix of Spark's artifacts, such as "2.12". */
    public String scalaBinary() {
        return scala.substring(0, scala.lastIndexOf('.'));
    }

    /** The Maven coordinates of this version's Iceberg. */
    public String icebergRuntime() {
        return "org.apache.iceberg:iceberg-spark-runtime-" + spark.substring(0, spark.lastIndexOf('.')) + "_"
                + scalaBinary() + ":" + iceberg;
    }

    private static int rank(String label) {
        int dot = label.indexOf('.');
        return Integer.parseInt(label.substring(0, dot)) * 1_000 + Integer.parseInt(label.substring(dot + 1));
    }
}
