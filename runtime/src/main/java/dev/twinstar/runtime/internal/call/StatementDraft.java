package dev.twinstar.runtime.internal.call;

import dev.twinstar.runtime.Change;
import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.internal.deferred.DeferredStatement;
import dev.twinstar.runtime.internal.deferred.Offers;
import dev.twinstar.runtime.internal.text.expand.CountStatement;
import dev.twinstar.runtime.internal.text.expand.Expander;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.expand.Usage;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.Draft;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.ValueType;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of a statement that is finished at run time, which ends as a call of a constant one. */
public final class StatementDraft implements Draft {
    private final Supplier<DeferredStatement.Target> target;
    private final Function<CompiledStatement, Call> calls;
    private final DeferredStatement statement;
    private final Offers offers;
    private boolean patches;

    private record Finished(CompiledStatement statement, List<Scope.Binding<Integer>> bindings) {
        static Finished of(String method, Expander.Expansion<Integer> expansion, Template template) {
            CompiledStatement statement = new CompiledStatement(
                    method, expansion.parts(), template.markerIsWholeResult(), template.besideMarker(), Set.of());
            CountStatement count = expansion.count();
            if (count != null) {
                CompiledStatement counting = new CompiledStatement(method, count.parts(), false, null, Set.of());
                statement = statement.counted(new PageCount(counting, count.values(), count.always()));
            }
            return new Finished(statement, expansion.bindings());
        }
    }

    /** {@code target} may take a connection, so it is asked last. */
    public StatementDraft(
            DeferredStatement statement,
            Supplier<DeferredStatement.Target> target,
            Function<CompiledStatement, Call> calls) {
        this.target = target;
        this.calls = calls;
        this.statement = statement;
        this.offers = new Offers(statement);
    }

    @Override
    public <T> void value(String name, ValueType<T> type, Supplier<@Nullable T> value) {
        offers.add(new Offers.Value<>(Offers.Role.VALUE, name, type, value));
    }

    @Override
    public <T> void list(String name, ValueType<T> type, Supplier<@Nullable T> values) {
        offers.add(new Offers.Value<>(Offers.Role.LIST, name, type, values));
    }

    @Override
    public <T> void column(String name, ValueType<T> type, Supplier<@Nullable T> value) {
        offers.add(new Offers.Value<>(Offers.Role.COLUMN, name, type, value));
    }

    @Override
    public <T> void change(String name, ValueType<T> type, Supplier<@Nullable Change<? extends @Nullable T>> change) {
        offerChange(name, type, change.get(), true);
    }

    @Override
    public <T> void replacement(
            String name, ValueType<T> type, Supplier<@Nullable Change<? extends @Nullable T>> change) {
        offerChange(name, type, change.get(), false);
    }

    /** A null is refused only when it is bound, since the finished text may not write the record at all. */
    private <T> void offerChange(
            String name, ValueType<T> type, @Nullable Change<? extends @Nullable T> change, boolean nullable) {
        patches = true;
        if (change != null && change.keeps()) {
            offers.keep(name);
        }
        offers.add(new Offers.Value<T>(Offers.Role.CHANGE, name, type, () -> {
            if (change == null) {
                throw new IllegalArgumentException(statement.method() + ": " + name + " is null. Use Change.keep() or"
                        + " Change.to(null); if it was read from JSON, register Twinstar's module with Jackson");
            }
            if (change.value() == null && !nullable) {
                throw new IllegalArgumentException(statement.method() + ": " + name
                        + " cannot be set to null, since the type of its Change is not @Nullable");
            }
            return change.value();
        }));
    }

    @Override
    public void optional(String name, boolean present) {
        offers.optional(name, present);
    }

    @Override
    public void identifier(String name, @Nullable String identifier) {
        offers.identifier(name, identifier);
    }

    @Override
    public void identifier(String name, @Nullable Enum<?> identifier) {
        offers.identifier(name, identifier == null ? null : identifier.name());
    }

    @Override
    public void sort(String name, @Nullable Sort<?> sort) {
        offers.sort(name, sort);
    }

    @Override
    public void sql(String name, @Nullable Sql sql) {
        offers.sql(name, sql);
    }

    @Override
    public Call finish() {
        return call(null);
    }

    @Override
    public Call finish(RowReader<?> result) {
        return call((Reader<?>) result);
    }

    private Call call(@Nullable Reader<?> result) {
        Finished finished = statement.finish(offers, target.get(), result, Finished.class, Finished::of);
        Call call = calls.apply(finished.statement());
        if (patches) {
            ((StatementCall) call).markAsPatch();
        }
        for (Scope.Binding<Integer> binding : finished.bindings()) {
            bind(call, offers.value(binding.value()), binding.usage());
        }
        return call;
    }

    private static <T> void bind(Call call, Offers.Value<T> offer, Usage usage) {
        T value = offer.supplier().get();
        switch (usage) {
            case VALUE -> call.bind(offer.name(), offer.type(), value);
            case OPERAND -> call.bindOperand(offer.name(), offer.type(), value);
            case NULL_TEST -> call.bindNullTest(offer.name(), offer.type(), value);
            case LIST -> call.bindList(offer.name(), offer.type(), value);
            case REQUIRED -> call.bindRequired(offer.name(), offer.type(), value);
            case KEY -> call.bindKey(offer.name(), offer.type(), value);
            case RAISED_VERSION -> call.bindRaisedVersion(offer.name(), offer.type(), value);
            case FIRST_VERSION -> call.bindFirstVersion(offer.name(), offer.type(), value);
        }
    }
}
