package io.github.gluesmith.run;

import io.github.gluesmith.rows.spark.DataValues;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.state.IncrementalKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run's command line. Glue mixes a job's arguments with its own, documented or not, in no fixed order.
 *
 * @param options by name, without the dashes; one with no value has an empty one
 * @param bareOptions the names of the options that have no value
 * @param positionalWords the words that are neither an option nor its value
 */
record JobArguments(Map<String, String> options, Set<String> bareOptions, List<String> positionalWords) {

    static final String JOB = "gluesmith-job";

    private static final String GLUE_RUN_ID = "JOB_RUN_ID";
    private static final String GLUE_JOB = "JOB_NAME";
    private static final String TEMP_DIR = "TempDir";
    private static final Set<String> NO_PARAMETERS =
            Set.of(JOB, DataValues.ARGUMENT, IncrementalKeys.STATE_ARGUMENT, GLUE_JOB, TEMP_DIR);
    private static final Pattern OPTION = Pattern.compile("--([A-Za-z_][\\w.-]*+)(?:=(.*+))?", Pattern.DOTALL);

    static JobArguments parse(List<String> words) {
        Map<String, String> options = new LinkedHashMap<>();
        Set<String> bareOptions = new HashSet<>();
        List<String> positionalWords = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            Matcher option = OPTION.matcher(words.get(i));
            if (option.matches()) {
                boolean valueFollows = option.group(2) == null
                        && i + 1 < words.size()
                        && !OPTION.matcher(words.get(i + 1)).matches();
                options.put(option.group(1), valueFollows ? words.get(++i) : Objects.toString(option.group(2), ""));
                if (!valueFollows && option.group(2) == null) {
                    bareOptions.add(option.group(1));
                }
            } else {
                positionalWords.add(words.get(i));
            }
        }
        return new JobArguments(options, bareOptions, positionalWords);
    }

    /** Whether the log and the run's failure may show values of the data. */
    boolean logsValues() {
        return given(DataValues.ARGUMENT).filter("true"::equalsIgnoreCase).isPresent();
    }

    boolean isOnGlue() {
        return options.containsKey(GLUE_RUN_ID);
    }

    Optional<String> job() {
        return Optional.ofNullable(options.get(JOB));
    }

    /** Glue's folder for temporary files, if the job has one. */
    Optional<String> tempDir() {
        return given(TEMP_DIR);
    }

    /** The folder in which each incremental job has its state. */
    Optional<String> state() {
        return given(IncrementalKeys.STATE_ARGUMENT);
    }

    /** The Glue job's full name. Off Glue, it may be given to go on from that job's state. */
    Optional<String> glueJob() {
        return given(GLUE_JOB);
    }

    /** The values for the job's parameters. Off Glue, no other option is expected, so one is a typo. */
    Map<String, String> parametersOf(JobSpec job, Problems problems) {
        Set<String> known = new LinkedHashSet<>(job.parameters().keySet());
        known.addAll(ParameterValues.BUILT_IN);
        Map<String, String> values = new HashMap<>();
        options.forEach((name, value) -> {
            if (known.contains(name)) {
                values.put(name, value);
                if (!isOnGlue() && bareOptions.contains(name)) {
                    problems.error(
                            Position.NONE, "The argument --" + name + " has no value. Pass --" + name + " VALUE.");
                }
            } else if (!isOnGlue() && !NO_PARAMETERS.contains(name)) {
                problems.error(
                        Position.NONE,
                        "Job '" + job.name() + "' has no parameter '" + name + "'. " + Hints.suggest(name, known));
            }
        });
        // Glue adds positional words of its own, and passes each of a job's values as one word.
        if (!isOnGlue() && !positionalWords.isEmpty()) {
            problems.error(
                    Position.NONE,
                    "Unexpected argument " + Hints.quote(positionalWords.get(0))
                            + ". Pass each parameter as --NAME VALUE, and quote a value that has spaces.");
        }
        // Glue gives each automatic retry the id of the first attempt and a suffix.
        Optional.ofNullable(options.get(GLUE_RUN_ID))
                .map(id -> id.replaceFirst("_attempt_\\d+$", ""))
                .ifPresent(id -> values.putIfAbsent(ParameterValues.RUN_ID, id));
        return values;
    }

    private Optional<String> given(String name) {
        return Optional.ofNullable(options.get(name)).filter(value -> !value.isEmpty());
    }
}
