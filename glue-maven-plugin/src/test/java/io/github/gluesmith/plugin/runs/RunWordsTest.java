package io.github.gluesmith.plugin.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.glue.model.JobRun;

class RunWordsTest {

    @ParameterizedTest
    @CsvSource({
        "5.1, G.1X, 10, STANDARD, 1800,     , 'USD 2.20, for 5.000 DPU-hours'",
        "5.1, G.4X, 10, STANDARD, 5,        , 'USD 0.29, for 0.667 DPU-hours'",
        "6.0, G.2X, 5,  STANDARD, 3600,     , 'USD 3.08, for 10.000 DPU-hours'",
        "5.0, G.1X, 50, FLEX,     3600, 7200, 'USD 0.58, for 2.000 DPU-hours'",
        "5.1, R.2X, 2,  STANDARD, 3600,     , 'Estimated use: 4.000 DPU-hours'",
        "6.1, G.2X, 5,  STANDARD, 3600,     , 'USD 3.08, for 10.000 DPU-hours'",
        "6.1, G.4X.GRAVITON, 2, STANDARD, 3600, , 'Estimated use: 8.000 DPU-hours'",
        "7.0, G.1X, 2,  STANDARD, 3600,     , 'Estimated use: 2.000 DPU-hours'"
    })
    void estimatesCost(String glue, String type, int workers, String kind, int seconds, Double counted, String words) {
        JobRun run = JobRun.builder()
                .glueVersion(glue)
                .workerType(type)
                .numberOfWorkers(workers)
                .executionClass(kind)
                .executionTime(seconds)
                .dpuSeconds(counted)
                .build();

        assertThat(RunCost.estimate(List.of(run))).get().asString().contains(words);
    }

    @Test
    void aRunThatNeverGotAWorkerCostsNothing() {
        assertThat(RunCost.estimate(List.of(JobRun.builder().maxCapacity(2.0).build())))
                .isEmpty();
    }

    @Test
    void aSecurityConfigurationHasLogGroupsOfItsOwn() {
        JobRun run = JobRun.builder().id("jr_1").securityConfiguration("kms").build();

        LogPlace place = LogPlace.of(run, Map.of(), "arn:aws:iam::123456789012:role/service-role/etl");

        assertThat(place.errorGroup()).isEqualTo("/aws-glue/jobs/kms-role/etl/error");
        assertThat(List.of("jr_1", "jr_1-driver", "jr_1-1", "jr_1_g-abc", "jr_1_attempt_1"))
                .filteredOn(place::isDriverStream)
                .containsExactly("jr_1", "jr_1-driver");
    }

    @Test
    void theRunsLogGroupMayHaveAClosingSlash() {
        JobRun run = JobRun.builder().id("jr_1").logGroupName("/aws-glue/jobs/").build();

        assertThat(LogPlace.of(run, Map.of(), "etl").outputGroup()).isEqualTo("/aws-glue/jobs/output");
    }

    @Test
    void commandsKeepOddValuesAsText() {
        assertThat(new RunCommands("mvn -Pprod", List.of("-Dglue.param.team=Al's $HOME ")).lines(Optional.of("jr_1")))
                .contains("To follow it: mvn -Pprod glue:follow '-Dglue.param.team=Al'\\''s $HOME ' -Dglue.runId=jr_1");
    }
}
