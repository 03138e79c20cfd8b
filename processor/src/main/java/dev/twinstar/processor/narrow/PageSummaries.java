package dev.twinstar.processor.narrow;

import static dev.twinstar.processor.narrow.AbstractValue.Kind.COLLECTION;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.ITERATOR;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.PAGE;
import static dev.twinstar.processor.narrow.AbstractValue.Kind.STREAM;

import java.util.List;
import java.util.Set;

/**
 * What the analysis knows of pages, slices and windows, both Twinstar's and Spring Data's. The names of their methods do
 * not clash, so they are one kind of holder. Any method that is not listed, such as {@code equals}, reads whole rows.
 */
final class PageSummaries {
    private static final String OWN = "dev/twinstar/runtime/";
    private static final String SPRING = "org/springframework/data/domain/";

    /** The types that a query or a layer may return. */
    static final Set<String> RETURNED =
            Set.of(OWN + "Page", OWN + "Slice", OWN + "Window", SPRING + "Page", SPRING + "Slice");

    /** The classes of their objects. */
    static final Set<String> CLASSES =
            Set.of(OWN + "Page", OWN + "Slice", OWN + "Window", SPRING + "PageImpl", SPRING + "SliceImpl");

    private PageSummaries() {}

    /** Whether it is one of Twinstar's records, which no user's code can stand in for. */
    static boolean isOwn(String type) {
        return type.startsWith(OWN) && CLASSES.contains(type);
    }

    static void addTo(JdkSummaries table) {
        table.on(
                PAGE,
                "<init>(List,long,int,int) <init>(List,boolean,int,int) <init>(List,Optional)",
                call -> construct(call, asItems(call, call.argument(1))));
        table.on(PAGE, "total() totalPages() page() size() hasNext() next()", JdkCall::only);
        table.on(PAGE, "items() getContent()", JdkCall::items);
        table.on(PAGE, "map(Function)", call -> call.make(PAGE, call.make(COLLECTION, call.apply(1, call.elements()))));

        // Spring Data's constructors copy the list.
        table.on(
                PAGE,
                "<init>(List) <init>(List,Pageable,long) <init>(List,Pageable,boolean)",
                call -> construct(call, call.make(COLLECTION, call.elementsOf(call.argument(1)))));
        table.on(
                PAGE,
                "getTotalElements() getTotalPages() getNumber() getSize() getNumberOfElements() hasContent() isEmpty()"
                        + " isFirst() isLast() hasPrevious() getSort() getPageable() nextPageable() previousPageable()"
                        + " nextOrLastPageable() previousOrFirstPageable()",
                JdkCall::only);
        table.on(PAGE, "iterator()", call -> call.make(ITERATOR, call.elements()));
        table.on(PAGE, "stream() get()", call -> call.make(STREAM, call.elements()));
        table.on(PAGE, "toList()", call -> call.make(COLLECTION, call.elements()));
        table.on(PAGE, "forEach(Consumer)", call -> call.only(call.apply(1, call.elements())));
    }

    /** A list that is not the JDK's may do anything with the rows that it has or is given. */
    private static ValueSet asItems(JdkCall call, ValueSet list) {
        return list.flatMap(each -> each instanceof AbstractValue.Holder holder && holder.kind() == COLLECTION
                ? ValueSet.of(each)
                : each == AbstractValue.Plain.NULL ? ValueSet.NONE : call.escape(ValueSet.of(each)));
    }

    /** The accessors give the other arguments back as foreign objects, so those escape. */
    private static ValueSet construct(JdkCall call, ValueSet items) {
        List<ValueSet> arguments = call.arguments();
        arguments.subList(2, arguments.size()).forEach(call::escape);
        return call.only(call.add(items));
    }
}
