package io.github.gluesmith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Test;

class LayersTest {

    private static final String ROOT = "io.github.gluesmith";

    /** The packages that users' code may rely on. */
    private static final Pattern API =
            Pattern.compile(ROOT + "\\.(spec|rows|rows.errors|rows.sql|transform(?!.support).*)");

    private static final JavaClasses RUNTIME = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    @Test
    void layersDependOnlyDownwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("run")
                .definedBy("..gluesmith.run..")
                .layer("io")
                .definedBy("..gluesmith.io..")
                .layer("transform")
                .definedBy("..gluesmith.transform..")
                .layer("rows")
                .definedBy("..gluesmith.rows..")
                .layer("spec")
                .definedBy("..gluesmith.spec..")
                .whereLayer("run")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("io")
                .mayOnlyBeAccessedByLayers("run")
                .whereLayer("transform")
                .mayOnlyBeAccessedByLayers("run", "io")
                .whereLayer("rows")
                .mayOnlyBeAccessedByLayers("run", "io", "transform")
                .check(RUNTIME);
    }

    @Test
    void theTestsRunOnTheSparkThatTheBuildAskedFor() {
        assertThat(TestSpark.session().version()).startsWith(System.getProperty("test.spark.version", "3.5"));
    }

    @Test
    void theSupportedApiNamesNoInternalType() {
        List<String> leaks = RUNTIME.stream()
                .filter(type -> isApi(type) && isVisible(type))
                .filter(type -> type.getEnclosingClass().stream().allMatch(LayersTest::isVisible))
                .flatMap(type -> type.getMembers().stream())
                .filter(LayersTest::isVisible)
                .flatMap(member -> member.getAllInvolvedRawTypes().stream()
                        .filter(type -> type.getPackageName().startsWith(ROOT) && !(isApi(type) && isVisible(type)))
                        .map(type -> member.getFullName() + " names " + type.getName()))
                .toList();

        assertThat(leaks).isEmpty();
    }

    @Test
    void pureFunctionsAreMarkedSoThatTheirPlansNeedNoCheckpoint() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(Udfs|RowFunction|SideFiles)")
                .should()
                .callMethod(functions.class, "udf", UDF1.class, DataType.class)
                .orShould()
                .callMethod(functions.class, "udf", UDF2.class, DataType.class)
                .because("Udfs.udf marks a pure function")
                .check(RUNTIME);
    }

    @Test
    void specNeedsNoSpark() {
        noClasses()
                .that()
                .resideInAPackage("..gluesmith.spec..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache..", "scala..")
                .check(RUNTIME);
    }

    @Test
    void nothingTouchesScalaCollectionsWhichDifferBetweenSparks() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("scala\\.collection\\.(?!Iterable$).*")
                .check(RUNTIME);
    }

    private static boolean isApi(JavaClass type) {
        return API.matcher(type.getPackageName()).matches();
    }

    private static boolean isVisible(HasModifiers part) {
        return part.getModifiers().contains(JavaModifier.PUBLIC)
                || part.getModifiers().contains(JavaModifier.PROTECTED);
    }
}
