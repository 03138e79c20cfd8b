package dev.twinstar.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.emit.SourceFiles;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.model.QueriesInterface;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.InterfaceReader;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.row.Converters;
import dev.twinstar.processor.row.RecordAnalyzer;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.processor.statement.StatementModel;
import dev.twinstar.processor.statement.StatementReader;
import dev.twinstar.processor.statement.StatementWriter;
import dev.twinstar.processor.statement.Toolkit;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.spi.Runner;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Generates the class for a {@code @Queries} interface. */
final class ImplClass {
    private final QueriesInterface owner;
    private final ClassName name;
    private final List<StatementModel> statements;

    private ImplClass(QueriesInterface owner, List<StatementModel> statements) {
        this.owner = owner;
        this.name = Names.generatedFrom(owner.element(), "Impl");
        this.statements = statements;
    }

    static void generate(TypeElement element, Dialect dialect, Mirrors mirrors, Nullness nullness, SourceFiles files) {
        Annotated queries = Objects.requireNonNull(Annotated.find(element, Queries.class));
        if (element.getKind() != ElementKind.INTERFACE) {
            mirrors.report().add(queries.site(), Message.NOT_AN_INTERFACE, element.getSimpleName());
            return;
        }
        QueriesInterface owner = new InterfaceReader(mirrors, nullness).read(element, queries, dialect);
        ValueResolver values = new ValueResolver(mirrors, Converters.read(queries, mirrors));
        StatementReader reader =
                new StatementReader(new Toolkit(owner, mirrors, nullness, values, new RecordAnalyzer(mirrors, values)));
        List<StatementModel> statements = owner.methods().stream()
                .map(reader::read)
                .filter(Objects::nonNull)
                .toList();
        ImplClass impl = new ImplClass(owner, statements);
        if (mirrors.report().errors() == 0) {
            files.write(impl.name, impl.write(mirrors), element);
        } else {
            files.writePlaceholder(impl.name, element);
        }
    }

    private TypeSpec.Builder write(Mirrors mirrors) {
        Names names = new Names(reservedNames(mirrors));
        String runner = names.variable("runner");
        Members members = new Members(name, names);
        StatementWriter writer =
                new StatementWriter(owner.element().getSimpleName().toString(), members);
        List<MethodSpec> methods = statements.stream()
                .map(statement -> overriding(statement.method())
                        .addCode(writer.body(statement, runner))
                        .build())
                .toList();
        return declaration()
                // An import for our own use must not change what a name in the user's expression means.
                .alwaysQualify(statements.stream()
                        .flatMap(StatementModel::expressionWords)
                        .distinct()
                        .toArray(String[]::new))
                .addFields(members.constants())
                .addField(Runner.class, runner, Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(constructor()
                        .addStatement("this.$N = $T.of(database)", runner, Runner.class)
                        .build())
                .addMethods(methods)
                .addMethods(members.methods());
    }

    private TypeSpec.Builder declaration() {
        TypeElement element = owner.element();
        return TypeSpec.classBuilder(name)
                .addJavadoc("Runs the statements of {@link $T}. It is thread-safe.\n", ClassName.get(element))
                .addTypeVariables(element.getTypeParameters().stream()
                        .map(TypeVariableName::get)
                        .toList())
                .addSuperinterface(element.asType());
    }

    private static MethodSpec.Builder constructor() {
        return MethodSpec.constructorBuilder()
                .addJavadoc("Makes an instance that runs its statements on {@code database}.\n")
                .addModifiers(Modifier.PUBLIC)
                .addParameter(Database.class, "database");
    }

    private List<String> reservedNames(Mirrors mirrors) {
        return Stream.of(
                        mirrors.elements().getAllMembers(owner.element()).stream()
                                .map(member -> member.getSimpleName().toString()),
                        owner.methods().stream()
                                .flatMap(method -> method.parameters().stream())
                                .map(Parameter::javaName),
                        statements.stream().flatMap(StatementModel::expressionWords),
                        // A field would hide a class of the same name.
                        mirrors.mentioned().stream()
                                .filter(TypeElement.class::isInstance)
                                .map(type -> type.getSimpleName().toString()),
                        Stream.of("UUID"))
                .flatMap(names -> names)
                .toList();
    }

    private static MethodSpec.Builder overriding(Method method) {
        MethodSpec.Builder builder = MethodSpec.methodBuilder(method.name())
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addTypeVariables(method.type().getTypeVariables().stream()
                        .map(Signatures::variable)
                        .toList())
                .returns(Signatures.annotated(method.type().getReturnType(), method.element()))
                .varargs(method.element().isVarArgs());
        for (Parameter parameter : method.parameters()) {
            builder.addParameter(Signatures.annotated(parameter.type(), parameter.element()), parameter.javaName());
        }
        return builder;
    }
}
