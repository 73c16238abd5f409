package org.splitswap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which packages may know each other, and why. */
@Tag("slow")
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.splitswap");

    /** Every package, a top folder to a line. Each may use only those that come before it. */
    private static final List<String> ORDER = List.of("""
            base base.trace base.table
            runtime.lang.token runtime.lang.tree runtime.lang.check runtime.lang.parse runtime.lang.debug
              runtime.lang.vm runtime.lang runtime.simt
              runtime.memory runtime.memory.fit runtime.memory.arena runtime.memory.buddy
              runtime.memory.caching runtime.memory.slab runtime.memory.tlsf runtime.memory.pools runtime.simt.trace
              runtime.device runtime.device.opencl runtime.device.model runtime.simt.device
              runtime.device.host runtime.exec runtime.sched runtime.geo runtime.geo.read
              runtime.cluster
              runtime.pipeline.map runtime.pipeline runtime.pipeline.order runtime.pipeline.loop runtime.pipeline.host
            run.scenario.launch
              run.scenario run.scenario.importer run.scenario.yaml run.result run.profile
              run.store.json run.store run.store.home
              run.engine.tasks run.engine
              run.into run.bench run.engine.worker
            show.narrate.launch show.narrate.kernel show.narrate.loop show.narrate.pool show.narrate.caching
            show.narrate show.figure.draw show.figure show.figure.pool
              show.figure.memory show.figure.fit show.figure.arena
              show.figure.slab show.figure.tlsf
              show.figure.caching show.figure.timeline show.figure.map
              show.figure.graph show.figure.compare show.figure.history show.figure.warp
              show.figure.paper show.export.paint show.export.data show.export show.code
            course.question course.lesson
            course.exercise.answer course.exercise.goal course.exercise
            course.homework.problem course.homework.generate course.homework.marking course.homework.bank
              course.homework course
            api
            ui ui.model ui.guide ui.control ui.code ui.warp ui.dialog ui.homework ui.into ui.panel ui.editor ui.learn ui.shell
            cli
            """.strip().split("\\s+"));

    private static final int MOST_FILES = 25;

    @Test
    void theOrderNamesEveryPackage() {
        assertThat(CLASSES.stream().map(ArchitectureTest::packageOf).distinct())
                .containsExactlyInAnyOrderElementsOf(ORDER);
        assertThat(ORDER.stream().map(name -> name.replaceFirst("\\..*", "")).distinct())
                .containsExactly("base", "runtime", "run", "show", "course", "api", "ui", "cli");
    }

    @Test
    void eachPackageUsesOnlyEarlierOnes() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> ORDER.indexOf(packageOf(use.getTargetClass()))
                                > ORDER.indexOf(packageOf(use.getOriginClass())))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void aPackageIsSmallEnoughToTakeInAtAGlance() {
        assertThat(ORDER)
                .allSatisfy(name -> assertThat(Path.of("src/main/java/org/splitswap", name.replace('.', '/'))
                                .toFile()
                                .list((folder, file) -> file.endsWith(".java")))
                        .as(name)
                        .hasSizeLessThanOrEqualTo(MOST_FILES));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            runtime.memory  | runtime.device runtime.geo                | it hands out offsets and never touches bytes
            runtime.device  | runtime.memory base.trace                 | a back end knows nothing of pools or events
            runtime.geo     | runtime.memory runtime.device base.trace  | geometry needs no device
            runtime.cluster | runtime.memory runtime.exec runtime.sched | kernels know nothing of pools or time
            runtime.pipeline | runtime.sched                            | the ring and the scheduler share only the executor
            run.result      | run.scenario.yaml run.scenario.importer   | a run is plain data
            """)
    void someEarlierPackagesAreLeftAloneToo(String name, String unused, String reason) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(name))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(unused))
                .because(reason)
                .check(CLASSES);
    }

    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            org.jocl..                          | runtime.device.opencl | everything else must work without OpenCL
            javafx..                            | ui                    | commands and exports must work without a display
            javafx.scene..                      | ui.control ui.code ui.warp ui.dialog ui.homework ui.into ui.panel ui.editor ui.learn ui.shell | view models know no controls
            org.splitswap.runtime.device.opencl | runtime.device.opencl run.engine.worker | only the worker process loads a driver
            org.splitswap.runtime.device.model  | runtime.device.model run.engine api | one place chooses among the back ends
            org.splitswap.api                   | api                   | the public types are a thin shell that can stay as it is
            """)
    void someThingsAreSeenOnlyHere(String seen, String by, String reason) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(by))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(seen)
                .because(reason)
                .check(CLASSES);
    }

    @Test
    void thePublicPackageShowsNoInternalType() {
        assertThat(CLASSES.stream()
                        .filter(type -> type.getPackageName().equals("org.splitswap.api"))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(unit -> unit.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getName))
                .isNotEmpty()
                .noneMatch(name -> name.matches("org\\.splitswap\\.(?!api).*"));
    }

    @Test
    void everyOtherPackageSaysThatItIsInternal() {
        assertThat(CLASSES.stream()
                        .map(JavaClass::getPackageName)
                        .distinct()
                        .filter(name -> !name.equals("org.splitswap.api")))
                .allSatisfy(name -> assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                        .content()
                        .contains("Internal:"));
    }

    private static String packageOf(JavaClass type) {
        return type.getBaseComponentType().getPackageName().replaceFirst("^org\\.splitswap\\.", "");
    }

    private static String[] packages(String names) {
        return Stream.of(names.split(" +"))
                .map(name -> "org.splitswap." + name + "..")
                .toArray(String[]::new);
    }
}
