package io.github.gluesmith.extension.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The fixture is a warehouse in version 1 of the formats. One published merge inserted the keys 1 and 2 and deleted 3. A
 * second, which deletes 2 and inserts 4, was killed after its commit and before it changed the table.
 */
class StoredFormatsTest {

    @Test
    void finishesAVersion1PlanAndMergesOnTop(@TempDir Path root) throws IOException {
        Lake lake = new Lake(root);
        File warehouse = root.resolve("warehouse").toFile();
        FileUtils.copyDirectory(new File("src/test/resources/stored-formats/v1"), warehouse);
        FixtureFileSystem.mountWarehouse(lake.jobs.spark(), warehouse);
        assertThat(lake.rows()).containsExactly("1,5,a", "2,5,b");
        String job = Lake.job(Lake.COLUMNS, "merge: {keys: id, latest_by: v, delete_when: \"note = 'gone'\"}")
                .replace("${data}/lake", FixtureFileSystem.ROOT_URI);

        lake.run(job, "1,7,newer", "2,6,late", "3,4,late", "5,1,new");

        assertThat(lake.rows()).containsExactly("1,7,newer", "4,6,pending", "5,1,new");
        assertThat(lake.sql("SHOW TBLPROPERTIES t ('" + Publisher.RUNS + "')"))
                .singleElement()
                .asString()
                .matches(Publisher.RUNS + "(,\\w{20}){3}");
    }
}
