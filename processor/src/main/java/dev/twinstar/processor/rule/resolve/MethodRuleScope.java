package dev.twinstar.processor.rule.resolve;

import dev.twinstar.Scalar;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binder;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.MethodIndex;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.rule.parse.Aggregation;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.RuleParser;
import dev.twinstar.processor.rule.parse.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The parameters, methods and classes around one rule. */
public final class MethodRuleScope implements RuleScope {
    public final Binder binder;

    /** What each generator's name is bound to. */
    public final Map<String, Binding> sources = new LinkedHashMap<>();

    public final Set<Parameter> mentioned = new HashSet<>();

    private final Method method;
    private final MethodIndex methods;
    private final ClassNames classes;
    private final Mirrors mirrors;
    private final Site site;
    private final Map<String, TypeMirror> constants = new HashMap<>();

    public MethodRuleScope(Method method, MethodIndex methods, ClassNames classes, Mirrors mirrors, Site site) {
        this.method = method;
        this.methods = methods;
        this.classes = classes;
        this.mirrors = mirrors;
        this.site = site;
        this.binder = new Binder(method, methods, mirrors);
        ElementFilter.fieldsIn(mirrors.elements().getAllMembers(Mirrors.ownerOf(method.element())))
                .forEach(field -> constants.put(field.getSimpleName().toString(), field.asType()));
    }

    @Override
    public TypeMirror rowsOf(String source) {
        Binding binding = binder.parameter(source);
        if (binding == null && !methods.has(source)) {
            boolean aggregate = Stream.of(Aggregation.values())
                    .anyMatch(function -> function.word().equals(source));
            throw aggregate
                    ? RuleParser.syntax(source + " needs an expression before the arrow")
                    : new Mistake(Message.UNKNOWN_SOURCE, source, method.signature(), binder.suggestion(source));
        } else if (binding == null) {
            Method input = methods.find(source, site);
            if (input == null || binder.input(input, site) == null) {
                throw Mistake.reported();
            } else if (!input.type().getTypeVariables().isEmpty()) {
                throw new Mistake(Message.GENERIC_INPUT, source);
            }
            binding = new Binding.FromInput(input);
        }
        sources.put(source, binding);
        if (Datasets.isDataset(binding.type())
                != Datasets.isDataset(method.type().getReturnType())) {
            throw new Mistake(Message.MIXED_SOURCES, source, binding.type());
        } else if (Datasets.isDataset(binding.type())) {
            return Datasets.rowsOf(
                    binding instanceof Binding.FromInput input
                            ? input.method().element()
                            : ((Binding.FromParameter) binding).parameter().element(),
                    source);
        }
        return elementOf(source, mirrors.upperBound(binding.type()));
    }

    @Override
    public SourceCall call(
            String source, List<List<Syntax>> arguments, BiFunction<List<Syntax>, TypeMirror, Expression> flatten) {
        if (Datasets.isDataset(method.type().getReturnType())) {
            throw new Mistake(Message.ARGUMENTS_ON_SPARK, source);
        } else if (binder.parameter(source) != null) {
            throw new Mistake(Message.ARGUMENTS_FOR_PARAMETER, source);
        } else if (!methods.has(source)) {
            throw new Mistake(Message.UNKNOWN_SOURCE, source, method.signature(), binder.suggestion(source));
        }
        Method called = methods.find(source, site);
        if (called == null) {
            throw Mistake.reported();
        } else if (Datasets.isDataset(called.type().getReturnType())) {
            throw new Mistake(Message.MIXED_SOURCES, source, called.type().getReturnType());
        }
        sources.put(source, new Binding.FromInput(called));
        return new SourceCallReader(binder, mirrors, site)
                .read(called, arguments, flatten, type -> elementOf(source, type));
    }

    private TypeMirror elementOf(String source, TypeMirror type) {
        if (type instanceof ArrayType array) {
            return array.getComponentType();
        }
        return Stream.of(Iterable.class, BaseStream.class)
                .flatMap(container -> mirrors.argumentsAs(type, container).stream())
                .findFirst()
                .map(mirrors::withoutWildcard)
                .orElseThrow(() -> Mirrors.isRaw(type)
                        ? new Mistake(Message.RAW_TYPE, type)
                        : new Mistake(Message.NOT_A_SOURCE, source, type));
    }

    @Override
    public boolean isStream(String source) {
        return mirrors.isReadOnce(Objects.requireNonNull(sources.get(source)).type());
    }

    @Override
    public @Nullable List<Component> componentsOf(TypeMirror type) {
        TypeElement record = Mirrors.elementOf(type);
        if (record == null || !RowClassReader.isRowClass(type) || Annotated.has(record, Scalar.class)) {
            return null;
        } else if (Mirrors.isRaw(type)) {
            throw new Mistake(Message.RAW_TYPE, type);
        }
        List<Component> components = new ArrayList<>();
        for (RowClass.Property property : RowClassReader.read(type, mirrors).properties()) {
            TypeMirror declared = mirrors.typeIn((DeclaredType) type, property.element());
            TypeMirror content = mirrors.argumentOf(declared, Optional.class);
            components.add(new Component(
                    property.name(),
                    property.reader() == null ? "" : property.access(),
                    content == null ? declared : content,
                    content != null));
        }
        return components.isEmpty() && isPlainClass(type) ? null : components;
    }

    @Override
    public boolean isPlainClass(TypeMirror type) {
        return RowClassReader.isRowClass(type) && !RowClassReader.isRecord(type);
    }

    @Override
    public void requireConstruction(TypeMirror type) {
        if (!RowClassReader.read(type, mirrors).construction().require(site, mirrors)) {
            throw Mistake.reported();
        }
    }

    @Override
    public TypeMirror type(List<Syntax> written) {
        return mentioned(classes.type(Syntax.text(written)));
    }

    public TypeMirror mentioned(TypeMirror type) {
        if (!mirrors.mention(type, site)) {
            throw Mistake.reported();
        }
        return type;
    }

    @Override
    public @Nullable TypeElement classNamed(String name) {
        TypeElement type = classes.find(name);
        if (type != null) {
            mentioned(mirrors.types().erasure(type.asType()));
        }
        return type;
    }

    @Override
    public @Nullable TypeElement ownerOfStatic(String name) {
        return methods.ownerOfStatic(name);
    }

    @Override
    public @Nullable String parameter(String name) {
        if (!(binder.parameter(name) instanceof Binding.FromParameter from)) {
            return null;
        }
        mentioned.add(from.parameter());
        return from.parameter().javaName();
    }

    @Override
    public boolean isConstant(String name) {
        return constants.containsKey(name);
    }

    @Override
    public boolean isMethod(String name) {
        return methods.has(name) || ownerOfStatic(name) != null;
    }

    @Override
    public @Nullable TypeMirror typeOfValue(String javaName) {
        return method.parameters().stream()
                .filter(parameter -> parameter.javaName().equals(javaName))
                .map(Parameter::type)
                .findFirst()
                .orElse(constants.get(javaName));
    }
}
