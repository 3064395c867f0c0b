package io.github.gluesmith.it;

/** Dependencies for the POM of a project that has Java of its own. */
final class Dependencies {

    private Dependencies() {}

    /** The element with {@code others}, then what a transform is compiled against: the runtime, and Spark. */
    static String ofTransforms(String sparkScope, String... others) {
        return "<dependencies>\n"
                + String.join("", others)
                + one("io.github.gluesmith", "transforms-runtime", "${gluesmith.version}", "compile")
                + one("org.apache.spark", "spark-sql_2.12", "3.5.6", sparkScope)
                + "</dependencies>\n";
    }

    static String one(String groupId, String artifactId, String version, String scope) {
        return """
                <dependency>
                  <groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>%s</scope>
                </dependency>
                """.formatted(groupId, artifactId, version, scope);
    }
}
