package citadel.system;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What each module exports and may depend on. This stands in for module-info files, because LuaJ's jar cannot be put on
 * the module path. A rule that matches no class fails, so a renamed package cannot slip past.
 */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/") && !location.contains("fixtures"))
            .importPackages("citadel");

    /** Each value is a list of packages, divided by spaces. Two dots at the end take in the subpackages. */
    enum Module {
        MAP_FORMAT("citadel.map..", "citadel.map citadel.map.cmap", ""),
        IO("citadel.io..", "citadel.io", "com.fasterxml.jackson.. org.slf4j.."),
        SPATIAL(
                "citadel.spatial..",
                "citadel.spatial citadel.spatial.collision citadel.spatial.explain citadel.spatial.layered"
                        + " citadel.spatial.movement citadel.spatial.nav citadel.spatial.rate",
                "org.recast4j.. org.locationtech.jts..",
                MAP_FORMAT),
        COOKERS(
                "citadel.cook..",
                "citadel.cook citadel.cook.format",
                "com.fasterxml.jackson.. com.ctc.wstx.. org.codehaus.stax2.. com.github.luben.zstd.. org.joml.."
                        + " org.locationtech.jts.. org.snakeyaml.engine..",
                MAP_FORMAT,
                IO),
        ENGINE("citadel.api.. citadel.engine..", "citadel.api..", LOGS_METERS_AND_JSON, MAP_FORMAT, SPATIAL),
        LUA(
                "citadel.lua..",
                "citadel.lua",
                LOGS_METERS_AND_JSON + " org.luaj.. org.objectweb.asm..",
                MAP_FORMAT,
                IO,
                SPATIAL,
                ENGINE),
        SERVER(
                "citadel.server..",
                "citadel.server citadel.server.catalog citadel.server.config citadel.server.extension"
                        + " citadel.server.http citadel.server.logging",
                LOGS_METERS_AND_JSON + " io.netty.. org.tomlj.. com.nimbusds.. org.bouncycastle.."
                        + " org.sqlite.. org.postgresql.. com.zaxxer.hikari..",
                MAP_FORMAT,
                IO,
                SPATIAL,
                COOKERS,
                ENGINE),
        TESTKIT("citadel.testkit..", "citadel.testkit", "", MAP_FORMAT, SPATIAL, ENGINE, SERVER),
        CONSOLE(
                "citadel.console..",
                "citadel.console",
                LOGS_METERS_AND_JSON + " io.netty.. org.tomlj.. com.google.common.jimfs..",
                MAP_FORMAT,
                IO,
                SPATIAL,
                COOKERS,
                ENGINE,
                SERVER),
        CLUSTER(
                "citadel.cluster..",
                "citadel.cluster",
                LOGS_METERS_AND_JSON + " io.netty.. io.lettuce.. org.bouncycastle..",
                ENGINE,
                SERVER),
        CLI(
                "citadel.cli..",
                "",
                LOGS_METERS_AND_JSON
                        + " io.netty.. org.tomlj.. ch.qos.logback.. picocli.. org.HdrHistogram.. org.luaj..",
                MAP_FORMAT,
                IO,
                SPATIAL,
                COOKERS,
                ENGINE,
                LUA,
                SERVER,
                TESTKIT,
                CONSOLE,
                CLUSTER);

        private final String packages;
        private final String exports;
        private final String libraries;

        @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
        private final List<Module> dependencies;

        Module(String packages, String exports, String libraries, Module... dependencies) {
            this.packages = packages;
            this.exports = exports;
            this.libraries = libraries;
            this.dependencies = List.of(dependencies);
        }

        /** The packages of other modules that this one may use although they are not exported. Lua has none. */
        String internalsAllowed() {
            return switch (this) {
                case SERVER -> engine("db limits logic maps metrics outbound room scheduler session settings wire");
                case TESTKIT -> engine("db logic maps metrics outbound room session settings wire");
                case CONSOLE ->
                    engine("logic maps metrics query room session settings sim sync world") + " citadel.cook.io";
                case CLUSTER ->
                    engine("limits logic maps metrics room scheduler session settings sync wire")
                            + " citadel.server.net citadel.server.pem";
                case CLI ->
                    engine("logic maps metrics room settings wire")
                            + " citadel.server.auth citadel.server.metrics citadel.server.outbound citadel.server.run"
                            + " citadel.server.storage citadel.console.inspect citadel.console.preview"
                            + " citadel.lua.bindings citadel.lua.vm";
                default -> "";
            };
        }

        private static String engine(String names) {
            return names.replaceAll("\\w+", "citadel.engine.$0");
        }
    }

    private static final String LOGS_METERS_AND_JSON = "org.slf4j.. io.micrometer.. com.fasterxml.jackson..";
    private static final String JDK = "java.. javax.. com.sun.management.. org.w3c.dom.. org.jspecify..";

    @ParameterizedTest
    @EnumSource
    void aModuleUsesOnlyItsLibrariesAndWhatItsDependenciesExport(Module module) {
        StringBuilder allowed =
                new StringBuilder(String.join(" ", JDK, module.packages, module.libraries, module.internalsAllowed()));
        module.dependencies.forEach(dependency -> allowed.append(' ').append(dependency.exports));

        classes()
                .that(in(module.packages))
                .should()
                .onlyDependOnClassesThat(in(allowed.toString()))
                .check(CODE);
    }

    @Test
    void everyClassBelongsToAModule() {
        String packages = String.join(
                " ", Stream.of(Module.values()).map(module -> module.packages).toList());

        classes().should().resideInAnyPackage(packages.split(" ")).check(CODE);
    }

    @ParameterizedTest
    @EnumSource(names = {"MAP_FORMAT", "SPATIAL", "COOKERS", "ENGINE", "LUA", "TESTKIT"})
    void anExportedSignatureNamesNoInternalType(Module module) {
        var exported = in(String.join(
                " ", Stream.of(Module.values()).map(each -> each.exports).toList()));

        assertThat(CODE.that(in(module.exports)).stream()
                        .filter(ArchitectureTest::isVisible)
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(member -> member.getAllInvolvedRawTypes().stream()
                                .anyMatch(in("citadel..").and(DescribedPredicate.not(exported)))))
                .isEmpty();
    }

    @Test
    void spatialAndTheEngineTouchNeitherFilesNorSockets() {
        noClasses()
                .that(in(Module.SPATIAL.packages + " " + Module.ENGINE.packages))
                .should()
                .dependOnClassesThat(in("java.nio.file.. java.nio.channels.. java.net..")
                        // The classes for URLs here only parse and encode text.
                        .and(DescribedPredicate.not(
                                nameMatching("java\\.net\\.(InetAddress|URI|URISyntaxException|URL(En|De)coder)")))
                        .or(nameMatching("java\\.io\\.(RandomAccess)?File.*")))
                .check(CODE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("citadel.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void noTwoTypesShareAName() {
        Set<String> seen = new HashSet<>();

        assertThat(CODE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info") && !seen.add(name)))
                .isEmpty();
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }

    private static DescribedPredicate<JavaClass> in(String packages) {
        return resideInAnyPackage(packages.strip().split(" +"));
    }
}
