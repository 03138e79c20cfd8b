package dev.twinstar.processor.statement;

import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.schema.token.StatementText;
import dev.twinstar.runtime.internal.text.expand.Expander;
import dev.twinstar.runtime.internal.text.expand.Scope;
import dev.twinstar.runtime.internal.text.expand.Template;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Reads the count that {@code @Query(count = ...)} gives for a page. */
final class CountReader {
    private final ReaderContext tools;
    private final SqlText sql;
    private final String marker;
    private final Template template;
    private final PathResolver paths;
    private final SpliceReader splices;
    private final MethodScope scope;
    private final Expander.Expansion<Argument> expansion;

    private CountReader(
            ReaderContext tools,
            Method method,
            TableSplices.Filled filled,
            String marker,
            Template template,
            Parameter paging) {
        this.tools = tools;
        this.sql = filled.sql();
        this.marker = marker;
        this.template = template;
        Result number = new Result.Count(TypeKind.LONG);
        paths = new PathResolver(tools, method, sql);
        paths.reserve(paging);
        splices = new SpliceReader(tools, sql, paths, number);
        splices.read(template);
        paths.markResolvedAsSpliced();
        scope = new MethodScope(tools, method, sql, marker, number, paths, splices);
        scope.bindAsIds(IdValues.read(tools, method, sql, filled.comparisons()));
        expansion = Expander.expand(template, scope);
    }

    /** Null if the method has no such count, or after reporting what is wrong with its text. */
    static @Nullable CountReader read(
            ReaderContext tools, Method method, Annotated query, String marker, Result.@Nullable Paged paged) {
        if (paged == null || paged.total() != Scope.Total.BY_HAND) {
            return null;
        }
        SqlText written = new SqlText(
                query.string("count").strip(),
                query.site("count"),
                tools.mirrors().report());
        TableSplices.Filled filled = TableSplices.fill(tools, method, written, marker);
        if (filled == null) {
            return null;
        }
        SqlText sql = filled.sql();
        // A count seldom has all of the page's parameters, so it cannot take them by position.
        Template template = Template.parse(sql.text(), tools.settings().dialect(), marker, false);
        template.faults().forEach(sql::report);
        return template.faults().isEmpty()
                ? new CountReader(tools, method, filled, marker, template, paged.parameter())
                : null;
    }

    Set<Parameter> used() {
        return paths.used();
    }

    boolean isConstant() {
        return template.splices().isEmpty() && template.fragments().isEmpty();
    }

    Expander.Expansion<Argument> addTo(Expander.Expansion<Argument> page) {
        return page.countedBy(expansion, Argument::name);
    }

    Deferred addTo(Deferred page) {
        StatementModel.Constant constant = new StatementModel.Constant(expansion.parts(), expansion.bindings(), null);
        return page.countedBy(new DeferredReader(tools, sql, scope, paths, splices).read(template, marker, constant));
    }

    SchemaCheckInput addTo(SchemaCheckInput page) {
        StatementText text = new StatementText(sql.text(), tools.settings().dialect(), marker, expansion.fillings());
        return page.countedBy(new SchemaCheckInput(
                text, sql.site(), page.schema(), expansion.bindings(), List.of(), splices.hasSql()));
    }
}
