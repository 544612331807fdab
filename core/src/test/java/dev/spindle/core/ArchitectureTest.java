package dev.spindle.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.spindle.core");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.spindle.core.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void schedulerKnowsNeitherLineageNorFiles() {
    noClasses()
        .that()
        .resideInAPackage("..scheduler..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..lineage..", "..shuffle..", "..page..", "..codec..", "..execution..")
        .because("the simulation runs it without them")
        .check(CORE);
  }

  @Test
  void everyPackageIsDescribed() {
    assertThat(CORE)
        .allSatisfy(
            type ->
                assertThat(type.getPackage().tryGetPackageInfo())
                    .as(type.getPackageName())
                    .isPresent());
  }
}
