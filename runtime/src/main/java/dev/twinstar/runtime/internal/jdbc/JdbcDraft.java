package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.Sort;
import dev.twinstar.runtime.Sql;
import dev.twinstar.runtime.internal.deferred.DeferredStatement;
import dev.twinstar.runtime.internal.deferred.Offers;
import dev.twinstar.runtime.internal.text.Expander;
import dev.twinstar.runtime.internal.text.Scope;
import dev.twinstar.runtime.internal.text.Template;
import dev.twinstar.runtime.internal.text.Usage;
import dev.twinstar.runtime.spi.Call;
import dev.twinstar.runtime.spi.Draft;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.ValueType;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of a statement that is finished at run time, which ends as a call of a constant one. */
final class JdbcDraft implements Draft {
    private final JdbcDatabase database;
    private final DeferredStatement statement;
    private final Offers offers;
    private final @Nullable Projection projection;

    private record Finished(CompiledStatement statement, List<Scope.Binding<Integer>> bindings) {
        static Finished of(String method, Expander.Expansion<Integer> expansion, Template template) {
            return new Finished(
                    new CompiledStatement(
                            method,
                            expansion.parts(),
                            template.markerIsWholeResult(),
                            template.besideMarker(),
                            Set.of()),
                    expansion.bindings());
        }
    }

    JdbcDraft(JdbcDatabase database, DeferredStatement statement, @Nullable Projection projection) {
        this.projection = projection;
        this.database = database;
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
        Finished finished =
                statement.finish(offers, database.vendor(statement.method()), result, Finished.class, Finished::of);
        JdbcCall call = new JdbcCall(database, finished.statement(), projection);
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
        }
    }
}
