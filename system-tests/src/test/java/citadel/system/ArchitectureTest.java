package citadel.system;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** What each module may depend on. A rule that matches no class fails, so a renamed package cannot slip past. */
class ArchitectureTest {
    private static final String MAP = "citadel.map..";
    private static final String SPATIAL = "citadel.spatial..";
    private static final String COOKERS = "citadel.cook..";
    private static final String FIXTURES = "citadel.fixtures..";
    private static final String JDK = "java..";
    private static final String NULLNESS = "org.jspecify..";

    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("citadel");

    @Test
    void mapFormatDependsOnNothing() {
        classes()
                .that()
                .resideInAPackage(MAP)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(MAP, JDK, NULLNESS)
                .check(CODE);
    }

    @Test
    void spatialDependsOnlyOnMapFormatRecastAndJts() {
        classes()
                .that()
                .resideInAPackage(SPATIAL)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(SPATIAL, MAP, "org.recast4j..", "org.locationtech.jts..", JDK, NULLNESS)
                .check(CODE);
    }

    @Test
    void spatialTouchesNeitherFilesNorTheNetwork() {
        noClasses()
                .that()
                .resideInAPackage(SPATIAL)
                .should()
                .dependOnClassesThat(resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..")
                        .or(nameMatching("java\\.io\\.(RandomAccess)?File.*")))
                .check(CODE);
    }

    @Test
    void cookersUseNoModuleOfOursButMapFormatAndIo() {
        noClasses()
                .that()
                .resideInAPackage(COOKERS)
                .should()
                .dependOnClassesThat(
                        resideInAPackage("citadel..").and(not(resideInAnyPackage(COOKERS, MAP, "citadel.io"))))
                .check(CODE);
    }

    @Test
    void shippedCodeNeverUsesFixtures() {
        noClasses()
                .that()
                .resideOutsideOfPackages(FIXTURES, "citadel.testing")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(FIXTURES)
                .check(CODE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("citadel.(**)").should().beFreeOfCycles().check(CODE);
    }
}
