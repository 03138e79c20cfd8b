package dev.twinstar.runtime;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.twinstar.runtime";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    /** Each public factory, and a pattern for the internal classes that it may name because it creates them. */
    private static final String[][] FACTORIES = {
        {"Database", "jdbc.DatabaseBuilder"},
        {"Engine", "engine.ListedRows"},
        {"RowType", "jdbc.rows.JdbcRowType"},
        {"Sort", "deferred.SortOrder"},
        {"Sql", "deferred.TrustedSql"},
        {"spi.Identity", "call.RowIdentity"},
        {"spi.RowColumn", "deferred.DeclaredColumn"},
        {"spi.RowReader", "call.\\w*Reader|call.RowIdentity|deferred.DeclaredColumn|jdbc.rows.(JdbcRowType|HandReader)"
        },
        {"spi.Runner", "jdbc.DatabaseBuilder|engine.EngineRunner|engine.NoEngine"},
        {"spi.SpringSorts", "deferred.SortOrder"},
        {"spi.SqlStatement", "call.CompiledStatement"},
        {"spi.SqlTemplate", "deferred.DeferredStatement"},
        {"spi.Values", "value.\\w*Codec|value.BuiltInType|value.PlainValues"},
        {"spi.Verifier", "jdbc.JdbcVerifier"},
        {"spi.rule.RuleRun", "call.LazyRows"},
    };

    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        LayeredArchitecture layers = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("text")
                .definedBy("..internal.text..", "..internal.failure", "..internal.link", "..internal.result")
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
                .mayOnlyAccessLayers("text", "root", "spi", "value", "deferred", "call");
        for (String[] factory : FACTORIES) {
            layers = layers.ignoreDependency(
                    describe(factory[0], origin -> topLevel(origin).equals(ROOT + "." + factory[0])),
                    describe(factory[1], target -> topLevel(target).matches(ROOT + ".internal.(" + factory[1] + ")")));
        }
        layers.check(CLASSES);
    }

    @Test
    void aStageOfTheTextUsesOnlyEarlierStages() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("dialect")
                .definedBy("..text.dialect")
                .layer("lex")
                .definedBy("..text.lex")
                .layer("outline")
                .definedBy("..text.outline")
                .layer("expand")
                .definedBy("..text.expand")
                .layer("narrow")
                .definedBy("..text.narrow")
                .ensureAllClassesAreContainedInArchitectureIgnoring(
                        JavaClass.Predicates.resideOutsideOfPackage("..internal.text.*.."))
                .whereLayer("dialect")
                .mayNotAccessAnyLayer()
                .whereLayer("lex")
                .mayOnlyAccessLayers("dialect")
                .whereLayer("outline")
                .mayOnlyAccessLayers("dialect", "lex")
                .whereLayer("expand")
                .mayOnlyAccessLayers("dialect", "lex", "outline")
                .whereLayer("narrow")
                .mayOnlyAccessLayers("dialect", "lex", "outline")
                .check(CLASSES);
    }

    /** This also keeps the packages below {@code internal.jdbc} from naming {@code JdbcDatabase}. */
    @Test
    void internalPackagesFormNoCycle() {
        slices().matching(ROOT + ".internal.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theClassesThatRunAStatementFormNoCycle() {
        SliceAssignment files = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().matches(ROOT + ".internal.jdbc(.connection|.statement|.batch)?")
                        ? SliceIdentifier.of(topLevel(type))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "source files";
            }
        };

        slices().assignedFrom(files).should().beFreeOfCycles().check(CLASSES);
    }

    private static String topLevel(JavaClass type) {
        return type.getBaseComponentType().getName().replaceFirst("\\$.*", "");
    }
}
