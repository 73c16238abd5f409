package org.splitswap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which packages may know each other, and why. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.splitswap");

    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            base | base | everything uses it
            trace | base | it knows no particular event
            pool | base trace | it hands out offsets and never touches bytes
            geo | base | geometry needs no device
            device | base | a back end knows no particular kernel
            cluster | base geo device | kernels know nothing of pools or time
            sched | base trace pool device | a task's work is opaque
            pipeline | base trace pool device sched geo cluster | the ring is one user of the executor
            """)
    void theEngineIsLayered(String name, String mayUse, String reason) {
        String[] allowed = Stream.concat(Stream.of(name), Stream.of(mayUse.split(" ")))
                .map(other -> "org.splitswap." + other + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("org.splitswap." + name + "..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("org.splitswap..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(allowed)))
                .because(reason)
                .check(CLASSES);
    }

    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            org.jocl.. | org.splitswap.device.opencl | everything else must work without OpenCL
            javafx.. | org.splitswap.ui.. | commands and exports must work without a display
            javafx.scene.. | org.splitswap.ui | view models know no controls
            org.splitswap.cli.. | org.splitswap.cli | the window and the commands drive one core
            org.splitswap.device.opencl | org.splitswap.device.opencl org.splitswap.run | one place finds the back ends
            org.splitswap.device.model | org.splitswap.device.model org.splitswap.run org.splitswap.api | as above
            org.splitswap.api | org.splitswap.api | the public types are a thin shell that can stay as it is
            """)
    void someThingsAreSeenOnlyHere(String seen, String by, String reason) {
        noClasses()
                .that()
                .resideOutsideOfPackages(by.split(" "))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(seen)
                .because(reason)
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.splitswap.(**)").should().beFreeOfCycles().check(CLASSES);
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
}
