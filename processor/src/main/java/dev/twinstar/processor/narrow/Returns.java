package dev.twinstar.processor.narrow;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Judges what a method returns. Its caller takes the result for a query's own: a row, or a container of the JDK's or a page that holds
 * only rows and that nobody else has. Rows that are returned in any other way escape.
 */
final class Returns {
    static final String FROM_LAMBDA = "it is returned from a lambda";

    private final MethodNode method;
    private final Heap heap;
    private final AbstractValue.@Nullable Kind kind;
    private final AbstractValue row;
    private final boolean namesRow;
    private boolean hasRows;

    /** {@code rows} is the query's result. */
    Returns(MethodNode method, @Nullable String rowType, ValueSet rows, Heap heap) {
        this.method = method;
        this.heap = heap;
        Type erased = Type.getReturnType(method.desc);
        kind = erased.getSort() == Type.OBJECT ? RowShape.kindOf(erased.getInternalName()) : null;
        row = rows.withPagesOpened()
                .flatMap(each ->
                        each instanceof AbstractValue.Holder holder ? holder.contents().values : ValueSet.of(each))
                .all()
                .iterator()
                .next();
        GenericType element = GenericType.returnedBy(method).element();
        namesRow = element.variable() || element.name().equals(rowType);
    }

    boolean hasRows() {
        return hasRows;
    }

    void add(ValueSet returned) {
        if (Bytecode.isLambda(method)) {
            heap.escape(returned, FROM_LAMBDA);
            return;
        }
        for (AbstractValue value : returned.all()) {
            if (namesRow && kind == null && value.equals(row)) {
                returnsRow();
            } else if (namesRow && value instanceof AbstractValue.Holder holder && holder.kind() == kind) {
                ValueSet.of(holder).withPagesOpened().all().forEach(this::addContainer);
            } else {
                heap.escape(ValueSet.of(value), "it is returned" + how(value));
            }
        }
    }

    /** A page may have a list from elsewhere. That holds no rows but ones that have escaped. */
    private void addContainer(AbstractValue container) {
        if (container instanceof AbstractValue.Holder holder) {
            addContents(holder.contents().values);
        } else {
            heap.escape(ValueSet.of(container), "it is returned" + how(container));
        }
    }

    private void addContents(ValueSet contents) {
        for (AbstractValue element : contents.all()) {
            if (!element.equals(row)) {
                heap.escape(ValueSet.of(element), "it is returned" + how(element));
            }
        }
        if (contents.all().contains(row)) {
            returnsRow();
            if (kind != AbstractValue.Kind.OPTIONAL) {
                requireUnmixed(contents);
            }
        }
    }

    private void returnsRow() {
        hasRows = true;
        if (row instanceof AbstractValue.Row record) {
            record.shape().nestedContainers().forEach(slot -> requireUnmixed(slot.values));
        }
    }

    /**
     * The caller takes every returned row for one of the query's exact class, and the lists inside it for the JDK's. A row from
     * elsewhere may be of a subclass or hold a user's list, and the caller could hand that one of the query's rows.
     */
    private void requireUnmixed(ValueSet elements) {
        boolean flat = elements.all().stream()
                .noneMatch(each -> each == AbstractValue.Opaque.ROW
                        || (each instanceof AbstractValue.Row one && one.shape().admitsOtherCode()));
        if (!flat
                && elements.all().stream()
                                .filter(each -> each != AbstractValue.Plain.NULL)
                                .count()
                        > 1) {
            heap.escape(
                    ValueSet.of(row),
                    "it may have subclasses or lists of its own, and is returned together with the rows of other calls. Fetch them in one query");
        }
    }

    private String how(AbstractValue value) {
        return value instanceof AbstractValue.Instance holder
                ? " inside a " + Bytecode.simpleName(holder.type())
                        + ". Return the rows themselves, or copy the components that are needed"
                : " as something other than its own type, or an Optional, List, Collection, Stream or page of that";
    }
}
