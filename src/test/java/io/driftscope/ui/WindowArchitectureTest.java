package io.driftscope.ui;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class WindowArchitectureTest {
    @Test
    void theWindowLeavesVerdictsAndExplanationsToTheAnalysis() {
        noClasses()
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "a decision is made",
                        access -> access.getTarget()
                                .getFullName()
                                .matches(".*\\.((Assessor|Explainer)\\..*|Assessment\\.(of\\w*|under)\\(.*"
                                        + "|EngineSettings\\.policy\\(.*|TableSession\\.withRows\\(.*)")))
                .check(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("io.driftscope.ui"));
    }
}
