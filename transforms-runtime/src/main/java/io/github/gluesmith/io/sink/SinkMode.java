package io.github.gluesmith.io.sink;

/** What a run does about the files that a sink already holds. */
public enum SinkMode {
    ERROR,
    APPEND,
    OVERWRITE,
    OVERWRITE_PARTITIONS,
    OVERWRITE_ALL;

    /** Whether the run's files can end up beside earlier ones. */
    public boolean keepsEarlierFiles() {
        return this == APPEND || this == OVERWRITE_PARTITIONS;
    }

    /** Whether all earlier output goes, whatever the run writes. */
    public boolean replacesAll() {
        return this == OVERWRITE || this == OVERWRITE_ALL;
    }
}
