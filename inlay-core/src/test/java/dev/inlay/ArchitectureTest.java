package dev.inlay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Holds the arrows that docs/architecture.md draws.
class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.inlay");

  @Test
  void internalPackagesHaveNoCycles() {
    slices().matching("dev.inlay.internal.(*)").should().beFreeOfCycles().check(SOURCE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "fixed", "parquet"})
  void onlyThePipelineKnowsAFormat(String format) {
    String inside = "dev.inlay.internal." + format;
    noClasses()
        .that()
        .resideOutsideOfPackages(inside, "dev.inlay.internal.pipeline")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(inside)
        .check(SOURCE);
  }

  @Test
  void theWriterKnowsNothingOfText() {
    noClasses()
        .that()
        .resideInAPackage("dev.inlay.internal.parquet")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.text", "..internal.typing", "..internal.source")
        .check(SOURCE);
  }

  @Test
  void nothingNeedsHadoopOrDuckDb() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.duckdb..")
        .check(SOURCE);
  }
}
