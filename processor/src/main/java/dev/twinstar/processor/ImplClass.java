package dev.twinstar.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.twinstar.Dialect;
import dev.twinstar.Queries;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.emit.ColumnsClass;
import dev.twinstar.processor.emit.DemandWriter;
import dev.twinstar.processor.emit.Members;
import dev.twinstar.processor.emit.Names;
import dev.twinstar.processor.emit.Signatures;
import dev.twinstar.processor.emit.SourceFiles;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.model.QueriesInterface;
import dev.twinstar.processor.plan.PlanWriter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Kotlin;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.Nullness;
import dev.twinstar.processor.rule.RuleMethod;
import dev.twinstar.processor.rule.RuleWriter;
import dev.twinstar.processor.statement.SchemaChecks;
import dev.twinstar.processor.statement.StatementModel;
import dev.twinstar.processor.statement.StatementWriter;
import dev.twinstar.processor.statement.VerifyWriter;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.spi.Runner;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Generates the class for a {@code @Queries} interface. */
final class ImplClass {
    private final ImplModel model;
    private final QueriesInterface owner;
    private final ClassName name;
    private final Mirrors mirrors;
    private final BackEnd backEnd;

    private ImplClass(ImplModel model, Mirrors mirrors) {
        this.mirrors = mirrors;
        this.model = model;
        this.owner = model.owner();
        this.backEnd = new BackEnd(model.dialect(), model.rules().stream().anyMatch(RuleMethod::isRemote));
        this.name = Names.generatedFrom(owner.element(), "Impl");
    }

    static void generate(
            TypeElement element,
            Dialect dialect,
            SchemaChecks checks,
            Mirrors mirrors,
            Nullness nullness,
            SourceFiles files) {
        if (element.getKind() != ElementKind.INTERFACE) {
            Annotated queries = Objects.requireNonNull(Annotated.find(element, Queries.class));
            mirrors.report().add(queries.site(), Message.NOT_AN_INTERFACE, element.getSimpleName());
            return;
        }
        ImplClass impl = new ImplClass(ImplModel.read(element, dialect, checks, mirrors, nullness), mirrors);
        if (mirrors.report().errors() == 0) {
            files.write(impl.name, impl.write(), element);
        } else {
            files.writePlaceholder(impl.name, element);
        }
    }

    private TypeSpec.Builder write() {
        Names names = new Names(reservedNames());
        String runner = names.variable("runner");
        String database = names.variable(backEnd.name());
        Members members = new Members(name, names);
        ColumnsClass columns = new ColumnsClass(name, names);
        DemandWriter demands = new DemandWriter(name, owner.element(), mirrors, names);
        PlanWriter plans = new PlanWriter(
                model.plans(), mirrors, owner.element().getSimpleName().toString(), columns, demands, runner, names);
        List<MethodSpec> methods = methods(runner, database, members, plans, demands);
        TypeSpec.Builder type = declaration()
                // An import for our own use must not change what a name in the user's expression means.
                .alwaysQualify(model.statements().stream()
                        .flatMap(StatementModel::expressionWords)
                        .distinct()
                        .toArray(String[]::new))
                .addFields(members.constants())
                .addField(Runner.class, runner, backEnd.fieldModifiers());
        MethodSpec.Builder constructor = backEnd.constructor(runner);
        if (!model.links().isEmpty()) {
            type.addField(backEnd.type(), database, backEnd.fieldModifiers());
            constructor.addStatement("this.$N = $N", database, backEnd.name());
        }
        columns.type().ifPresent(type::addType);
        if (backEnd.sent()) {
            type.addSuperinterface(Serializable.class).addField(BackEnd.SERIAL_VERSION);
            methods.add(backEnd.readResolve(name, owner.element()));
        }
        if (model.statements().isEmpty()) {
            type.addMethod(backEnd.constructorWithout());
        }
        type.addMethod(constructor.build()).addMethods(methods);
        demands.addMembers(type, backEnd.fieldModifiers());
        return type.addMethods(members.methods());
    }

    private List<MethodSpec> methods(
            String runner, String database, Members members, PlanWriter plans, DemandWriter demands) {
        String interfaceName = owner.element().getSimpleName().toString();
        StatementWriter writer = new StatementWriter(interfaceName, runner, members, !backEnd.isEngine());
        Map<Method, CodeBlock> bodies = new LinkedHashMap<>();
        QueryMethods queries = new QueryMethods(model, writer, plans, demands);
        model.statements().forEach(statement -> bodies.put(statement.method(), queries.body(statement)));
        Map<Method, CodeBlock> ruleDocs = new HashMap<>();
        for (RuleMethod rule : model.rules()) {
            RuleWriter ruleWriter = new RuleWriter(rule);
            bodies.put(
                    rule.method(),
                    ruleWriter.body(
                            interfaceName,
                            members,
                            classNames().toList(),
                            locals -> plans.inputs(rule.method(), locals)));
            ruleDocs.put(rule.method(), ruleWriter.javadoc());
        }
        model.plans().methods().forEach(method -> bodies.put(method, plans.steps(method)));
        owner.wrapped().forEach(method -> bodies.put(method, callDefault(method)));
        model.links().forEach((method, linked) -> bodies.put(method, link(linked, database)));
        List<MethodSpec> methods = new ArrayList<>();
        bodies.forEach((method, body) -> {
            Transactional transaction = model.transactions().get(method);
            CodeBlock whole = transaction == null ? body : transaction.around(body, interfaceName, runner, members);
            boolean planned = model.plans().involves(method);
            MethodSpec.Builder overriding = Signatures.overriding(
                            method, planned || ruleDocs.containsKey(method) || Mirrors.isDefault(method.element()))
                    .addJavadoc(ruleDocs.getOrDefault(method, CodeBlock.of("")));
            queries.begin(method, overriding);
            methods.addAll(
                    planned
                            ? plans.methods(method, overriding, whole)
                            : List.of(overriding.addCode(whole).build()));
            methods.addAll(queries.behind(method));
        });
        if (!backEnd.isEngine() && !hasOwnVerify()) {
            methods.add(new VerifyWriter(writer, members).write(interfaceName, model.statements()));
        }
        return methods;
    }

    /** A static method cannot have the signature of one that is inherited. */
    private boolean hasOwnVerify() {
        return ElementFilter.methodsIn(mirrors.elements().getAllMembers(owner.element())).stream()
                .anyMatch(method -> method.getSimpleName().contentEquals(VerifyWriter.NAME)
                        && !method.getModifiers().contains(Modifier.STATIC)
                        && method.getParameters().size() == 1
                        && Mirrors.is(method.getParameters().get(0).asType(), Database.class));
    }

    private CodeBlock callDefault(Method method) {
        String arguments = method.parameters().stream().map(Parameter::javaName).collect(Collectors.joining(", "));
        CodeBlock call = Kotlin.classWithBody(method.element())
                .map(bodies -> CodeBlock.of(
                        "$T.$N(this$L)",
                        ClassName.get(bodies),
                        method.name(),
                        arguments.isEmpty() ? "" : ", " + arguments))
                .orElse(CodeBlock.of("$T.super.$N($L)", ClassName.get(owner.element()), method.name(), arguments));
        return CodeBlock.builder()
                .addStatement("$L$L", method.isVoid() ? "" : "return ", call)
                .build();
    }

    private static CodeBlock link(TypeElement linked, String database) {
        return CodeBlock.builder()
                .addStatement(
                        "return new $T$L($N)",
                        Names.generatedFrom(linked, "Impl"),
                        linked.getTypeParameters().isEmpty() ? "" : "<>",
                        database)
                .build();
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

    /** A field or a local class would hide a class of the same name. */
    private Stream<String> classNames() {
        return mirrors.mentioned().stream()
                .filter(TypeElement.class::isInstance)
                .map(type -> type.getSimpleName().toString());
    }

    private List<String> reservedNames() {
        return Stream.of(
                        mirrors.elements().getAllMembers(owner.element()).stream()
                                .map(member -> member.getSimpleName().toString()),
                        owner.methods()
                                .flatMap(method -> method.parameters().stream())
                                .map(Parameter::javaName),
                        model.expressionWords(),
                        classNames(),
                        Stream.of("UUID"))
                .flatMap(names -> names)
                .toList();
    }
}
