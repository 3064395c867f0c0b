package io.github.gluesmith.run.bind;

import static io.github.gluesmith.spec.state.IncrementalKeys.HISTORY;
import static io.github.gluesmith.spec.state.IncrementalKeys.INCREMENTAL;

import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.job.Template;
import io.github.gluesmith.spec.state.IncrementalKeys;
import io.github.gluesmith.transform.TransformOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the job file alone tells of a job's incremental sources. */
public final class IncrementalRules {

    private static final Pattern WORD = Pattern.compile("\\w+");

    private final Job job;

    /** The parameters whose values change by themselves from one run to the next. */
    private final Set<String> changing = new HashSet<>(ParameterValues.BUILT_IN);

    public IncrementalRules(Job job) {
        this.job = job;
        job.spec()
                .parameters()
                .values()
                .forEach(parameter -> parameter
                        .expr()
                        .filter(expr -> WORD.matcher(expr.text()).results().anyMatch(word -> changes(word.group())))
                        .ifPresent(expr -> changing.add(parameter.name())));
    }

    /** The name of a source's state. */
    public static String keyOf(Source source) {
        return IncrementalKeys.keyOf(
                source.name(), TransformOptions.from(source.options()).transformationCtx());
    }

    /** Whether {@code source} reads what earlier runs appended, which no other source may. */
    public static boolean isHistory(Source source) {
        return source.options().find(HISTORY).orElse(false);
    }

    /** The incremental sources that reach a sink. No other source's files may count as handled. */
    public List<Source> sources() {
        return job.sinks().stream()
                .flatMap(sink -> behind(sink.input().producer()).stream())
                .distinct()
                .toList();
    }

    /** The incremental sources that a source or step is made from. */
    public List<Source> behind(String producer) {
        Set<String> upstream = job.upstreamOf(producer);
        return job.sources().stream()
                .filter(source -> isIncremental(source) && upstream.contains(source.name()))
                .toList();
    }

    /** Whether {@code path} names another place from one run to the next. */
    public boolean changes(Scalar path) {
        return Template.parse(path).names().stream().anyMatch(changing::contains);
    }

    /** A glob for what {@code path} has named in any run. */
    public String inAnyRun(Scalar path) {
        return Template.parse(path)
                .fill(name -> changing.contains(name)
                        ? "*"
                        : job.parameters().find(name).orElse("*"));
    }

    /** Whether a parameter chooses the source's key, so that its other keys are no earlier names. */
    public boolean hasKeyByParameter(Source source) {
        return job.spec().sources().stream()
                .filter(block -> block.name().equals(source.name()))
                .flatMap(block -> block.settings().get(TransformOptions.CONTEXT.name()).stream())
                .anyMatch(key -> key instanceof Scalar text
                        && !Template.parse(text).names().isEmpty());
    }

    private boolean changes(String word) {
        return changing.contains(word) || word.matches("(?i)current_date|current_timestamp|curdate|now");
    }

    static boolean isIncremental(Source source) {
        return source.options().find(INCREMENTAL).orElse(false);
    }
}
