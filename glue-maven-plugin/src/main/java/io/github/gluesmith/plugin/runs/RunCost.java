package io.github.gluesmith.plugin.runs;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.glue.model.ExecutionClass;
import software.amazon.awssdk.services.glue.model.JobRun;

/** What runs cost at AWS's list price, which is per DPU and second, for one minute at least. */
final class RunCost {

    // In US dollars per DPU-hour.
    private static final double FLEX_PRICE = 0.29;
    private static final double PRICE_UP_TO_GLUE_5 = 0.44;
    private static final double PRICE_OF_GLUE_6 = 0.308;

    private static final int LEAST_SECONDS = 60;
    private static final Pattern DPUS_OF_WORKER = Pattern.compile("[GR]\\.([1-9]\\d?)X(\\.GRAVITON)?");

    private RunCost() {}

    /** The sum over the attempts of one run. Empty if Glue tells too little, or no worker ever ran. */
    static Optional<String> estimate(List<JobRun> attempts) {
        double hours = attempts.stream().mapToDouble(RunCost::dpuSeconds).sum() / 3600;
        if (hours == 0) {
            return Optional.empty();
        }
        String usage = String.format(Locale.ROOT, "%.3f DPU-hours", hours)
                + (attempts.size() > 1 ? " in " + attempts.size() + " attempts" : "");
        return Optional.of(price(attempts.get(0))
                .map(price -> String.format(
                        Locale.ROOT,
                        "Estimated cost: USD %.2f, for %s at the list price of %s.",
                        Math.max(0.01, hours * price),
                        usage,
                        price))
                .orElse("Estimated use: " + usage + ". See AWS's price list for this worker type and Glue version."));
    }

    /** Glue counts them itself only where the number of workers varies: with FLEX or auto scaling. */
    private static double dpuSeconds(JobRun run) {
        double counted = requireNonNullElse(run.dpuSeconds(), 0.0);
        if (counted > 0) {
            return counted;
        }
        int seconds = requireNonNullElse(run.executionTime(), 0);
        return seconds == 0 ? 0 : Math.max(seconds, LEAST_SECONDS) * dpus(run);
    }

    private static double dpus(JobRun run) {
        Matcher worker = DPUS_OF_WORKER.matcher(workerType(run));
        return worker.matches() && run.numberOfWorkers() != null
                ? Double.parseDouble(worker.group(1)) * run.numberOfWorkers()
                : requireNonNullElse(run.maxCapacity(), 0.0);
    }

    private static Optional<Double> price(JobRun run) {
        String version = requireNonNullElse(run.glueVersion(), "");
        // The prices of R and Graviton workers are not known.
        if (workerType(run).startsWith("R.")
                || workerType(run).contains(".GRAVITON")
                || !version.matches("[3-6]\\..*")) {
            return Optional.empty();
        }
        if (run.executionClass() == ExecutionClass.FLEX) {
            return Optional.of(FLEX_PRICE);
        }
        return Optional.of(version.startsWith("6.") ? PRICE_OF_GLUE_6 : PRICE_UP_TO_GLUE_5);
    }

    private static String workerType(JobRun run) {
        return requireNonNullElse(run.workerTypeAsString(), "");
    }
}
