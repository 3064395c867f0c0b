package io.github.gluesmith.it.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.gluesmith.it.TestProject;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsSettings;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Job;
import software.amazon.awssdk.services.glue.model.Trigger;
import software.amazon.awssdk.services.glue.model.TriggerState;

/**
 * The AWS of one test: a new {@link AwsStandIn}, or the {@link OutsideAws} that the build names. There, all that the test
 * makes has its {@link TestId} in its name, and is removed after it.
 */
public final class TestAccount implements BeforeEachCallback, AfterEachCallback {
    /** Tags the tests that run in a real account too. No other sees a maintainer's credentials. */
    public static final String ALSO_REAL = "real-account";

    /** The year of every schedule in an outside AWS, so that none can fire even if the test is killed. */
    public static final String FAR_YEAR = "2199";

    /** The one role of the stand-in. */
    public static final String ROLE = "gluesmith-it";

    private static final String GLUE_ENDPOINT = "aws.endpointUrlGlue";
    private static final String REGION = "aws.region";
    private static final List<String> LACKS =
            List.of(System.getProperty("glue.it.lacks", "").split(",", -1));

    /** So that wrong credentials fail one test, and not each. */
    private static boolean isRefused;

    private final TestId id = TestId.random();
    private final Thread onCtrlC = new Thread(() -> leftovers().remove());
    private Optional<OutsideAws> outside = Optional.empty();
    private AwsSettings settings;
    private AwsStandIn standIn;
    private Aws outsideClients;
    private GlueClient glue;
    private TestBucket bucket;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        assumeFalse(isRefused, "an earlier test could not connect");
        isRefused = true;
        outside = OutsideAws.namedBy(System.getProperties());
        outsideClients = outside.map(aws -> Aws.connect(aws.settings())).orElse(null);
        isRefused = false;
        if (outside.isPresent()) {
            Runtime.getRuntime().addShutdownHook(onCtrlC);
            settings = outside.get().settings();
            glue = outsideClients.glue();
            bucket = new TestBucket(outsideClients.s3(), id.bucket());
        } else {
            standIn = new AwsStandIn();
            Optional<String> endpoint = Optional.of(standIn.endpoint().toString());
            settings = new AwsSettings(Optional.of(Clients.REGION), endpoint, Optional.empty(), Optional.empty());
            glue = Clients.glue(standIn.endpoint());
            bucket = new TestBucket(Clients.s3(S3Server.endpoint()), id.bucket());
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.clearProperty(GLUE_ENDPOINT);
        System.clearProperty(REGION);
        if (standIn != null) {
            standIn.close();
        } else if (outsideClients != null) {
            try {
                assertThat(leftovers().schedules()).allMatch(cron -> cron.endsWith(FAR_YEAR + ")"), "cannot fire");
            } finally {
                leftovers().remove();
                Runtime.getRuntime().removeShutdownHook(onCtrlC);
                outsideClients.close();
            }
        }
    }

    /** The stand-in, for a test that records calls or injects faults. In an outside AWS, the test is skipped. */
    public AwsStandIn standIn() {
        assumeTrue(standIn != null, "needs the stand-in");
        return standIn;
    }

    /** Whether the endpoint has {@code feature}, which is UpdateJob or JobExecution, going by -Dglue.it.lacks. */
    public boolean has(String feature) {
        return !LACKS.contains(feature);
    }

    public void assumeHas(String feature) {
        assumeTrue(has(feature), "the endpoint lacks " + feature);
    }

    /** Skips the test in a real account. */
    public void assumeMadeUp(String why) {
        assumeFalse(isReal(), why);
    }

    /** The one URL of all services. A real account has none, so there the test is skipped. */
    public URI endpoint() {
        assumeMadeUp("needs made-up credentials");
        return URI.create(settings.endpoint().orElseThrow());
    }

    public URI s3Endpoint() {
        return standIn == null ? endpoint() : S3Server.endpoint();
    }

    /** A Spark on this machine whose jobs use this account's S3 and catalog. */
    public SparkOnS3 spark() {
        return new SparkOnS3(s3Endpoint()).withCatalogAt(endpoint());
    }

    public String region() {
        return settings.region().orElseThrow();
    }

    /** The role that jobs run as. */
    public String role() {
        return outside.map(OutsideAws::role).orElse(ROLE);
    }

    /** The test's database. Its catalog is from now on that of the jobs which the test runs in its own JVM. */
    public TestDatabase newDatabase() {
        settings.endpoint().ifPresent(url -> System.setProperty(GLUE_ENDPOINT, url));
        System.setProperty(REGION, region());
        return new TestDatabase(glue, id.database());
    }

    public TestBucket bucket() {
        return bucket;
    }

    public String namePrefix() {
        return id.namePrefix();
    }

    public GlueClient glue() {
        return glue;
    }

    /** The Glue job of the job file {@code name}. */
    public Job job(String name) {
        return glue().getJob(get -> get.jobName(namePrefix() + name)).job();
    }

    /** The text of the file in the bucket that a job points at. */
    public String content(String uri) {
        return new String(bucket.bytes(URI.create(uri).getPath().substring(1)), UTF_8);
    }

    public String codeOf(String job) {
        return content(job(job).defaultArguments().get("--extra-jars"));
    }

    public Map<String, String> tagsOf(String job) {
        return glue().getTags(get -> get.resourceArn(arnOf(job))).tags();
    }

    public String arnOf(String job) {
        try (Aws aws = connect()) {
            return aws.glueArn("job/" + namePrefix() + job);
        }
    }

    /** The schedule of the job file {@code name} as its cron and state, or "none". */
    public String scheduleOf(String name) {
        try {
            Trigger trigger = glue().getTrigger(get -> get.name(namePrefix() + name + "-schedule"))
                    .trigger();
            return trigger.state() == TriggerState.DELETING ? "none" : trigger.schedule() + " " + trigger.state();
        } catch (EntityNotFoundException e) {
            return "none";
        }
    }

    public AwsSettings settings(Optional<String> region, Optional<String> profile, Optional<String> accountId) {
        return new AwsSettings(region, Optional.of(endpoint().toString()), profile, accountId);
    }

    /** The plugin's own connection, for a test that does without Maven. */
    public Aws connect() {
        return Aws.connect(settings);
    }

    /** A project that is set up for this account, through properties and the environment. */
    public TestProject project(String name, String pluginConfiguration) throws IOException {
        Map<String, String> values = new TreeMap<>(
                Map.of("region", region(), "bucket", bucket.name(), "role", role(), "namePrefix", namePrefix()));
        settings.endpoint().ifPresent(url -> values.put("endpoint", url));
        // The timeout bounds what the run of a killed test can cost.
        settings.accountId()
                .ifPresent(account -> values.putAll(Map.of("accountId", account, "defaults.timeout_minutes", "15")));
        String properties = values.entrySet().stream()
                .map(value -> "<glue.%1$s>%2$s</glue.%1$s>\n".formatted(value.getKey(), value.getValue()))
                .collect(joining("", "<properties>\n", "</properties>\n"));
        TestProject project =
                TestProject.named(name).write("pom.xml", TestProject.pom(name, properties, pluginConfiguration));
        return isReal()
                ? project.withOwnAwsSettings()
                : project.env("AWS_ACCESS_KEY_ID", Clients.KEY).env("AWS_SECRET_ACCESS_KEY", Clients.KEY);
    }

    private boolean isReal() {
        return outside.filter(OutsideAws::isReal).isPresent();
    }

    private Leftovers leftovers() {
        return Leftovers.of(id, outsideClients);
    }
}
