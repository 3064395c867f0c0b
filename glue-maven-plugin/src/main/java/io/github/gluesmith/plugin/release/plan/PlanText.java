package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.removal.Orphan;
import io.github.gluesmith.spec.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A plan in words. */
final class PlanText {

    /** What every job of ours has, and so says nothing about a new one. */
    private static final Pattern ALWAYS =
            Pattern.compile("command|script|--class|--job-language|--gluesmith-.*|tag gluesmith:.*");

    private static final Pattern RELEASE_FILE = Pattern.compile("(.*/)(\\p{XDigit}{12})\\p{XDigit}{52}/[^/]*");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private PlanText() {}

    static List<String> lines(JobPlan plan) {
        List<String> lines = new ArrayList<>(List.of(headline(plan)));
        for (Change change : plan.changes()) {
            String name = change.name().equals(JobDefinition.JAR) ? "bundle" : change.name();
            if (plan.action() != JobPlan.Action.CREATE || change.before() != null) {
                lines.add("  " + name + ": " + sides(change) + cause(change));
            } else if (!ALWAYS.matcher(name).matches()) {
                lines.add("  " + name + ": " + shown(change, change.after()));
            }
        }
        if (plan.action() == JobPlan.Action.UPDATE && plan.deployed().isEmpty()) {
            lines.add("  (the deployed release has no record in this bucket, so drift and old steps cannot be shown)");
        } else if (plan.action() == JobPlan.Action.UPDATE && lines.size() == 1) {
            lines.add("  (AWS has the project's values already, so only the release is recorded)");
        }
        List<String> kept = plan.transition().kept(plan.next().job());
        if (!kept.isEmpty()) {
            lines.add("  kept, as the project doesn't set them: " + String.join(", ", kept));
        }
        // Others' text must not start a line of its own, or steer the terminal.
        return lines.stream()
                .map(line -> CONTROL.matcher(line.replace("\n", "\\n")).replaceAll("?"))
                .toList();
    }

    static String summary(List<JobPlan> jobs, List<Orphan> orphans) {
        List<String> counts = new ArrayList<>();
        for (JobPlan.Action action : JobPlan.Action.values()) {
            long count = jobs.stream().filter(job -> job.action() == action).count();
            if (count > 0) {
                counts.add(Words.count(count, "job")
                        + (action == JobPlan.Action.NONE
                                ? " unchanged"
                                : " to " + action.name().toLowerCase(Locale.ROOT)));
            }
        }
        if (!orphans.isEmpty()) {
            counts.add(Words.count(orphans.size(), "job") + " left over");
        }
        return counts.isEmpty() ? "no jobs" : String.join(", ", counts);
    }

    /** The start of the hash in a release file's URI. */
    static String shortHash(String uri) {
        return RELEASE_FILE.matcher(uri).replaceFirst("$2");
    }

    private static String headline(JobPlan plan) {
        String job = "job " + Hints.quote(plan.found().name());
        String from = plan.deployed().map(last -> last.number() + " -> ").orElse("");
        String again =
                plan.next().restores() == 0 ? "" : ", a copy of " + plan.next().restores();
        String release = " (release " + from + plan.next().number() + again + ")";
        return switch (plan.action()) {
            case CREATE -> "Create " + job + release;
            case ADOPT -> "Adopt " + job + release;
            case UPDATE -> "Update " + job + release;
            case NONE ->
                "No change to " + job + " (release "
                        + plan.deployed().orElseThrow().number() + ")";
        };
    }

    private static String sides(Change change) {
        String before = shown(change, change.before());
        String after = shown(change, change.after());
        // The same file in another bucket has the same hash.
        return change.part() == Change.Part.CODE && before.equals(after)
                ? change.before() + " -> " + change.after()
                : before + " -> " + after;
    }

    private static String cause(Change change) {
        return switch (change.cause()) {
            case PROJECT -> "";
            case DRIFT -> "  [drift: changed in AWS since the last deploy]";
            case BOTH ->
                "  [changed in the project, and in AWS since it was deployed as " + shown(change, change.deployed())
                        + "]";
        };
    }

    private static String shown(Change change, @Nullable String value) {
        if (value == null) {
            return "(none)";
        }
        return switch (change.part()) {
            case CODE -> shortHash(value);
            case STEPS, SCHEMAS -> value;
            default -> "'" + value + "'";
        };
    }
}
