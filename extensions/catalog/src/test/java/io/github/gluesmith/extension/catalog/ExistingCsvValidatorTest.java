package io.github.gluesmith.extension.catalog;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.run.TestJobs;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExistingCsvValidatorTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | ID,"name",city    |
            1 | id,name           |
            1 | id,city,name      | its header differs at column 2
            1 | id,name,city,zip  | its header differs at column 4
            1 | id;name;city      | its header differs at column 1
            1 | 1,Ann,Oslo        | its header differs at column 1
            0 | 1,"Lee, Ann",Oslo |
            0 | 1,Oslo            | its first line has 2 cells
            0 | id,name,city      | it has a header
            """)
    void comparesTheFirstLineOfEveryFile(int headerLineCount, String line, String expectedError, @TempDir Path root) {
        TestJobs jobs = new TestJobs(root);
        jobs.write("out/day=1/empty.csv", "");
        jobs.write("out/day=2/export", line + "\n");
        jobs.write("out/_gluesmith/hidden.csv", "other\n");
        ExistingCsvValidator validator = new ExistingCsvValidator(Tables.table(
                SerDe.OPEN_CSV,
                "id string; name string; city string",
                "day int",
                "separatorChar=,; quoteChar=\"; skip.header.line.count=" + headerLineCount));
        ThrowingCallable validation = () -> {
            validator.validateFiles(jobs.spark(), root.resolve("absent").toString());
            validator.validateFiles(jobs.spark(), root.resolve("out").toString());
        };

        if (expectedError == null) {
            assertThatCode(validation).doesNotThrowAnyException();
        } else {
            assertThatThrownBy(validation).hasMessageContainingAll("day=2/export", expectedError);
        }
    }
}
