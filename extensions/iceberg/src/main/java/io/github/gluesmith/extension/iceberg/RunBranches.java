package io.github.gluesmith.extension.iceberg;

import java.util.List;
import org.apache.iceberg.TableMetadata;

/** The names of the branches that hold one run's snapshots until they are published. */
record RunBranches(String id) {

    private static final String STAGING_PREFIX = "gluesmith_v1_staged_";
    private static final String CONFLICT_PREFIX = "gluesmith_v1_conflict_";

    /** The staging branches of all runs. */
    static List<String> listStagingBranches(TableMetadata metadata) {
        return metadata.refs().keySet().stream()
                .filter(name -> name.startsWith(STAGING_PREFIX))
                .toList();
    }

    /** Holds the next snapshot of the main branch. */
    String getRowsBranch() {
        return STAGING_PREFIX + id;
    }

    /** Holds the next snapshot of {@link DeletedKeys#BRANCH}, if the run deletes keys. */
    String getTombstonesBranch() {
        return STAGING_PREFIX + id + "_deleted";
    }

    /** Replaces the rows branch if the committed run cannot be published. Only a user removes it. */
    String getConflictBranch() {
        return CONFLICT_PREFIX + id;
    }

    /** The staging branches of this run that exist in {@code metadata}. */
    List<String> listExisting(TableMetadata metadata) {
        return listStagingBranches(metadata).stream()
                .filter(name -> name.startsWith(getRowsBranch()))
                .toList();
    }
}
