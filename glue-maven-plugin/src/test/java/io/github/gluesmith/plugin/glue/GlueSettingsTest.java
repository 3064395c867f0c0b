package io.github.gluesmith.plugin.glue;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlueSettingsTest {

    private final Problems problems = new Problems();

    @Test
    void defaultsAreTheSmallestJobOnGluesDefaultVersion() {
        assertThat(read("{}", Map.of(), Map.of()))
                .extracting(
                        GlueSettings::name,
                        GlueSettings::version,
                        GlueSettings::workerType,
                        GlueSettings::workers,
                        GlueSettings::timeoutMinutes,
                        GlueSettings::executionClass,
                        GlueSettings::arguments,
                        GlueSettings::schedule)
                .containsExactly(
                        "zips", GlueVersion.V5_1, "G.1X", 2, 480, Optional.empty(), Map.of(), Optional.empty());
        assertThat(problems.all()).isEmpty();
    }

    @Test
    void theJobWinsOverThePomKeyByKey() {
        GlueSettings settings = read(
                "{version: 6.0, workers: '${size}', tags: {team: maps}}",
                Map.of("workers", "3", "worker_type", "g.2x", "tags.team", "data", "tags.env", "dev"),
                Map.of("size", "7"));

        assertThat(problems.all()).isEmpty();
        assertThat(settings.version().scalaBinary()).isEqualTo("2.13");
        assertThat(settings.workers()).isEqualTo(7);
        assertThat(settings.workerType()).isEqualTo("G.2X");
        assertThat(settings.tags()).isEqualTo(Map.of("team", "maps", "env", "dev"));
    }

    @Test
    void aSettingWhoseParameterHasNoValueIsNotChecked() {
        assertThat(read("{workers: '${size}'}", Map.of(), Map.of()).workers()).isEqualTo(2);
        assertThat(problems.all()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {workers: 1}               | 4:17 | a whole number from 2
            {timeout_minutes: 10081}   | 4:25 | from 1 to 10080
            {max_retries: 11}          | 4:21 | from 0 to 10
            {version: 4.0}             | 4:17 | runs Java 8
            {version: 5}               | 4:17 | Choose from: 5.0, 5.1, 6.0, 6.1
            {worker_type: G1X}         | 4:21 | Did you mean 'G.1X'?
            {worker_type: g.1x-graviton} | 4:21 | Did you mean 'G.1X.GRAVITON'?
            {worker_type: 'very big'}  | 4:21 | is no worker type
            {worker_type: G.4X.GRAVITON, version: 6.1, execution_class: FLEX} | 4:21 | FLEX runs only on G.1X and G.2X
            {worker_type: G.025X}      | 4:21 | streaming jobs only
            {wokers: '${size}'}        | 4:8  | Did you mean 'workers'?
            {name: ''}                 | 4:14 | 1 to 255 characters
            {name: 'a-${run_date}'}    | 4:14 | only when the job runs
            {role: 'my role'}          | 4:14 | is no IAM role
            {role: 'arn:aws:iam::123456789012:user/me'} | 4:14 | is no IAM role
            {tags: {'aws:x': y}}       | 4:15 | cannot be empty or start with 'aws'
            {tags: {team: 'a&b'}}      | 4:21 | A tag cannot hold 'a&b'
            {worker_type: G.4X, execution_class: FLEX}  | 4:21 | FLEX runs only on G.1X and G.2X
            {queuing: true, execution_class: FLEX}      | 4:17 | does not queue the runs of a job with FLEX
            {queuing: true, max_retries: 1}             | 4:17 | does not queue the runs of a job with 'max_retries'
            {execution_class: flux}    | 4:25 | Did you mean 'flex'?
            {schedule: '0 3 * * *'}    | 4:18 | Write cron(...)
            {schedule_enabled: no}     | 4:26 | true or false
            {arguments: {--class: x}}  | 4:20 | Gluesmith sets it
            {arguments: {conf: x}}     | 4:20 | made from 'spark_conf'
            {arguments: {size: 1}}     | 4:19 | set glue.param.size
            {arguments: {a: 1, --a: 2}}                 | 4:31 | given twice
            {arguments: {enable-metrics: false}}        | 4:36 | even as 'false'
            {arguments: {gluesmith-state: /tmp/state}} | 4:37 | outlasts a run
            {arguments: {job-bookmark-option: job-bookmark-enable}} | 4:41 | still be read whole
            {arguments: {db_password: hunter2}}         | 4:33 | looks like a password
            {spark_conf: {spark.db.password: hunter2}}  | 4:40 | looks like a password
            {spark_conf: {spark.a: 'b --class c'}}      | 4:30 | start another setting
            {spark_conf: {fs.s3a.endpoint: x}}          | 4:21 | is no Spark setting
            {spark_conf: {spark.sql.ansi.enabled: false}} | 4:21 | Every job runs with
            """)
    void refusesWhatGlueWould(String glue, String place, String cause) {
        read(glue, Map.of(), Map.of());

        assertThat(problems.hasErrors()).isTrue();
        assertThat(problems.all()).singleElement().asString().contains("zips.yaml:" + place + ": ", cause);
    }

    @Test
    void thePomGivesListsAndMapsFlatAndCanSwitchSchedulesOff() {
        GlueSettings settings = read(
                "{schedule: 'cron(0 3 * * ? *)', spark_conf: {spark.a: job}}",
                Map.of(
                        "schedule_enabled",
                        "false",
                        "connections",
                        "vpc, db",
                        "spark_conf.spark.a",
                        "pom",
                        "spark_conf.spark.b",
                        "pom",
                        "arguments.TempDir",
                        "s3://tmp"),
                Map.of());

        assertThat(problems.all()).isEmpty();
        assertThat(settings.schedule()).contains(new Schedule("cron(0 3 * * ? *)", false));
        assertThat(settings.connections()).contains(List.of("vpc", "db"));
        assertThat(settings.arguments())
                .isEqualTo(Map.of("--conf", "spark.a=job --conf spark.b=pom", "--TempDir", "s3://tmp"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {connections: vpc}                            | spark.hadoop.fs.s3a.endpoint.region=eu-west-1
            {connections: vpc, spark_conf: {spark.a: b}}  | spark.a=b --conf spark.hadoop.fs.s3a.endpoint.region=eu-west-1
            {connections: vpc, spark_conf: {spark.hadoop.fs.s3a.endpoint: own}} | spark.hadoop.fs.s3a.endpoint=own
            {connections: []}                             |
            """)
    void aJobInAVpcReachesS3InItsOwnRegion(String glue, String conf) {
        assertThat(read(glue, Map.of(), Map.of()).argumentsIn("eu-west-1").get("--conf"))
                .isEqualTo(conf);
    }

    @Test
    void aDefaultThatLooksLikeASecretNeverReachesTheBundle() {
        String text =
                "parameters: {db_password: {default: hunter2}, pwd: {sample: x}}\nsources: {a: {}}\nsinks: {b: {}}";
        JobSpec job = JobReader.read(new JobFile("zips.yaml", text), problems).orElseThrow();

        GlueSettings.read(job, Map.of(), ParameterValues.of(job, Map.of(), problems), problems);

        assertThat(problems.all())
                .singleElement()
                .asString()
                .startsWith("zips.yaml:1:37: The default of 'db_password' looks like a password")
                .doesNotContain("hunter2");
    }

    @Test
    void anEmptyParameterMeansNoSchedule() {
        assertThat(read("{schedule: '${size}'}", Map.of("schedule", "cron(0 3 * * ? *)"), Map.of("size", ""))
                        .schedule())
                .isEmpty();
        assertThat(problems.all()).isEmpty();
    }

    @Test
    void aBadDefaultIsSaidToBeInThePom() {
        read("{}", Map.of("workers", "1"), Map.of());

        assertThat(problems.all()).singleElement().asString().startsWith("In the POM's defaults: Invalid 'workers'.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {version: 6.0}                              | G.1X
            {version: 6.1}                              | G.1X.GRAVITON
            {version: 6.1, execution_class: FLEX}       | G.1X
            {version: 6.1, worker_type: G.2X}           | G.2X
            {version: 6.1, worker_type: g.16x.graviton} | G.16X.GRAVITON
            {version: 6.1, worker_type: R.8X.GRAVITON}  | R.8X.GRAVITON
            """)
    void selectsTheWorkerType(String glue, String expectedType) {
        assertThat(read(glue, Map.of(), Map.of()).workerType()).isEqualTo(expectedType);
        assertThat(problems.all()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {worker_type: G.1X.GRAVITON4}  | is unknown to this Gluesmith
            {worker_type: GPU.LARGE}       | is unknown to this Gluesmith
            {worker_type: G.1X.GRAVITON}   | Glue 5.1 may refuse G.1X.GRAVITON
            {worker_type: G.2X.GRAVITON, version: 6.1, execution_class: FLEX} | FLEX is known to run only on
            """)
    void warnsOfAWorkerTypeThatGlueMayRefuse(String glue, String expectedMessage) {
        read(glue, Map.of(), Map.of());

        assertThat(problems.hasErrors()).isFalse();
        assertThat(problems.all()).singleElement().asString().contains("zips.yaml:4:21: ", expectedMessage);
    }

    @Test
    void aNewerVersionOrWorkerTypeIsOnlyAWarning() {
        GlueSettings settings = read("{version: '7.0', worker_type: G.32X}", Map.of(), Map.of());

        assertThat(settings.version().label()).isEqualTo("7.0");
        assertThat(settings.version())
                .usingRecursiveComparison()
                .ignoringFields("label")
                .isEqualTo(GlueVersion.V6_1);
        assertThat(settings.workerType()).isEqualTo("G.32X");
        assertThat(problems.all()).hasSize(2).noneMatch(Problem::stopsTheJob);
    }

    @ParameterizedTest
    @CsvSource({"{}, iceberg", "{datalake-formats: delta}, 'delta,iceberg'", "{datalake-formats: iceberg}, iceberg"})
    void aJobWithAnIcebergTableAsksGlueForIceberg(String arguments, String formats) {
        String text = "sources: {a: {format: Iceberg}}\nsinks: {b: {}}\nglue: {arguments: " + arguments + "}";
        JobSpec job = JobReader.read(new JobFile("zips.yaml", text), problems).orElseThrow();

        assertThat(GlueSettings.read(job, Map.of(), ParameterValues.of(job, Map.of(), problems), problems)
                        .arguments())
                .isEqualTo(Map.of("--datalake-formats", formats));
    }

    private GlueSettings read(String glue, Map<String, String> defaults, Map<String, String> given) {
        String text = "parameters: {size: {}}\nsources: {a: {}}\nsinks: {b: {}}\nglue: " + glue;
        JobSpec job = JobReader.read(new JobFile("zips.yaml", text), problems).orElseThrow();
        return GlueSettings.read(job, defaults, ParameterValues.of(job, given, problems), problems);
    }
}
