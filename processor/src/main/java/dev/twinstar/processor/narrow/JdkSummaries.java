package dev.twinstar.processor.narrow;

import static dev.twinstar.processor.narrow.AbstractValue.Kind.COLLECTION;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.ENTRY;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.ITERATOR;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.MAP;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.OPTIONAL;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.STREAM;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * All that the analysis knows of the JDK. A method is listed only if it does nothing with an element but what its summary
 * says: so not {@code contains}, nor any {@code Set}. A map's keys always escape.
 */
final class JdkSummaries {
    private static final String FUNCTION = "FUNCTION";

    /** Stands for the class of what {@code Map.entry} makes. */
    private static final String PAIR = "java/util/KeyValueHolder";

    static final String GUAVA = "com/google/common/";

    private static final String COMPARE = "compare(Ljava/lang/Object;Ljava/lang/Object;)I";
    private static final String APPLY = "apply(Ljava/lang/Object;)Ljava/lang/Object;";
    private static final String COMBINE = "apply(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
    private static final String ACCEPT = "accept(Ljava/lang/Object;)V";
    private static final AbstractValue.Body PUSH = push -> push.only(push.add(push.argument(1)));
    private static final String TEST = "test(Ljava/lang/Object;)Z";

    /** Not {@code ConcurrentHashMap}, whose key set leads back to its values. */
    private static final Map<String, AbstractValue.Kind> CONTAINERS = Map.of(
            "java/util/ArrayList", COLLECTION,
            "java/util/LinkedList", COLLECTION,
            "java/util/ArrayDeque", COLLECTION,
            "java/util/HashMap", MAP,
            "java/util/LinkedHashMap", MAP,
            "java/util/TreeMap", MAP);

    private final Map<String, AbstractValue.Body> table = new HashMap<>();
    private boolean hasCollectors;

    JdkSummaries() {
        objects();
        collections();
        maps();
        optionals();
        streams();
        primitiveStreams();
        functions();
        PageSummaries.addTo(this);
    }

    private void objects() {
        on("Objects", "requireNonNull(Object) requireNonNull(Object,String)", call -> call.argument(0));
        on(
                "Objects",
                "requireNonNullElse(Object,Object)",
                call -> call.argument(0).or(call.argument(1)));
        on("Objects", "isNull(Object) nonNull(Object)", JdkCall::only);
        on("OBJECT", "getClass()", JdkCall::only);
        on("Object", "<init>()", JdkCall::only);
        on("Record", "<init>()", JdkCall::only);
    }

    private void collections() {
        on(COLLECTION, "<init>() <init>(int) size() isEmpty() clear()", JdkCall::only);
        on(
                COLLECTION,
                "get(int) getFirst() getLast() remove(int) removeFirst() removeLast() peek() poll() pop()",
                JdkCall::elements);
        on(
                COLLECTION,
                "add(Object) addFirst(Object) addLast(Object) offer(Object) push(Object)",
                call -> call.only(call.add(call.argument(1))));
        on(COLLECTION, "add(int,Object) set(int,Object)", call -> call.add(call.argument(2)));
        on(
                COLLECTION,
                "<init>(Collection) addAll(Collection)",
                call -> call.only(call.add(call.elementsOf(call.argument(1)))));
        on(COLLECTION, "subList(int,int) reversed()", call -> call.view(COLLECTION));
        on(COLLECTION, "iterator() listIterator()", call -> call.view(ITERATOR));
        on(COLLECTION, "stream() parallelStream()", call -> call.view(STREAM));
        on(COLLECTION, "forEach(Consumer) removeIf(Predicate)", JdkSummaries::visit);
        on(COLLECTION, "replaceAll(UnaryOperator)", call -> call.only(call.add(call.apply(1, call.elements()))));
        on(COLLECTION, "sort(Comparator)", call -> call.only(compared(call)));
        on(ITERATOR, "hasNext() hasPrevious() remove()", JdkCall::only);
        on(ITERATOR, "next() previous()", JdkCall::elements);
        on(ITERATOR, "forEachRemaining(Consumer)", JdkSummaries::visit);
        on(
                "List",
                IntStream.rangeClosed(0, 10)
                        .mapToObj(count -> "of(" + String.join(",", Collections.nCopies(count, "Object")) + ")")
                        .collect(Collectors.joining(" ")),
                call -> call.make(COLLECTION, allArguments(call)));
        on("List", "of(Object[])", call -> call.make(COLLECTION, ValueSet.FOREIGN));
        on(
                "Arrays",
                "asList(Object[])",
                call -> call.calls().heap.shared(COLLECTION, call.context().slot()));
        on("List", "copyOf(Collection)", call -> call.make(COLLECTION, call.elements()));
        on("Collections", "emptyList() singletonList(Object)", call -> call.make(COLLECTION, allArguments(call)));
        on("Collections", "unmodifiableList(List) unmodifiableCollection(Collection)", call -> call.view(COLLECTION));
        on("Collections", "reverse(List) shuffle(List) swap(List,int,int)", call -> call.only(call.elements()));
        on("Collections", "min(Collection,Comparator) max(Collection,Comparator)", JdkSummaries::compared);
        on(
                "Collections",
                "sort(List,Comparator)",
                call -> call.calls()
                        .invoke(
                                call.context(),
                                new Calls.Callee(
                                        Opcodes.INVOKEINTERFACE, "java/util/List", "sort", "(Ljava/util/Comparator;)V"),
                                call.arguments()));
    }

    private void maps() {
        on(MAP, "<init>() <init>(int) size() isEmpty() clear()", JdkCall::only);
        on(MAP, "containsKey(Object)", call -> call.escape(call.argument(1)));
        on(MAP, "get(Object) remove(Object)", keyed(JdkCall::elements));
        on(MAP, "getOrDefault(Object,Object)", keyed(call -> call.elements().or(call.argument(2))));
        on(MAP, "put(Object,Object) putIfAbsent(Object,Object)", keyed(call -> call.add(call.argument(2))));
        on(MAP, "computeIfAbsent(Object,Function)", keyed(call -> call.add(call.apply(2, ValueSet.FOREIGN))));
        on(MAP, "merge(Object,Object,BiFunction)", keyed(call -> call.add(call.fold(3, call.add(call.argument(2))))));
        on(MAP, "forEach(BiConsumer)", call -> call.only(call.apply(1, ValueSet.FOREIGN, call.elements())));
        on(MAP, "values()", call -> call.view(COLLECTION));
        on(MAP, "entrySet()", call -> call.make(COLLECTION, call.view(ENTRY)));
        on(MAP, "keySet()", JdkCall::only);
        on(ENTRY, "getKey()", JdkCall::only);
        on(ENTRY, "getValue()", JdkCall::elements);
        on("Map", "entry(Object,Object)", call -> {
            ValueSet pair =
                    ValueSet.of(new AbstractValue.Instance(PAIR, call.context().fields()));
            call.calls().heap.store(field(call, pair, "key"), call.argument(0));
            call.calls().heap.store(field(call, pair, "value"), call.argument(1));
            return pair;
        });
        for (String part : List.of("Key", "Value")) {
            Calls.Callee getter = new Calls.Callee(
                    Opcodes.INVOKEINTERFACE, "java/util/Map$Entry", "get" + part, "()Ljava/lang/Object;");
            on(PAIR, getter.name() + "()", call -> field(call, call.argument(0), part.toLowerCase(Locale.ROOT)).values);
            on(
                    "Map$Entry",
                    "comparingBy" + part + "()",
                    closing(
                            COMPARE,
                            pair -> pair.escape(pair.calls().invoke(pair.context(), getter, List.of(both(pair))))));
        }
    }

    private static HeapSlot field(JdkCall call, ValueSet pair, String name) {
        return call.calls()
                .heap
                .field((AbstractValue.Instance) pair.all().iterator().next(), name);
    }

    private void optionals() {
        on("Optional", "empty() of(Object) ofNullable(Object)", call -> call.make(OPTIONAL, allArguments(call)));
        on(OPTIONAL, "isPresent() isEmpty()", JdkCall::only);
        on(OPTIONAL, "get() orElseThrow()", JdkCall::elements);
        on(OPTIONAL, "orElse(Object)", call -> call.elements().or(call.argument(1)));
        on(OPTIONAL, "orElseGet(Supplier)", call -> call.elements().or(call.apply(1)));
        on(OPTIONAL, "orElseThrow(Supplier)", call -> after(call.apply(1), call.elements()));
        on(OPTIONAL, "or(Supplier)", call -> call.argument(0).or(call.apply(1)));
        on(OPTIONAL, "ifPresent(Consumer)", JdkSummaries::visit);
        on(OPTIONAL, "ifPresentOrElse(Consumer,Runnable)", call -> call.only(visit(call), call.apply(2)));
        on(OPTIONAL, "filter(Predicate)", call -> after(visit(call), call.argument(0)));
        on(OPTIONAL, "map(Function)", call -> call.make(OPTIONAL, call.apply(1, call.elements())));
        on(OPTIONAL, "flatMap(Function)", call -> call.make(OPTIONAL, call.elementsOf(call.apply(1, call.elements()))));
        on(OPTIONAL, "stream()", call -> call.view(STREAM));
    }

    private void streams() {
        on("Stream", "empty() of(Object) ofNullable(Object)", call -> call.make(STREAM, allArguments(call)));
        on("Stream", "concat(Stream,Stream)", call -> call.make(STREAM, call.elementsOf(allArguments(call))));
        on("Stream", "of(Object[])", call -> call.make(STREAM, ValueSet.FOREIGN));
        on("Arrays", "stream(Object[]) stream(int[]) stream(long[])", call -> call.make(STREAM, ValueSet.FOREIGN));
        on(STREAM, "count() close()", JdkCall::only);
        on(STREAM, "distinct() sorted()", call -> after(call.escape(call.elements()), call.argument(0)));
        on(STREAM, "limit(long) skip(long) sequential() parallel() unordered()", call -> call.argument(0));
        on(
                STREAM,
                "filter(Predicate) takeWhile(Predicate) dropWhile(Predicate) peek(Consumer)",
                call -> after(visit(call), call.argument(0)));
        on(STREAM, "sorted(Comparator)", call -> after(compared(call), call.argument(0)));
        on(STREAM, "map(Function)", call -> call.make(STREAM, call.apply(1, call.elements())));
        on(STREAM, "flatMap(Function)", call -> call.make(STREAM, call.elementsOf(call.apply(1, call.elements()))));
        on(
                STREAM,
                "mapToInt(ToIntFunction) mapToLong(ToLongFunction) mapToDouble(ToDoubleFunction)",
                call -> call.make(STREAM, visit(call)));
        on(STREAM, "mapMulti(BiConsumer)", call -> {
            ValueSet out = call.make(STREAM, ValueSet.NONE);
            ValueSet downstream = call.calls().close(call.context().at("downstream"), ACCEPT, true, PUSH, List.of(out));
            return after(call.apply(1, call.elements(), downstream), out);
        });
        on(
                STREAM,
                "forEach(Consumer) forEachOrdered(Consumer) anyMatch(Predicate) allMatch(Predicate) noneMatch(Predicate)",
                JdkSummaries::visit);
        on(STREAM, "findFirst() findAny()", call -> call.view(OPTIONAL));
        on(STREAM, "min(Comparator) max(Comparator)", call -> call.make(OPTIONAL, compared(call)));
        on(STREAM, "iterator()", call -> call.view(ITERATOR));
        on(STREAM, "toList()", call -> call.make(COLLECTION, call.elements()));
        on(STREAM, "reduce(BinaryOperator)", call -> call.make(OPTIONAL, call.fold(1, call.elements())));
        on(
                STREAM,
                "reduce(Object,BinaryOperator)",
                call -> call.fold(2, call.elements().or(call.argument(1))));
        on(STREAM, "reduce(Object,BiFunction,BinaryOperator)", call -> {
            ValueSet partial = call.fold(3, call.argument(1));
            return call.fold(3, call.apply(2, partial, call.elements()));
        });
        on(STREAM, "collect(Collector)", call -> call.apply(1, call.elements()));
        on(STREAM, "collect(Supplier,BiConsumer,BiConsumer)", call -> {
            ValueSet made = call.apply(1);
            return after(call.only(call.apply(2, made, call.elements()), call.apply(3, made, made)), made);
        });
    }

    /** These hold no rows, but run functions that may have captured some. */
    private void primitiveStreams() {
        on("IntStream", "range(int,int) rangeClosed(int,int) of(int[])", call -> call.make(STREAM, ValueSet.FOREIGN));
        on(
                "LongStream",
                "range(long,long) rangeClosed(long,long) of(long[])",
                call -> call.make(STREAM, ValueSet.FOREIGN));
        on(STREAM, "boxed() asLongStream()", call -> call.argument(0));
        for (String type : List.of("Int", "Long", "Double")) {
            on(
                    STREAM,
                    "filter(#Predicate) map(#UnaryOperator) peek(#Consumer)".replace("#", type),
                    call -> after(visit(call), call.argument(0)));
            on(
                    STREAM,
                    "forEach(#Consumer) forEachOrdered(#Consumer) anyMatch(#Predicate) allMatch(#Predicate) noneMatch(#Predicate)"
                            .replace("#", type),
                    JdkSummaries::visit);
            on(
                    STREAM,
                    "mapToObj(#Function)".replace("#", type),
                    call -> call.make(STREAM, call.apply(1, call.elements())));
        }
    }

    /** In a closure's body, the arguments of the call that made it come before its own. */
    private void functions() {
        on("Function", "identity()", closing(APPLY, function -> function.argument(0)));
        on(
                "BinaryOperator",
                "minBy(Comparator) maxBy(Comparator)",
                closing(COMBINE, pair -> after(compare(pair, 0, both(pair)), both(pair))));
        on("Predicate", "not(Predicate)", delegating(closing(TEST, test -> test.apply(0, test.argument(1)))));
        on(FUNCTION, "negate()", closing(TEST, test -> test.apply(0, test.argument(1))));
        on(
                FUNCTION,
                "and(Predicate) or(Predicate)",
                closing(TEST, test -> test.only(test.apply(0, test.argument(2)), test.apply(1, test.argument(2)))));

        on(
                "Comparator",
                "comparing(Function) " + ofPrimitives("comparing"),
                closing(COMPARE, pair -> pair.escape(pair.apply(0, both(pair)))));
        on(
                "Comparator",
                "comparing(Function,Comparator)",
                closing(COMPARE, pair -> compare(pair, 1, pair.apply(0, both(pair)))));
        on(
                "Comparator",
                "nullsFirst(Comparator) nullsLast(Comparator)",
                delegating(closing(COMPARE, pair -> compare(pair, 0, both(pair)))));
        on(FUNCTION, "reversed()", closing(COMPARE, pair -> compare(pair, 0, both(pair))));
        on(
                FUNCTION,
                "thenComparing(Comparator)",
                closing(COMPARE, pair -> pair.only(compare(pair, 0, both(pair)), compare(pair, 1, both(pair)))));
        on(
                FUNCTION,
                "thenComparing(Function) " + ofPrimitives("thenComparing"),
                closing(
                        COMPARE,
                        pair -> pair.only(compare(pair, 0, both(pair)), pair.escape(pair.apply(1, both(pair))))));
        on(
                FUNCTION,
                "thenComparing(Function,Comparator)",
                closing(
                        COMPARE,
                        pair -> pair.only(compare(pair, 0, both(pair)), compare(pair, 2, pair.apply(1, both(pair))))));
    }

    /**
     * For a JDK method that calls a default method of its argument, as {@code not} calls {@code negate}. The summary holds
     * only if the argument cannot have overridden that method.
     */
    private static AbstractValue.Body delegating(AbstractValue.Body summary) {
        return call -> call.argument(0).all().stream()
                        .allMatch(each -> each instanceof AbstractValue.Closure closure && closure.standard())
                ? summary.run(call)
                : call.escape(call.argument(0));
    }

    static AbstractValue.Body closing(String method, AbstractValue.Body body) {
        return call -> call.closure(method, body);
    }

    private static AbstractValue.Body keyed(AbstractValue.Body body) {
        return call -> after(call.escape(call.argument(1)), body.run(call));
    }

    static String ofPrimitives(String name) {
        return name + "Int(ToIntFunction) " + name + "Long(ToLongFunction) " + name + "Double(ToDoubleFunction)";
    }

    private static ValueSet visit(JdkCall call) {
        return call.only(call.apply(1, call.elements()));
    }

    private static ValueSet compared(JdkCall call) {
        return after(compare(call, 1, call.elements()), call.elements());
    }

    static ValueSet compare(JdkCall call, int comparator, ValueSet values) {
        return call.only(call.apply(comparator, values, values));
    }

    /** The two values that a comparator is given. */
    private static ValueSet both(JdkCall pair) {
        int count = pair.arguments().size();
        return pair.argument(count - 2).or(pair.argument(count - 1));
    }

    private static ValueSet allArguments(JdkCall call) {
        return call.arguments().stream().reduce(ValueSet.NONE, ValueSet::or);
    }

    @SuppressWarnings("unused") // computing the first is what counts
    static ValueSet after(ValueSet effect, ValueSet result) {
        return result;
    }

    /** {@code owner} is a kind of receiver, or the simple name of a class with static methods. */
    void on(Object owner, String methods, AbstractValue.Body summary) {
        Arrays.stream(methods.split(" ")).forEach(method -> table.put(owner + "." + method, summary));
    }

    static AbstractValue.@Nullable Kind kindMadeBy(String type) {
        return PageSummaries.CLASSES.contains(type) ? AbstractValue.Kind.PAGE : CONTAINERS.get(type);
    }

    AbstractValue.@Nullable Body ofStatic(Calls.Callee callee) {
        // Each summary is a lambda, which takes a new JVM a millisecond to link, and many programs use no collector.
        if (!hasCollectors
                && (callee.owner().endsWith("/Collectors") || callee.owner().startsWith(GUAVA))) {
            hasCollectors = true;
            CollectorSummaries.addTo(this);
        }
        return callee.owner().startsWith("java/util/")
                ? find(simple(callee.owner(), '/'), callee)
                : callee.owner().startsWith(GUAVA) ? find(callee.owner(), callee) : null;
    }

    AbstractValue.@Nullable Body ofKind(AbstractValue.Kind kind, Calls.Callee callee) {
        return find(kind, callee);
    }

    AbstractValue.@Nullable Body ofInstance(AbstractValue receiver, Calls.Callee callee) {
        if (receiver instanceof AbstractValue.Closure closure) {
            return closure.standard() ? find(FUNCTION, callee) : null;
        }
        if (receiver instanceof AbstractValue.Instance instance
                && instance.type().equals(PAIR)) {
            return find(PAIR, callee);
        } else if (receiver instanceof AbstractValue.Holder holder) {
            return find(holder.kind(), callee);
        }
        return find(
                callee.name().equals("<init>") && callee.owner().startsWith("java/lang/")
                        ? simple(callee.owner(), '/')
                        : "OBJECT",
                callee);
    }

    private AbstractValue.@Nullable Body find(Object owner, Calls.Callee callee) {
        return table.get(Arrays.stream(Type.getArgumentTypes(callee.descriptor()))
                .map(type -> simple(type.getClassName(), '.'))
                .collect(Collectors.joining(",", owner + "." + callee.name() + "(", ")")));
    }

    private static String simple(String name, char separator) {
        return name.substring(name.lastIndexOf(separator) + 1);
    }
}
