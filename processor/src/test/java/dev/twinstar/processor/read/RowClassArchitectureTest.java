package dev.twinstar.processor.read;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;

class RowClassArchitectureTest {
    /** {@code Site} only works around javac's lack of a position for a component. */
    private static final String ALLOWED = ".*\\.(RowClassReader|Site)";

    @Test
    void onlyTheReaderUsesTheCompilersApiForRecords() {
        noClasses()
                .that()
                .haveNameNotMatching(ALLOWED)
                .should()
                .dependOnClassesThat()
                .haveSimpleName("RecordComponentElement")
                .orShould()
                .callMethod(TypeElement.class, "getRecordComponents")
                .orShould()
                .accessField(ElementKind.class, "RECORD")
                .orShould()
                .accessField(ElementKind.class, "RECORD_COMPONENT")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("dev.twinstar.processor"));
    }
}
