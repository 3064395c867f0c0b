package io.github.gluesmith.rows.errors;

/**
 * How many error records are tolerated. 0 is "not set" and -1 is "no limit". With none set, the first error fails.
 *
 * @param stage the most errors of this step
 * @param total the most errors of this step and all before it
 * @param rate the largest share of this step's rows, from 0 to 1
 */
public record Thresholds(long stage, long total, double rate) {

    public static final Thresholds UNSET = new Thresholds(0, 0, 0);

    boolean anySet() {
        return !equals(UNSET);
    }
}
