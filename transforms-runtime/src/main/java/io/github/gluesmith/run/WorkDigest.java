package io.github.gluesmith.run;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.io.sink.RunIdentity;
import io.github.gluesmith.io.sink.RunIdentity.Determinism;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.ParameterValues;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Collects the {@link RunIdentity} of a run: its job file, parameters, code and input files. */
final class WorkDigest {

    /** A commit summary holds one digest in place of more file versions than this. */
    private static final int MAX_RECORDED_FILES = 10_000;

    private static final Pattern RUN_ID = Pattern.compile("(\\$\\{|:)" + ParameterValues.RUN_ID + "\\b");

    /** Built-in transforms get the clock and randomness only through these SQL functions and date literals. */
    private static final Pattern NONDETERMINISTIC_SQL = Pattern.compile(
            "(?i)\\b(current_(timestamp|date|time)\\b|localtimestamp\\b|unix_timestamp\\s*\\(\\s*\\)|tablesample\\b"
                    + "|(now|curdate|rand|randn|random|randstr|uniform|uuid|shuffle|(try_)?reflect|java_method)\\s*\\()"
                    + "|'\\s*(now|today|yesterday|tomorrow)\\s*'");

    private static final Pattern BUILT_IN_PACKAGE =
            Pattern.compile("io\\.github\\.gluesmith\\.(transform|extension)\\..*");

    private final Job job;
    private final List<String> facts = new ArrayList<>();
    private final String definition;
    private final Map<String, Map<String, String>> inputs = new TreeMap<>();

    WorkDigest(Job job) {
        this.job = job;
        String text = job.spec().file().text();
        facts.add(job.spec().name());
        facts.add(text);
        Stream.concat(
                        job.spec().parameters().keySet().stream(),
                        Stream.of(ParameterValues.RUN_DATE).filter(text::contains))
                .forEach(name ->
                        facts.add(name + "=" + job.parameters().find(name).orElse("")));
        this.definition = RunIdentity.computeDigest(facts);
    }

    void add(SourceFiles source) {
        source.files().forEach(file -> facts.add(file.path() + " " + getVersion(file)));
    }

    /** Notes the version of a source that is no list of files. */
    void add(String version) {
        facts.add(version);
    }

    /** As {@link #add(SourceFiles)}, for a source that is read in full, so that a retry can name a changed file. */
    void addInput(Source source, SourceFiles files) {
        int start = facts.size();
        add(files);
        Map<String, String> versions = new TreeMap<>();
        if (files.files().size() > MAX_RECORDED_FILES) {
            versions.put(
                    "the files of source '" + source.name() + "'",
                    RunIdentity.computeDigest(facts.subList(start, facts.size())));
        } else {
            files.files().forEach(file -> versions.put(file.name(), getVersion(file)));
        }
        inputs.put(source.name(), versions);
    }

    /** As {@link #add(String)}, so that a retry can name a changed table. */
    void addInput(Source source, String version) {
        add(version);
        inputs.put(source.name(), Map.of("the table of source '" + source.name() + "'", version));
    }

    /** Call once every source is open. */
    RunIdentity createIdentity(String jobName, JobArguments arguments) {
        List<String> attempt = new ArrayList<>();
        attempt.add(job.parameters().find(ParameterValues.RUN_ID).orElseThrow());
        // Only what was given: a computed default may differ in a retry.
        new TreeMap<>(arguments.parametersOf(job.spec(), new Problems()))
                .forEach((name, value) -> attempt.add(name + "=" + value));
        return new RunIdentity(
                jobName,
                RunIdentity.computeDigest(attempt),
                definition,
                RunIdentity.computeDigest(facts),
                computeBundleDigest(),
                getDeterminism(),
                inputs);
    }

    private Determinism getDeterminism() {
        if (RUN_ID.matcher(job.spec().file().text()).find()
                || job.steps().stream()
                        .anyMatch(step -> NONDETERMINISTIC_SQL
                                .matcher(step.arguments().toString())
                                .find())) {
            return Determinism.NONDETERMINISTIC;
        }
        boolean isBuiltIn = job.steps().stream()
                .allMatch(step -> BUILT_IN_PACKAGE
                        .matcher(step.transform().getClass().getName())
                        .matches());
        boolean readsOwnOutput = job.sinks().stream()
                        .anyMatch(sink -> JobTables.readerOf(job, sink).isPresent())
                || job.sources().stream().anyMatch(IncrementalRules::isHistory);
        return isBuiltIn && !readsOwnOutput ? Determinism.DETERMINISTIC : Determinism.UNKNOWN;
    }

    private static String getVersion(SourceFile file) {
        return file.length() + " " + file.modified();
    }

    /** Reads only the jar's central directory, which has a checksum of each entry. Empty if the code is in no jar. */
    private static String computeBundleDigest() {
        CodeSource code = WorkDigest.class.getProtectionDomain().getCodeSource();
        if (code == null || code.getLocation() == null) {
            return "";
        }
        try (ZipFile jar = new ZipFile(new File(code.getLocation().toURI()))) {
            return RunIdentity.computeDigest(jar.stream()
                    .map(entry -> entry.getName() + " " + entry.getCrc())
                    .toList());
        } catch (IOException | URISyntaxException | IllegalArgumentException e) {
            return "";
        }
    }
}
