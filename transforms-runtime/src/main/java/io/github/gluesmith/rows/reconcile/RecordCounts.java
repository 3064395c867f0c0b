package io.github.gluesmith.rows.reconcile;

/**
 * What a source holds, by its reader or its file footers.
 *
 * @param skippedLines title lines and empty rows, but no header
 */
public record RecordCounts(long rows, long errorRecords, long skippedLines) {}
