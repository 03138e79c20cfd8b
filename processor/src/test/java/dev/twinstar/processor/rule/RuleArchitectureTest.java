package dev.twinstar.processor.rule;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class RuleArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.twinstar.processor.rule");

    @Test
    void theStagesFormNoCycle() {
        slices().matching("dev.twinstar.processor.(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void readingAndCheckingNeverRunAWriter() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..rule.code", "..rule.loops")
                .and()
                .haveNameNotMatching(".*Writer(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.rule\\.(code\\..*|.*Writer)")
                .check(CLASSES);
    }
}
