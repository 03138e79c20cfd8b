package dev.twinstar.processor.statement;

import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClass;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.row.ValueResolver;
import dev.twinstar.runtime.RowType;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Follows {@code :person.address.city} from a method's parameters, and remembers which of them were used. */
final class PathResolver {
    private final ReaderContext tools;
    private final Mirrors mirrors;
    private final Method method;
    private final SqlText sql;
    private final Set<Parameter> used = new HashSet<>();
    private final Set<Parameter> bound = new HashSet<>();
    private final Set<Parameter> spliced = new HashSet<>();
    private final Set<Parameter> reserved = new HashSet<>();
    private final Set<Reference> splicedNames = new HashSet<>();
    private final Map<Reference, Mention> mentions = new HashMap<>();

    /** The name under which a reference is offered at run time, and the paths that it reads. */
    record Mention(String name, List<Source.Path> paths) {}

    /**
     * Where a path leads.
     *
     * @param element the parameter or member, for its annotations
     * @param values the resolver with the converters that apply there
     */
    record Target(String name, Source.Path path, TypeMirror type, Element element, ValueResolver values) {}

    PathResolver(ReaderContext tools, Method method, SqlText sql) {
        this.tools = tools;
        this.mirrors = tools.mirrors();
        this.method = method;
        this.sql = sql;
    }

    /** Sets aside the parameter that limits the rows. Only a path that begins with its name reads it. */
    void reserve(Parameter parameter) {
        use(parameter);
        reserved.add(parameter);
    }

    Set<Parameter> used() {
        return used;
    }

    Target use(Parameter parameter) {
        used.add(parameter);
        bound.add(parameter);
        return target(parameter);
    }

    void useInExpression(Parameter parameter, String java) {
        used.add(parameter);
        Reference expression = new Reference.Expression(java);
        Set<Source.Path> read = new LinkedHashSet<>(mentionOf(expression).paths());
        read.add(target(parameter).path());
        mentions.put(expression, new Mention(expression.name(), List.copyOf(read)));
    }

    Target usePosition(Reference.Position position) {
        return mentioned(position, use(positional().get(position.index())));
    }

    private Target target(Parameter parameter) {
        Source.PathSegment step =
                step(parameter.javaName(), parameter.type(), parameter.nullable(), parameter.nullable());
        return new Target(
                parameter.name(),
                new Source.Path(List.of(step)),
                parameter.type(),
                parameter.element(),
                tools.values());
    }

    private Target mentioned(Reference reference, Target target) {
        mentions.put(reference, new Mention(target.name(), List.of(target.path())));
        return target;
    }

    /** What a reference that has been resolved stands for. A splice keeps the name that it was written with. */
    Mention mentionOf(Reference reference) {
        Mention mention = mentions.getOrDefault(reference, new Mention(reference.name(), List.of()));
        return splicedNames.contains(reference) ? new Mention(reference.name(), mention.paths()) : mention;
    }

    /** Marks every reference that has been resolved so far as a splice. */
    void markResolvedAsSpliced() {
        splicedNames.addAll(mentions.keySet());
        method.parameters().stream()
                .filter(parameter -> splicedNames.contains(new Reference.Path(List.of(parameter.name()))))
                .forEach(spliced::add);
    }

    /** The parameters that could give a value or a splice. */
    List<Parameter> bindable() {
        return method.parameters().stream()
                .filter(parameter -> !Mirrors.is(parameter.type(), RowType.class) && !reserved.contains(parameter))
                .toList();
    }

    /** The parameters that {@code ?} stands for. */
    List<Parameter> positional() {
        return bindable().stream()
                .filter(parameter -> !spliced.contains(parameter) && !SpliceReader.isSort(parameter.type()))
                .toList();
    }

    void reportUnused(@Nullable Result result, List<Parameter> spare) {
        Parameter chosen = result instanceof Result.Rows rows && rows.row() instanceof Result.ChosenRow row
                ? row.parameter()
                : null;
        for (Parameter parameter : method.parameters()) {
            boolean text = Mirrors.is(mirrors.withoutOptional(parameter.type()), Sql.class);
            if (Mirrors.is(parameter.type(), RowType.class)) {
                if (result != null && !parameter.equals(chosen)) {
                    sql.report().add(parameter.element(), Message.UNUSED_ROW_TYPE, parameter.name());
                }
            } else if (PagedReader.isPaging(parameter.type())
                    && limitsNothing(parameter)
                    && !spare.contains(parameter)) {
                sql.report().add(parameter.element(), Message.UNUSED_PAGING, parameter.name());
            } else if (text ? !spliced.contains(parameter) : !used.contains(parameter) && !spare.contains(parameter)) {
                boolean splice = text || SpliceReader.isSort(parameter.type());
                String use = splice ? "${" + parameter.name() + "}" : ":" + parameter.name();
                sql.report().add(parameter.element(), Message.UNUSED_PARAMETER, parameter.name(), use);
            } else if (!bound.contains(parameter) && ValueResolver.isAnnotated(parameter.element())) {
                sql.report().add(parameter.element(), Message.CONVERTED_IN_EXPRESSION, parameter.name());
            }
        }
    }

    /** A statement that takes only the sort of a {@code Pageable} would give all rows where a page was asked for. */
    private boolean limitsNothing(Parameter paging) {
        Set<String> read = mentions.values().stream()
                .filter(mention -> mention.paths().stream()
                        .anyMatch(path -> path.steps().get(0).java().equals(paging.javaName())))
                .map(Mention::name)
                .collect(Collectors.toSet());
        return !used.contains(paging) || (!reserved.contains(paging) && read.equals(Set.of(paging.name() + ".sort")));
    }

    /** The components of a record, or the getters and fields of any other class of the user's. */
    List<Target> parts(Target from) {
        TypeMirror type = owner(from);
        if (!hasParts(type)) {
            return List.of();
        }
        boolean record = RowClassReader.isRecord(type);
        return members((DeclaredType) type).entrySet().stream()
                .filter(member -> !record
                        || properties(type).anyMatch(own -> own.element().equals(member.getValue())))
                .filter(member -> !member.getKey().matches("(get|is)\\p{Lu}.*") || record)
                .map(member -> member(from, member.getKey(), new Span(0, 0)))
                .filter(Objects::nonNull)
                .toList();
    }

    private TypeMirror owner(Target from) {
        return mirrors.upperBound(mirrors.withoutOptional(from.type()));
    }

    /** The parameters that are rows, and need not be named. A class is one only if no record is, so it makes none ambiguous. */
    List<Parameter> records() {
        List<Parameter> rows = method.parameters().stream()
                .filter(parameter -> !reserved.contains(parameter) && !SpringData.isSort(parameter.type()))
                .filter(parameter -> tools.values().isRow(parameter.type(), parameter.element()))
                .toList();
        List<Parameter> records =
                rows.stream().filter(row -> RowClassReader.isRecord(row.type())).toList();
        return records.isEmpty() ? rows : records;
    }

    @Nullable
    Target resolve(List<String> names, Span span) {
        Target target = root(names.get(0), span);
        for (int i = 1; target != null && i < names.size(); i++) {
            target = member(target, names.get(i), span);
        }
        return target == null ? null : mentioned(new Reference.Path(names), target);
    }

    private @Nullable Target root(String name, Span span) {
        for (Parameter parameter : method.parameters()) {
            if (parameter.name().equals(name)) {
                return use(parameter);
            }
        }
        List<Parameter> holders = records().stream()
                .filter(record -> componentNames(record).contains(name))
                .toList();
        if (holders.size() == 1) {
            return member(use(holders.get(0)), name, span);
        }
        if (holders.size() > 1) {
            return sql.refuse(
                    span,
                    Message.AMBIGUOUS_COMPONENT,
                    name,
                    holders.get(0).name(),
                    holders.get(1).name());
        }
        if (method.parameters().stream().anyMatch(parameter -> Parameter.isMadeUp(parameter.name()))) {
            return sql.refuse(span, Message.NAMES_NOT_KEPT, name, method.signature());
        }
        List<String> known = Stream.concat(
                        method.parameters().stream().map(Parameter::name),
                        records().stream().flatMap(record -> componentNames(record).stream()))
                .toList();
        String suggestion = meantElsewhere(name, Display.nearest(name, known).isEmpty())
                .map(meant -> " Did you mean :" + meant + "?")
                .orElseGet(() -> Display.suggestion(name, known, ":"));
        return sql.refuse(span, Message.UNKNOWN_PARAMETER, name, method.signature(), suggestion);
    }

    /**
     * What Jdbi or MyBatis would bind for a name that is no parameter's.
     *
     * @param anyName whether to consider a map, which could have any name as a key and so would hide a misspelling
     */
    private Optional<String> meantElsewhere(String name, boolean anyName) {
        List<Parameter> parameters = bindable();
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            if (isBeanWith(name, parameter)) {
                return Optional.of(parameter.name() + "." + name);
            }
            if (name.equals("param" + (i + 1))) {
                return Optional.of(parameter.name());
            }
        }
        for (Parameter parameter : parameters) {
            if (anyName && isMap(parameter.type())) {
                return Optional.of("{" + parameter.javaName() + ".get(\"" + name + "\")}");
            }
        }
        return parameters.size() == 1 && (name.equals("value") || name.equals("_parameter"))
                ? Optional.of(parameters.get(0).name())
                : Optional.empty();
    }

    private boolean isMap(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED
                && mirrors.types().isSubtype(mirrors.types().erasure(type), mirrors.typeOf(Map.class));
    }

    private boolean isBeanWith(String property, Parameter parameter) {
        TypeMirror type = owner(target(parameter));
        return hasParts(type) && members((DeclaredType) type).containsKey(property);
    }

    private static boolean hasParts(TypeMirror type) {
        TypeElement element = Mirrors.elementOf(type);
        return element != null
                && element.getKind() != ElementKind.ENUM
                && !element.getQualifiedName().toString().startsWith("java.");
    }

    private List<String> componentNames(Parameter record) {
        return properties(record.type()).map(RowClass.Property::name).toList();
    }

    private Stream<RowClass.Property> properties(TypeMirror type) {
        return RowClassReader.properties(type, mirrors).stream();
    }

    private @Nullable Target member(Target from, String name, Span span) {
        TypeMirror type = owner(from);
        Map<String, Element> members = type instanceof DeclaredType declared ? members(declared) : Map.of();
        Element member = members.get(name);
        if (member == null) {
            String suggestion = isMap(type)
                    ? " For a key, write :{" + from.name() + ".get(\"" + name + "\")}."
                    : Display.suggestion(name, members.keySet(), "");
            return sql.refuse(span, Message.UNKNOWN_PROPERTY, type, name, suggestion);
        }
        DeclaredType owner = (DeclaredType) type;
        TypeMirror memberType = mirrors.typeIn(owner, member);
        if (!mirrors.mention(memberType, sql.site())) {
            return null;
        }
        mirrors.mention(member);
        String java = member.getSimpleName() + (member.getKind() == ElementKind.FIELD ? "" : "()");
        return new Target(
                from.name() + "." + name,
                from.path().then(step(java, memberType, true, tools.nullness().ofMember(member))),
                memberType,
                annotated(owner, member),
                from.values().within(owner.asElement()));
    }

    /** A getter's value is converted as its property is, even if the annotation is on the field. */
    private Element annotated(DeclaredType owner, Element member) {
        return properties(owner)
                .filter(property -> property.carriers().contains(member) && !ValueResolver.isAnnotated(member))
                .map(RowClass.Property::converted)
                .filter(ValueResolver::isAnnotated)
                .findFirst()
                .orElse(member);
    }

    private static Source.PathSegment step(String java, TypeMirror type, boolean mayBeNull, boolean declaredNullable) {
        boolean optional = Mirrors.is(type, Optional.class);
        return new Source.PathSegment(
                java,
                optional,
                optional || mayBeNull,
                optional || (declaredNullable && !type.getKind().isPrimitive()));
    }

    /** What can follow a dot, by name. A component wins over a getter, that over a method, and that over a field. */
    private Map<String, Element> members(DeclaredType type) {
        TypeElement element = (TypeElement) type.asElement();
        List<Element> usable = mirrors.elements().getAllMembers(element).stream()
                .filter(member ->
                        mirrors.isVisible(member) && !member.getModifiers().contains(Modifier.STATIC))
                .map(Element.class::cast)
                .toList();
        List<ExecutableElement> accessors = ElementFilter.methodsIn(usable).stream()
                .filter(member -> member.getParameters().isEmpty()
                        && member.getReturnType().getKind() != TypeKind.VOID)
                .filter(member -> !mirrors.throwsChecked(member))
                .filter(member -> !Set.of("getClass", "hashCode", "toString")
                        .contains(member.getSimpleName().toString()))
                .toList();
        Map<String, Element> members = new TreeMap<>();
        ElementFilter.fieldsIn(usable)
                .forEach(field -> members.put(field.getSimpleName().toString(), field));
        accessors.forEach(accessor -> members.put(accessor.getSimpleName().toString(), accessor));
        accessors.forEach(accessor -> properties(accessor).forEach(name -> members.put(name, accessor)));
        for (RowClass.Property property : RowClassReader.properties(type, mirrors)) {
            Element reader = property.reader();
            if (reader != null && (RowClassReader.isRecord(type) || !members.containsKey(property.name()))) {
                members.put(property.name(), reader);
            }
        }
        return members;
    }

    /** {@code getCity} gives {@code city}; {@code getURL} gives {@code url} and {@code URL}. */
    private static List<String> properties(ExecutableElement accessor) {
        String name = accessor.getSimpleName().toString();
        if (!name.matches("(get|is)\\p{Lu}.*")) {
            return List.of();
        }
        String rest = name.replaceFirst("get|is", "");
        return rest.matches("\\p{Lu}{2}.*")
                ? List.of(rest, rest.toLowerCase(Locale.ROOT))
                : List.of(rest.substring(0, 1).toLowerCase(Locale.ROOT) + rest.substring(1));
    }
}
