package dev.twinstar.processor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.twinstar.Dialect;
import java.util.EnumSet;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private final JavaClasses classes = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.twinstar.processor");

    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("diagnostic")
                .definedBy("..processor.diagnostic")
                .layer("model")
                .definedBy("..processor.model")
                .layer("read")
                .definedBy("..processor.read")
                .layer("emit")
                .definedBy("..processor.emit")
                .layer("row")
                .definedBy("..processor.row")
                .layer("schema.token")
                .definedBy("..processor.schema.token")
                .layer("schema.table")
                .definedBy("..processor.schema.table")
                .layer("schema.resolve")
                .definedBy("..processor.schema.resolve")
                .layer("schema.ddl")
                .definedBy("..processor.schema.ddl")
                .layer("schema.lint")
                .definedBy("..processor.schema.lint")
                .layer("schema")
                .definedBy("..processor.schema")
                .layer("statement")
                .definedBy("..processor.statement")
                .layer("graph")
                .definedBy("..processor.graph")
                .layer("plan")
                .definedBy("..processor.plan")
                .layer("rule")
                .definedBy("..processor.rule..")
                .layer("narrow")
                .definedBy("..processor.narrow")
                .layer("javac")
                .definedBy("..processor.javac")
                .layer("root")
                .definedBy("dev.twinstar.processor")
                .ensureAllClassesAreContainedInArchitecture()
                .whereLayer("diagnostic")
                .mayNotAccessAnyLayer()
                .whereLayer("model")
                .mayOnlyAccessLayers("diagnostic")
                .whereLayer("read")
                .mayOnlyAccessLayers("diagnostic", "model")
                .whereLayer("emit")
                .mayOnlyAccessLayers("diagnostic", "model", "read")
                .whereLayer("row")
                .mayOnlyAccessLayers("diagnostic", "model", "read", "emit")
                .whereLayer("schema.token")
                .mayNotAccessAnyLayer()
                .whereLayer("schema.table")
                .mayOnlyAccessLayers("schema.token")
                .whereLayer("schema.resolve")
                .mayOnlyAccessLayers("diagnostic", "model", "schema.token", "schema.table")
                .whereLayer("schema.ddl")
                .mayOnlyAccessLayers("schema.token", "schema.table", "schema.resolve")
                .whereLayer("schema.lint")
                .mayOnlyAccessLayers("diagnostic", "schema.token", "schema.table", "schema.resolve")
                .whereLayer("schema")
                .mayOnlyAccessLayers("diagnostic", "model", "schema.token", "schema.table", "schema.ddl")
                .whereLayer("graph")
                .mayOnlyAccessLayers("diagnostic", "model", "read")
                .whereLayer("plan")
                .mayOnlyAccessLayers("diagnostic", "model", "read", "emit", "graph")
                .whereLayer("statement")
                .mayOnlyBeAccessedByLayers("root")
                .whereLayer("rule")
                .mayOnlyAccessLayers("diagnostic", "model", "read", "emit", "row", "graph")
                .whereLayer("narrow")
                .mayNotAccessAnyLayer()
                .whereLayer("javac")
                .mayOnlyAccessLayers("narrow")
                .whereLayer("root")
                .mayNotBeAccessedByAnyLayer()
                .check(classes);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.twinstar.(**)").should().beFreeOfCycles().check(classes);
    }

    @Test
    void noClassNamesAnSqlDatabase() {
        for (Dialect dialect :
                EnumSet.complementOf(EnumSet.of(Dialect.DEFAULT, Dialect.PORTABLE, Dialect.CQL, Dialect.TEXT))) {
            noClasses()
                    .should()
                    .accessField(Dialect.class, dialect.name())
                    .because("code asks for a Trait")
                    .check(classes);
        }
    }

    @Test
    void filesLeaveByOneExit() {
        noClasses()
                .that()
                .doNotHaveSimpleName("SourceFiles")
                .should()
                .callMethod(Filer.class, "createSourceFile", CharSequence.class, Element[].class)
                .check(classes);
    }

    @Test
    void onlyTheResolverUsesTheParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..schema.resolve")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("net.sf.jsqlparser..")
                .check(classes);
    }
}
