package dev.spindle.sql;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.Serializable;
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
  void tasksCarryNoObjectOfALibraryThatTheUserMayBring() {
    noFields()
        .that()
        .areDeclaredInClassesThat()
        .areAssignableTo(Serializable.class)
        .and()
        .areNotStatic()
        .should()
        .haveRawType(
            resideInAnyPackage(
                "com.fasterxml..",
                "com.google..",
                "org.apache.commons..",
                "org.apache.parquet.schema.."))
        .because("an executor would read it as the user's copy of its class")
        .check(SQL);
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
