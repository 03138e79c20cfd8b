package dev.twinstar.processor.narrow;

import java.util.List;

/**
 * The statements that callers and layers are made of. A first letter makes a variable of that type, and a dash makes none.
 * {@code <P>} is any variable of its type, and {@code <K>} a read.
 */
final class CallerSteps {
    static final List<String> ALL = """
            P <L>.get(0)
            P <L>.get(<L>.size() - 1)
            P <L>.iterator().next()
            P <O>.orElseThrow()
            P <O>.orElse(<P>)
            P <O>.orElseGet(() -> <P>)
            P <P>.<K>.equals(1) ? <P> : <P>
            P <P>.older(<P>) ? <P> : <P>.self()
            P Helpers.second(<P>, <P>)
            P Objects.requireNonNull(<P>)
            P (Person) (Object) <P>
            P <M>.values().iterator().next()
            P <M>.getOrDefault(2L, <P>)
            P <M>.entrySet().iterator().next().getValue()
            P Collections.max(<L>, <C>)
            P Collections.min(<L>)
            P <L>.stream().reduce(<P>, (a, b) -> a.older(b) ? a : b)
            P Helpers.with(<P>, x -> x)
            P <L>.stream().reduce(<P>, BinaryOperator.maxBy(<C>))
            L <L>.stream().filter(x -> x.age() > 25).toList()
            L <L>.stream().sorted(<C>).collect(Collectors.toList())
            L <L>.stream().sorted().toList()
            L <L>.stream().distinct().toList()
            L <L>.stream().peek(x -> out.add(<F>.apply(x))).limit(3).collect(Collectors.toCollection(LinkedList::new))
            L <L>.stream().flatMap(x -> Stream.of(x)).map(x -> x.self()).toList()
            L <L>.stream().collect(Collectors.collectingAndThen(Collectors.toList(), Collections::unmodifiableList))
            L Stream.concat(<L>.stream(), <O>.stream()).toList()
            L new ArrayList<>()
            L new ArrayList<>(<L>)
            L List.copyOf(<L>).subList(0, 1)
            L List.of(<P>, <P>)
            L Arrays.asList(<P>, <P>)
            L Helpers.twice(<P>)
            L <G>.values().iterator().next()
            L <O>.stream().toList()
            L people.list(2)
            O <L>.stream().findFirst()
            O <L>.stream().max(<C>)
            O <L>.stream().collect(Collectors.minBy(<C>))
            O Optional.of(<P>).filter(x -> !"".equals(x.<K>))
            O <O>.or(() -> Optional.of(<P>)).flatMap(Optional::of)
            O Optional.ofNullable(<M>.get(1L))
            M <L>.stream().collect(Collectors.toMap(<F>, x -> x))
            M <L>.stream().collect(Collectors.toMap(<F>, Function.identity(), (a, b) -> a.older(b) ? a : b, LinkedHashMap::new))
            M new LinkedHashMap<>()
            G <L>.stream().collect(Collectors.groupingBy(<F>))
            G <L>.stream().collect(Collectors.groupingBy(<F>, LinkedHashMap::new, Collectors.filtering(x -> x.id() > 1, Collectors.toList())))
            G <L>.stream().collect(Collectors.groupingBy(<F>, () -> <G>, Collectors.toList()))
            G new HashMap<>()
            T <P>.pets()
            T <L>.stream().flatMap(x -> x.pets().stream()).toList()
            C Comparator.comparing(x -> "" + x.<K>)
            C Comparator.comparingInt(Person::age).thenComparing(Person::name)
            C <C>.reversed()
            C Comparator.nullsFirst(<C>).thenComparing(<C>)
            C Comparator.comparing(x -> x)
            C (a, b) -> a.city().compareTo(b.city())
            C null
            F x -> x.<K>
            F x -> x.<K> + "/" + <P>.<K>
            F Helpers::name
            F (Helpers.Odd) x -> x.<K>
            F <F>.andThen(x -> x + "?")
            - out.add(<P>.<K>);
            - out.add(<P>.<K>);
            - out.add(<F>.apply(<P>));
            - out.add(<L>.size() + " " + <O>.isPresent());
            - for (Person x : <L>) { if (x.age() > 25) { out.add(x.<K>); } }
            - <L>.forEach(x -> out.add(x.<K>));
            - <O>.ifPresent(x -> out.add(x.<K>));
            - <M>.forEach((key, x) -> out.add(key + "=" + x.<K>));
            - <G>.forEach((key, group) -> group.forEach(x -> out.add(x.<K>)));
            - out.add(<L>.stream().map(<F>).toList());
            - out.add(<L>.stream().mapToInt(Person::age).sum());
            - out.add(<L>.stream().collect(Collectors.groupingBy(<F>, Collectors.averagingLong(Person::id))).values().stream().sorted().toList());
            - out.add(<T>.stream().map(Pet::name).toList());
            - for (Pet x : <T>) { out.add(x.legs()); }
            - out.add(<T>);
            - out.add(Helpers.deep(<P>, 2));
            - out.add(Helpers.open().of(<P>));
            - out.add(new Helpers.Card(<P>).age);
            - try { <L>.sort(<C>); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { <L>.removeIf(x -> x.name().equals("Bo")); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { Helpers.into(<L>, <P>); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { <L>.addAll(List.copyOf(<L>)); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - try { <L>.replaceAll(x -> x.id() > 1 ? x : <P>); Collections.swap(<L>, 0, 0); } catch (UnsupportedOperationException e) { out.add("fixed"); }
            - <M>.put(<P>.<K>, <P>);
            - <M>.merge(1L, <P>, (a, b) -> a.older(b) ? a : b);
            - <G>.computeIfAbsent(<P>.<K>, key -> new ArrayList<>()).add(<P>);
            - <G>.put("Oslo", <L>);
            - try { throw new Helpers.Failure(<P>); } catch (Helpers.Failure e) { out.add(e.person.<K>); }
            - { Person x = null; try { x = <P>; out.add(1 / (x.age() - x.age())); } catch (ArithmeticException e) { out.add(x.<K>); } }
            - { Person[] box = {<P>}; out.add(box[0].<K>); }
            - { Supplier<Person> later = () -> <P>; out.add(later.get().<K>); }
            - { Person last = null; for (int i = 1; i < 3; i++) { Person x = people.list(i).get(i - 1); out.add(last == null ? x.<K> : last.<K>); last = x; } }
            - { Supplier<Object> later = () -> <P>.<K>; Helpers.keep(new Object() { public String toString() { return "" + later.get(); } }); }
            - out.add(Helpers.hidden((Helpers.Viewer) x -> x.name(), <P>));
            - Predicate.not((Helpers.Eager) x -> <P>.note() == null);
            - Comparator.nullsFirst(Helpers.prying()).thenComparing((a, b) -> <P>.age());
            - Stream.of(1).collect(Collectors.collectingAndThen(Helpers.finishing(), x -> <P>));
            - { List<Object> a = new ArrayList<>(<L>), b = new ArrayList<>(); var first = new java.util.concurrent.atomic.AtomicBoolean(true); List.of(1, 2).parallelStream().collect(Collectors.toCollection(() -> first.getAndSet(false) ? a : b)); out.add(b.stream().anyMatch(x -> x instanceof Person y && y.note() == null)); }
            - { List<Object> a = new ArrayList<>(<L>), b = Helpers.merging(); var first = new java.util.concurrent.atomic.AtomicBoolean(true); List.of(1, 2).parallelStream().collect(Collectors.toCollection(() -> first.getAndSet(false) ? a : b)); }
            - Helpers.keep(<L>);
            - Helpers.field = <O>;
            - out.add(<L>.indexOf(<P>));
            - out.add("" + <M>);
            P new Helpers.Ranked(<P>, 1).person()
            P Map.entry(<P>, 1).getKey()
            P Map.entry(<P>.<K>, <P>).getValue()
            P env.suffix.map(s -> <P>).orElseThrow()
            P env.database.inTransaction(() -> <P>)
            P com.google.common.base.Preconditions.checkNotNull(<P>)
            P com.google.common.base.Preconditions.checkNotNull(<P>, "absent")
            P <L>.stream().reduce(<P>, (a, b) -> a.older(b) ? a : b, (a, b) -> b)
            P <L>.stream().map(x -> Map.entry(x, x.age())).max(Map.Entry.comparingByValue()).orElseThrow().getKey()
            P <L>.stream().map(x -> Map.entry(x, 1)).max(Map.Entry.comparingByKey()).orElseThrow().getKey()
            P Strangers.person()
            P Strangers.onThread(() -> <P>)
            L <L>.stream().map(x -> new Helpers.Ranked(x, x.id())).sorted(Comparator.comparingLong(Helpers.Ranked::rank)).map(Helpers.Ranked::person).toList()
            L <L>.stream().<Person>mapMulti((x, next) -> { if (x.age() > 25) { next.accept(x); } next.accept(<P>); }).toList()
            L <L>.stream().collect(ArrayList<Person>::new, ArrayList::add, ArrayList::addAll)
            L <L>.stream().collect(com.google.common.collect.ImmutableList.toImmutableList())
            L com.google.common.collect.ImmutableList.copyOf(<L>)
            L env.ids.stream().map(n -> <P>).toList()
            L env.ids.stream().flatMap(n -> people.list(n).stream()).toList()
            L IntStream.range(0, 2).mapToObj(n -> <P>).toList()
            L LongStream.rangeClosed(1, 2).filter(n -> n <= <P>.id()).boxed().map(n -> <P>).toList()
            L Stream.of(1, 2).map(n -> <P>).toList()
            L Stream.concat(<L>.stream(), Stream.of(Strangers.person())).toList()
            L Strangers.nosy(<L>)
            L env.shared
            O env.suffix.flatMap(s -> <O>)
            O env.suffix.map(s -> <P>)
            M <L>.stream().collect(Collectors.toMap(Person::id, x -> x))
            M <L>.stream().collect(Collectors.toMap(x -> x.<K>, Function.identity()))
            M new TreeMap<>(<L>.stream().collect(Collectors.toUnmodifiableMap(Person::id, x -> x)))
            M <L>.stream().collect(com.google.common.collect.ImmutableMap.toImmutableMap(<F>, x -> x))
            M <L>.stream().collect(com.google.common.collect.ImmutableMap.toImmutableMap(<F>, x -> x, (a, b) -> a.older(b) ? a : b))
            C Orders.BY_AGE
            C Orders.OLDEST
            C Helpers.BY_CITY
            F Orders.CITY
            F env.mapper::map
            F x -> mapper.map(x)
            - out.add(env.mapper.map(<P>));
            - out.add(mapper.map(<P>));
            - <L>.forEach(x -> out.add(env.mapper.map(x)));
            - out.add(Orders.MAPPER.map(<P>));
            - out.add(Orders.WRONG.map(<P>));
            - out.add(new NoteMapper().map(<P>));
            - env.loose = Strangers.wrong(); out.add(env.loose.map(<P>));
            - { Mapper m = mapper; if (env.depth == 0) { m = Strangers.wrong(); } out.add(m.map(<P>)); }
            - out.add(<L>.stream().reduce("", (text, x) -> text + x.<K>, String::concat));
            - out.add(<L>.stream().collect(StringBuilder::new, (text, x) -> text.append(x.<K>), StringBuilder::append));
            - env.ids.forEach(n -> out.add(n + "" + <P>.<K>));
            - IntStream.range(0, 2).forEach(n -> out.add(<P>.<K>));
            - out.add(<L>.stream().mapToDouble(Person::age).map(n -> n + <P>.id()).anyMatch(n -> n > 32));
            - env.database.useTransaction(() -> out.add(<P>.<K>));
            - <P>.note(); <P>.city();
            - { String unused = <P>.note(), used = <P>.city(); out.add(used); }
            - { Helpers.Box box = new Helpers.Box(); box.person = <P>; out.add(box.person.<K>); }
            - { Helpers.Box box = new Helpers.Box(); Helpers.keep(box); box.person = <P>; }
            - out.add(new Helpers.Ranked(<P>, 2));
            - out.add(Map.entry(1, <P>));
            - env.shared.add(<P>);
            - <L>.forEach(x -> out.add(x.pets().stream().map(t -> <P>).toList().size()));
            - { long big = <P>.id(); double part = big / 2.0; out.add(switch ((int) big) { case 1 -> part; default -> <P>.<K>; }); }
            A new dev.twinstar.runtime.Page<>(<L>, 9, 0, 4)
            A <A>.map(x -> x.older(<P>) ? x : <P>)
            A Strangers.hidden(new dev.twinstar.runtime.Page<>(Strangers.nosy(env.ids), 2, 0, 2)).map(n -> <P>)
            D Strangers.hidden(Strangers.keepingPage(env.ids)).map(n -> <P>)
            E new dev.twinstar.runtime.Slice<>(<L>, true, 0, 4)
            E new dev.twinstar.runtime.Slice<>(<A>.items(), <A>.hasNext(), <A>.page(), <A>.size())
            W new dev.twinstar.runtime.Window<>(<L>, Optional.of("" + <P>.<K>))
            D new org.springframework.data.domain.PageImpl<>(<L>, org.springframework.data.domain.PageRequest.of(0, 4), 9)
            D org.springframework.data.support.PageableExecutionUtils.getPage(<L>, org.springframework.data.domain.PageRequest.of(0, 2), () -> <P>.age())
            D <D>.map(x -> x.self())
            D Strangers.keepingPage(<L>)
            I new org.springframework.data.domain.SliceImpl<>(<L>)
            I <D>
            L <A>.items()
            L <E>.map(x -> x.self()).items()
            L <W>.items()
            L <D>.getContent()
            L <D>.toList()
            L <I>.stream().toList()
            L <D>.get().toList()
            L <D>.filter(x -> x.age() > 25).toList()
            L com.google.common.collect.ImmutableList.copyOf(<D>)
            - out.add(<A>.map(<F>));
            - out.add(<E>.map(<F>));
            - out.add(<W>.map(<F>));
            - out.add(<I>.map(<F>).getContent());
            - out.add(<A>.total() + " " + <A>.totalPages());
            - out.add(<W>.next());
            - out.add(<D>.getTotalElements() + " " + <D>.getNumberOfElements() + <D>.getPageable());
            - out.add(<A>);
            - out.add(<W>.toString());
            - out.add(<E>.equals(<E>.map(x -> <P>)));
            - out.add(<D>.equals(<D>.map(x -> <P>)));
            - for (Person x : <I>) { out.add(x.<K>); }
            - <D>.forEach(x -> out.add(x.<K>));
            - { List<Person> later = new ArrayList<>(); var page = new dev.twinstar.runtime.Page<>(later, 1, 0, 1); later.add(<P>); page.items().forEach(x -> out.add(x.<K>)); }
            - { var page = new dev.twinstar.runtime.Page<>(env.shared, 1, 0, 1); try { page.items().add(<P>); } catch (UnsupportedOperationException e) { out.add("fixed"); } }
            - if (<P>.age() == 50) { throw new IllegalStateException("fifty"); }
            """.lines().toList();

    private CallerSteps() {}
}
