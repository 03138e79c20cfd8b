package dev.twinstar.processor.rule.resolve;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.graph.Binder;
import dev.twinstar.processor.graph.Binding;
import dev.twinstar.processor.graph.Invocation;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.parse.RuleParser;
import dev.twinstar.processor.rule.parse.Syntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Binds the arguments of a generator to the parameters of its method. */
final class SourceCallReader {
    private final Binder binder;
    private final Mirrors mirrors;
    private final Site site;

    SourceCallReader(Binder binder, Mirrors mirrors, Site site) {
        this.binder = binder;
        this.mirrors = mirrors;
        this.site = site;
    }

    /** {@code flatten} makes an expression of an argument, given the type that is wanted. */
    SourceCall read(
            Method source,
            List<List<Syntax>> written,
            BiFunction<List<Syntax>, TypeMirror, Expression> flatten,
            UnaryOperator<TypeMirror> elementOf) {
        if (!source.type().getTypeVariables().isEmpty()) {
            throw new Mistake(Message.GENERIC_INPUT, source.name());
        } else if (written.size() > source.parameters().size()) {
            throw new Mistake(Message.TOO_MANY_SOURCE_ARGUMENTS, source.signature(), written.size());
        }
        List<SourceCall.Argument> arguments = new ArrayList<>();
        Map<Parameter, Binding> given = new HashMap<>();
        for (List<Syntax> items : written) {
            Parameter parameter = source.parameters().get(arguments.size());
            SourceCall.Argument argument = argument(flatten.apply(items, parameter.type()), parameter);
            arguments.add(argument);
            given.put(parameter, new Binding.FromRule(parameter.type(), argument.element() != null));
        }
        Invocation invocation = binder.bind(source, site, given);
        if (invocation == null) {
            throw Mistake.reported();
        }
        TypeMirror returned = mirrors.upperBound(source.type().getReturnType());
        TypeMirror content = mirrors.argumentOf(returned, Optional.class);
        boolean single = content == null && isOneRow(returned);
        TypeMirror row = single ? returned : content != null ? content : elementOf.apply(returned);
        return new SourceCall(invocation, arguments, row, single);
    }

    private boolean isOneRow(TypeMirror type) {
        return type.getKind().isPrimitive()
                || (type.getKind() == TypeKind.DECLARED
                        && Stream.<Class<?>>of(Iterable.class, BaseStream.class, Map.class, Optional.class)
                                .noneMatch(container -> mirrors.types()
                                        .isSubtype(mirrors.types().erasure(type), mirrors.typeOf(container))));
    }

    private SourceCall.Argument argument(Expression value, Parameter parameter) {
        Variable variable = value.alone();
        if (variable == null ? value.uses().findAny().isPresent() : variable.number()) {
            throw RuleParser.syntax("An argument is one variable, or has none. Write " + value
                    + " :> ?key as a predicate of its own, and pass ?key");
        }
        TypeMirror element = variable == null
                ? null
                : Stream.<Class<?>>of(List.class, Set.class, Collection.class, Iterable.class)
                        .map(container -> mirrors.argumentOf(parameter.type(), container))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
        return new SourceCall.Argument(value, parameter, element);
    }
}
