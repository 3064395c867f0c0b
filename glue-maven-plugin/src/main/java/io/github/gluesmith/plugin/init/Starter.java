package io.github.gluesmith.plugin.init;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.JobFolder;
import io.github.gluesmith.plugin.jobs.TestFolder;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A first job, its sample and its test. */
public final class Starter {

    private static final Pattern JOB_NAME = Pattern.compile("[A-Za-z0-9][\\w-]*");
    private static final String TESTS = TestFolder.PATH + "/";

    private final Path base;
    private final String name;
    private final Optional<DataFile> data;

    /** A starter for the module at {@code base}, on the user's {@code data} or else on a few made-up orders. */
    public Starter(Path base, Optional<String> name, Optional<DataFile> data) {
        this.base = base;
        this.data = data;
        this.name = name.or(() ->
                        data.map(file -> Templates.nameLike(file.stem(), "_").orElse("data")))
                .orElse("orders");
        if (!JOB_NAME.matcher(this.name).matches()) {
            throw new ProblemException("Invalid job name " + Hints.quote(this.name)
                    + ". Give glue.job one name of letters, digits, '_' and '-' that starts with a letter or digit.");
        }
    }

    /** Adds the three files, and returns what the user must know about them. */
    public List<String> addTo(NewFiles files, Engines engines) throws IOException {
        if (new JobFolder(base).names().stream().anyMatch(name::equalsIgnoreCase)) {
            if (data.isPresent()) {
                throw taken("The job '" + name + "'");
            }
            files.keep("the job '" + name + "'. For another one, add -Dglue.job=NAME.");
            return List.of();
        }
        for (String test : List.of(TESTS + name + ".test.yaml", TESTS + name + ".test.yml")) {
            requireFree(files, test);
        }
        return data.isPresent() ? addOwn(files, data.get(), engines) : addOrders(files);
    }

    private List<String> addOrders(NewFiles files) throws IOException {
        String sample = samplePath(".csv");
        requireFree(files, sample);
        String schema = "customer STRING, order_id STRING, ordered_on DATE, total DECIMAL(10,2)";
        add(files, new StarterJob(name, "csv", Map.of("schema", schema), sample, Map.of("customer", "string"), schema));
        files.add(sample, Templates.fill("orders.csv", Map.of()));
        return List.of();
    }

    private List<String> addOwn(NewFiles files, DataFile file, Engines engines) throws IOException {
        Reply.Sampled reply = engines.forVersion(GlueVersion.DEFAULT)
                .ask(new Request.Sample(file.path().toString(), file.format(), file.options()), Reply.Sampled.class);
        Reply.Sample sample = reply.sample();
        if (sample == null || reply.problems().stream().anyMatch(Problem::stopsTheJob)) {
            throw new ProblemException(
                    reply.problems().stream().map(Problem::message).collect(joining("\n"))
                            + "\nglue:init takes a reader's option as -Dglue.option.NAME=VALUE. Nothing was written.");
        }
        String path = samplePath(file.extension() + (sample.isCopy() ? file.compression() : ""));
        add(files, new StarterJob(name, file.format(), file.options(), path, sample.columns(), sample.schema()));
        if (Files.exists(base.resolve(path)) && Files.isSameFile(base.resolve(path), file.path())) {
            files.keep(path);
            return reply.problems().stream().map(Problem::message).toList();
        }
        requireFree(files, path);
        files.add(path, Base64.getDecoder().decode(sample.base64()));
        String notice = path + " holds your own data: "
                + (sample.isCopy() ? "a copy" : "the first " + Words.count(sample.rows(), "row")) + " of " + file.path()
                + ". Look at it before you commit it. No bundle includes it.";
        return Stream.concat(Stream.of(notice), reply.problems().stream().map(Problem::message))
                .toList();
    }

    private void add(NewFiles files, StarterJob job) throws IOException {
        files.add(JobFolder.PATH + "/" + name + ".yaml", job.job());
        files.add(TESTS + name + ".test.yaml", job.test());
    }

    private String samplePath(String extension) {
        return TESTS + "samples/" + name + extension;
    }

    private static void requireFree(NewFiles files, String path) {
        if (files.exists(path)) {
            throw taken(path);
        }
    }

    private static ProblemException taken(String what) {
        return new ProblemException(what
                + " exists, and glue:init overwrites nothing. Give the new job another name with -Dglue.job=NAME.");
    }
}
