package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.MissingType;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.Value;
import dev.twinstar.processor.schema.lint.OmittedFragments;
import dev.twinstar.processor.schema.token.StatementText;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.expand.Usage;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Fragment;
import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;

/** Gathers what a statement that is finished at run time must be offered. */
final class DeferredReader {
    /** How far an {@code Sql}'s text can follow a path, and how many paths one method offers. */
    private static final int DEEPEST_PATH = 4;

    private static final int MOST_PATHS = 1000;

    private final ReaderContext tools;
    private final SqlText sql;
    private final MethodScope scope;
    private final PathResolver paths;
    private final SpliceReader splices;
    private final Map<List<Object>, Deferred.Offer> offers = new LinkedHashMap<>();
    private final Map<String, List<Source.Path>> conditions = new LinkedHashMap<>();

    /** The fragments that are left out when an optional value is absent. */
    private final Map<Source.Path, List<Span>> omittedWithout = new LinkedHashMap<>();

    DeferredReader(ReaderContext tools, SqlText sql, MethodScope scope, PathResolver paths, SpliceReader splices) {
        this.tools = tools;
        this.sql = sql;
        this.scope = scope;
        this.paths = paths;
        this.splices = splices;
    }

    Deferred read(Template template, String marker, StatementModel.Constant expanded) {
        List<Scope.Binding<Argument>> bindings = expanded.bindings();
        for (Scope.Binding<Argument> binding : bindings) {
            if (!scope.writtenColumns().contains(binding.value()) && binding.usage() != Usage.NULL_TEST) {
                offer(binding.usage() == Usage.LIST ? Deferred.Role.LIST : Deferred.Role.VALUE, binding.value());
            }
        }
        if (splices.hasSql()) {
            offerEverything();
        }
        bindings.stream()
                .filter(binding -> binding.usage() == Usage.NULL_TEST
                        && !offers.containsKey(key(Deferred.Role.LIST, binding.value())))
                .forEach(binding -> offer(Deferred.Role.VALUE, binding.value()));
        scope.writtenColumns().forEach(this::offerColumn);
        template.fragments().forEach(fragment -> readFragment(fragment, template));
        checkOmissions(template, marker);
        Map<String, List<Leaf>> records = new LinkedHashMap<>();
        paths.records().forEach(record -> records.put(record.name(), List.of()));
        records.putAll(scope.writtenRecords());
        boolean positional = splices.hasSql() || template.isPositional();
        boolean fixed = template.splices().isEmpty() && template.fragments().isEmpty() && !scope.namesChosenColumns();
        return new Deferred(
                tools.settings().dialect(),
                marker,
                sql.text(),
                positional ? paths.positional().stream().map(Parameter::name).toList() : List.of(),
                records,
                splices.sortable(),
                conditions,
                splices.splices(),
                List.copyOf(offers.values()),
                splices.hasSql() ? tools.values().any(List.of()) : null,
                fixed ? expanded : null,
                "");
    }

    private static List<Object> key(Deferred.Role role, Argument argument) {
        return List.of(role, argument.name());
    }

    /** The first offer of a name in a role stands, and is returned. */
    private Deferred.Offer offer(Deferred.Role role, Argument argument) {
        return offers.computeIfAbsent(key(role, argument), key -> new Deferred.Offer(role, argument));
    }

    private void offerColumn(Argument column) {
        Value change = scope.changes().get(column);
        if (change != null) {
            offer(change.nonNull() ? Deferred.Role.REPLACEMENT : Deferred.Role.CHANGE, column);
        } else if (!offer(Deferred.Role.VALUE, column).argument().equals(column)) {
            offer(Deferred.Role.COLUMN, column);
        }
    }

    private void readFragment(Fragment fragment, Template template) {
        boolean optional = false;
        for (Reference reference : fragment.references()) {
            PathResolver.Mention mention = paths.mentionOf(reference);
            List<Source.Path> deciding =
                    mention.paths().stream().filter(Source.Path::isOptional).toList();
            if (!deciding.isEmpty()) {
                conditions.put(mention.name(), deciding);
                deciding.forEach(path -> omittedWithout
                        .computeIfAbsent(path, key -> new ArrayList<>())
                        .add(fragment.span()));
                optional = true;
            }
        }
        if (!optional) {
            sql.report(Fault.Kind.NOTHING_OPTIONAL.at(fragment.span()));
        } else if (template.widensWrite(fragment)) {
            sql.refuse(fragment.span(), Message.OPTIONAL_WRITE_FILTER);
        }
    }

    /** Tries the statement without each optional value in turn, and then without all of them. */
    private void checkOmissions(Template template, String marker) {
        OmittedFragments statement = new OmittedFragments(
                new StatementText(sql.text(), tools.settings().dialect(), marker, List.of()));
        List<Span> all = template.fragments().stream().map(Fragment::span).toList();
        Stream.concat(omittedWithout.values().stream(), Stream.of(all))
                .flatMap(omitted -> statement.without(omitted).stream())
                .findFirst()
                .ifPresent(sql::report);
    }

    /** Trusted text may name any parameter or path. Those that could not be bound are left out, and are no mistake. */
    private void offerEverything() {
        Deque<PathResolver.Target> waiting = new ArrayDeque<>();
        paths.bindable().forEach(parameter -> waiting.add(paths.use(parameter)));
        Span nowhere = new Span(0, 0);
        for (int count = 0; count < MOST_PATHS && !waiting.isEmpty(); count++) {
            PathResolver.Target target = waiting.remove();
            TypeMirror type = tools.mirrors().withoutOptional(target.type());
            Deferred.Kind kind = SpliceReader.kind(type);
            if (target.path().isOptional()) {
                conditions.put(target.name(), List.of(target.path()));
            }
            // Spring Data's sort is offered only where the statement names it, since converting it may refuse it.
            if (kind == Deferred.Kind.SORT && !SpringData.isSort(type)) {
                splices.add(target.name(), target, nowhere);
            } else if (kind != Deferred.Kind.SQL) {
                sql.report().quietly(() -> offerEachForm(target, nowhere));
                if (target.path().steps().size() < DEEPEST_PATH) {
                    sql.report().quietly(() -> waiting.addAll(paths.parts(target)));
                }
            }
        }
    }

    private void offerEachForm(PathResolver.Target target, Span nowhere) {
        Scope.Binding<Argument> value = scope.bind(target, Usage.VALUE, false, nowhere);
        if (value != null) {
            offer(Deferred.Role.VALUE, value.value());
        }
        Scope.Binding<Argument> list = scope.bind(target, Usage.VALUE, true, nowhere);
        if (list != null && list.usage() == Usage.LIST) {
            offer(Deferred.Role.LIST, list.value());
        }
        if (!target.values().isRow(target.type(), target.element())) {
            return;
        }
        if (RowClassReader.isRecord(target.type())) {
            scope.record(target, nowhere);
        } else if (target.path().steps().size() > 1
                || paths.records().stream().anyMatch(row -> row.name().equals(target.name()))) {
            offerClass(target, nowhere);
        }
    }

    /** The class may be here for its getters alone, and have a private field whose type is not on the class path. */
    private void offerClass(PathResolver.Target target, Span nowhere) {
        try {
            scope.record(target, nowhere);
        } catch (MissingType notOffered) {
            // Text that uses the marker for it is refused at run time.
        }
    }
}
