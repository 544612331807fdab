package dev.spindle.sql;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SQL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.spindle.sql");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.spindle.sql.(**)").should().beFreeOfCycles().check(SQL);
  }

  @Test
  void whatTasksRunKnowsNoPlans() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..vector..",
            "..expression..",
            "..function..",
            "..aggregate..",
            "..window..",
            "..operator..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.calcite..", "..sql.plan..")
        .because("executors do not load Calcite, and its dialect must not reach an answer")
        .check(SQL);
  }
}
