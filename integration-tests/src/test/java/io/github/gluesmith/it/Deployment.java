package io.github.gluesmith.it;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.BuiltBundle;
import io.github.gluesmith.plugin.release.Release;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.job.Target;
import io.github.gluesmith.plugin.release.plan.Plan;
import io.github.gluesmith.plugin.release.plan.Rollback;
import io.github.gluesmith.plugin.release.removal.OrphanSearch;
import io.github.gluesmith.plugin.release.removal.Removal;
import io.github.gluesmith.plugin.release.store.Bucket;
import io.github.gluesmith.plugin.runs.DeployedJob;
import io.github.gluesmith.plugin.runs.RunObserver;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.JobSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the AWS goals do, without Maven and with any text for a bundle. */
final class Deployment {

    final Map<String, String> parameters = new HashMap<>();
    Owner owner = new Owner("com.example", "shop");
    String file = "orders.yaml";
    String declaredParameters = "{data: {default: here}, day: {type: date, default: 2027-01-01}}";
    String glueBlock = "{}";
    String source = "{}";
    String sink = "{}";
    String steps = "{}";
    List<String> moreFiles = List.of();
    List<Reply.SinkSchema> schemas = List.of();
    String namePrefix;
    String code = "first";
    String bucket;
    String bucketOwner;
    String role;
    boolean adopt;

    private final TestAccount account;

    Deployment(TestAccount account) {
        this.account = account;
        this.role = account.role();
        this.namePrefix = account.namePrefix();
        this.bucket = account.bucket().name();
    }

    Release release() throws IOException {
        Path bundle = Files.writeString(Files.createTempFile(Maven.TARGET, "bundle", ".jar"), code);
        return new Release(
                target(),
                store(),
                Optional.ofNullable(role),
                new BuiltBundle(bundle, List.of(), schemas),
                files().map(name -> ProjectJob.toDeploy(spec(name), namePrefix, Map.of(), parameters))
                        .toList());
    }

    Plan plan(Aws aws) throws IOException {
        Set<String> names = files().map(name -> spec(name).name()).collect(toSet());
        return Plan.of(release(), aws, new OrphanSearch(names, "mvn"), adopt);
    }

    /** Rolls back to {@code release}, or with null to the previous one, and gives the list and the plan. */
    List<String> rollBack(String release) {
        try (Aws aws = account.connect()) {
            Rollback rollback = new Rollback(aws, store(), owner, deployed().name());
            Plan plan = rollback.plan(Optional.ofNullable(release), adopt);
            plan.apply();
            return Stream.of(rollback.lines(), plan.lines(), plan.warnings())
                    .flatMap(List::stream)
                    .toList();
        }
    }

    List<String> destroy() {
        try (Aws aws = account.connect()) {
            Removal removal = Removal.of(aws, owner, deployed(), adopt);
            List<String> lines = Stream.concat(removal.lines().stream(), removal.warnings().stream())
                    .toList();
            removal.apply();
            return lines;
        }
    }

    Target target() {
        return new Target(owner, namePrefix);
    }

    /** Deploys, and gives the plan that was applied. */
    List<String> deploy() throws IOException {
        try (Aws aws = account.connect()) {
            Plan plan = plan(aws);
            plan.apply();
            return Stream.concat(plan.lines().stream(), plan.warnings().stream())
                    .toList();
        }
    }

    void start(RunObserver observer) {
        onGlue(observer, DeployedJob::start);
    }

    void onGlue(RunObserver observer, Consumer<DeployedJob> action) {
        try (Aws aws = account.connect()) {
            ProjectJob job = ProjectJob.deployed(spec(), account.namePrefix(), parameters);
            action.accept(DeployedJob.find(aws, job, Optional.of(owner), observer));
        }
    }

    private ProjectJob deployed() {
        return ProjectJob.deployed(spec(), namePrefix, parameters);
    }

    private Bucket store() {
        return Bucket.of(Optional.ofNullable(bucket), Optional.ofNullable(bucketOwner));
    }

    private Stream<String> files() {
        return Stream.concat(Stream.of(file), moreFiles.stream());
    }

    private JobSpec spec() {
        return spec(file);
    }

    private JobSpec spec(String name) {
        String text = "parameters: %s\nsources: {a: %s}\nsinks: {b: %s}\nglue: %s\nsteps: %s"
                .formatted(declaredParameters, source, sink, glueBlock, steps);
        return JobReader.read(new JobFile(name, text), new Problems()).orElseThrow();
    }
}
