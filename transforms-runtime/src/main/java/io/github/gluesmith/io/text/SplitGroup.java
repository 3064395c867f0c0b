package io.github.gluesmith.io.text;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.read.InputPartition;

/** The splits that one Spark task reads, in order. */
public record SplitGroup(List<Part> parts) implements InputPartition {

    /**
     * A split, with all that it takes to read it.
     *
     * @param ordinal its place among all the splits of the source
     * @param folders the text of the file's {@code name=value} folders, by name
     */
    public record Part(int ordinal, Split split, Layout layout, Map<String, String> folders) implements Serializable {}
}
