package io.github.gluesmith.plugin.release.store;

import io.github.gluesmith.plugin.release.job.JobDefinition;

/**
 * One release of one job, as S3 keeps it: all that is needed to tell drift from change, and to return to it.
 *
 * @param previous the different release that the job had before, or 0
 * @param restores the release that this one repeats, if it is a rollback, or else 0
 * @param time in ISO 8601
 * @param by the ARN of the credentials
 * @param job what the project wanted, without what others had added to the Glue job
 */
public record ReleaseRecord(
        int format,
        int number,
        int previous,
        int restores,
        String time,
        String by,
        JobDefinition job,
        Outline outline) {

    public static final int FORMAT = 1;
}
