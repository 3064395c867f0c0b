package io.github.gluesmith.plugin.release.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.plugin.glue.GlueLimits;
import io.github.gluesmith.plugin.glue.GlueSettings;
import io.github.gluesmith.plugin.glue.Schedule;
import io.github.gluesmith.plugin.glue.Secrets;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.Parameter;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.job.Template;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A job file in one environment: with the module's settings and the parameter values of this build.
 *
 * @param name the Glue job's full name
 * @param arguments the given values of the job's parameters, as Glue job arguments
 */
public record ProjectJob(JobSpec spec, String name, GlueSettings settings, Map<String, String> arguments) {

    private static final int MOST_ARGUMENT_BYTES = 250_000;

    public ProjectJob {
        arguments = Collections.unmodifiableMap(new TreeMap<>(arguments));
    }

    /** A job to deploy, for which every Glue setting needs its value. */
    public static ProjectJob toDeploy(
            JobSpec spec, String namePrefix, Map<String, String> defaults, Map<String, String> parameters) {
        ProjectJob job = of(spec, namePrefix, defaults, parameters, spec.glue());
        Secrets.refuse(job.arguments);
        if (job.settings.schedule().isPresent() && Schedule.triggerOf(job.name).isEmpty()) {
            throw new ProblemException(
                    spec.glue().position(),
                    "The job's name leaves no room for '-schedule' in its trigger's. Use up to 246 characters.");
        }
        return job;
    }

    /** A job that is deployed already, of whose Glue settings only the name counts. */
    public static ProjectJob deployed(JobSpec spec, String namePrefix, Map<String, String> parameters) {
        Node name = spec.glue().get("name").orElse(Node.of(""));
        return of(spec, namePrefix, Map.of(), parameters, name);
    }

    private static ProjectJob of(
            JobSpec spec,
            String namePrefix,
            Map<String, String> defaults,
            Map<String, String> parameters,
            Node neededSettings) {
        Problems problems = new Problems();
        ParameterValues values = ParameterValues.of(spec, parameters, problems);
        GlueSettings settings = GlueSettings.read(spec, defaults, values, problems);
        problems.throwIfErrors();
        values.expand(neededSettings); // Throws for a parameter with no value.
        String name = GlueLimits.JOB_NAME.read(Node.of(namePrefix + settings.name()));
        Map<String, String> arguments = arguments(spec, parameters);
        if (List.of(arguments, settings.arguments()).toString().getBytes(UTF_8).length > MOST_ARGUMENT_BYTES) {
            throw new ProblemException("The parameter values and arguments of '" + spec.name()
                    + "' are larger than the limit of " + "250 KB. Put large values in a file, and pass its path.");
        }
        return new ProjectJob(spec, name, settings, arguments);
    }

    public List<String> parametersInName() {
        return spec.glue().get("name").orElse(null) instanceof Node.Scalar typed
                ? Template.parse(typed).names()
                : List.of();
    }

    /** The job argument of every parameter that the file declares, with a value or without. */
    public Set<String> parameterArguments() {
        return spec.parameters().keySet().stream().map(ProjectJob::argument).collect(toSet());
    }

    /** The parameters that a run with these job arguments would lack. */
    public List<String> missingParameters(Map<String, String> jobArguments) {
        return spec.parameters().values().stream()
                .filter(Parameter::isRequired)
                .map(Parameter::name)
                .filter(parameter -> !jobArguments.containsKey(argument(parameter)))
                .toList();
    }

    private static Map<String, String> arguments(JobSpec spec, Map<String, String> parameters) {
        Map<String, String> arguments = new HashMap<>();
        parameters.forEach((name, value) -> {
            if (!spec.parameters().containsKey(name) && !ParameterValues.BUILT_IN.contains(name)) {
                return; // Another job's.
            }
            if (value.startsWith("--")) {
                throw new ProblemException("The value of the parameter '" + name
                        + "' starts with '--', so on Glue it would be read as another argument. Change the value.");
            }
            arguments.put(argument(name), value);
        });
        return arguments;
    }

    private static String argument(String parameter) {
        return "--" + parameter;
    }
}
