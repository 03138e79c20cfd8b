package dev.twinstar.runtime;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.twinstar.runtime.spi.Identity;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.RowColumn;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.Runner;
import dev.twinstar.runtime.spi.SqlStatement;
import dev.twinstar.runtime.spi.SqlTemplate;
import dev.twinstar.runtime.spi.Values;
import dev.twinstar.runtime.spi.Verifier;
import dev.twinstar.runtime.spi.rule.RuleRun;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        JavaClasses classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.twinstar.runtime");

        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("text")
                .definedBy("..internal.text", "..internal.failure", "..internal.link")
                .layer("root")
                .definedBy("dev.twinstar.runtime")
                .layer("spi")
                .definedBy("..spi..")
                .layer("value")
                .definedBy("..internal.value")
                .layer("deferred")
                .definedBy("..internal.deferred")
                .layer("database")
                .definedBy("..internal.database")
                .layer("plan")
                .definedBy("..internal.plan")
                .layer("call")
                .definedBy("..internal.call")
                .layer("engine")
                .definedBy("..internal.engine")
                .layer("jdbc")
                .definedBy("..internal.jdbc..")
                .ensureAllClassesAreContainedInArchitecture()
                .whereLayer("text")
                .mayNotAccessAnyLayer()
                .whereLayer("root")
                .mayOnlyAccessLayers("text")
                .whereLayer("spi")
                .mayOnlyAccessLayers("text", "root")
                .whereLayer("value")
                .mayOnlyAccessLayers("text", "root", "spi")
                .whereLayer("plan")
                .mayOnlyAccessLayers("text", "root", "spi")
                .whereLayer("call")
                .mayOnlyAccessLayers("text", "root", "spi", "value", "deferred")
                .whereLayer("engine")
                .mayOnlyAccessLayers("text", "root", "spi", "value", "deferred", "plan", "call")
                .whereLayer("deferred")
                .mayOnlyAccessLayers("text", "root", "spi", "value")
                .whereLayer("database")
                .mayOnlyAccessLayers("text", "root", "spi", "value", "deferred", "call")
                // Factories reach down to what they make.
                .ignoreDependency(
                        belongToAnyOf(
                                Database.class,
                                RowType.class,
                                Sql.class,
                                Sort.class,
                                SqlStatement.class,
                                SqlTemplate.class,
                                RowColumn.class,
                                Projection.class,
                                Runner.class,
                                RuleRun.class,
                                Engine.class,
                                Identity.class,
                                RowReader.class,
                                Values.class,
                                Verifier.class),
                        alwaysTrue())
                .check(classes);
    }
}
