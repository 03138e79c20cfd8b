package dev.twinstar.processor.statement;

import dev.twinstar.Batch;
import dev.twinstar.Dialect;
import dev.twinstar.Update;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.model.Parameter;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.internal.text.expand.Template;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.Outline;
import java.util.List;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Reads a write that returns its row. The row is not read back, so the statement must be one whose effect on the id and the
 * version is certain.
 */
final class ReturnedRowReader {
    private final ReaderContext tools;
    private final Method method;
    private final SqlText sql;
    private final String marker;
    private final Template template;
    private final Outline outline;

    /** In the {@code method} of a batch, the element stands in the place of the collection. */
    ReturnedRowReader(ReaderContext tools, Method method, SqlText sql, String marker, Template template) {
        this.tools = tools;
        this.method = method;
        this.sql = sql;
        this.marker = marker;
        this.template = template;
        this.outline =
                new Outline(Lexer.tokens(sql.text(), tools.settings().dialect(), marker), reportedByTemplate -> {});
    }

    /** The row type that a write without {@code keys} both takes and returns; null for any other method. */
    static @Nullable DeclaredType rowType(ReaderContext tools, Method method, Annotated statement) {
        Mirrors mirrors = tools.mirrors();
        boolean batch = Annotated.has(method.element(), Batch.class);
        if (!(batch || Annotated.has(method.element(), Update.class))
                || !statement.strings("keys").isEmpty()
                || tools.settings().dialect() == Dialect.TEXT) {
            return null;
        }
        TypeMirror returned = method.type().getReturnType();
        TypeMirror row = batch ? mirrors.argumentOf(returned, List.class) : returned;
        return row != null
                        && tools.values().isRow(row, method.element())
                        && method.parameters().stream()
                                .map(parameter ->
                                        batch ? BatchReader.elementType(mirrors, parameter) : parameter.type())
                                .anyMatch(taken ->
                                        taken != null && mirrors.types().isSameType(taken, row))
                ? (DeclaredType) row
                : null;
    }

    /** Null after reporting what is wrong. */
    @Nullable
    ReturnedRow read(DeclaredType type, StatementModel.@Nullable Batched batch) {
        RecordModel record = tools.records().forReading(type, TableSplices.blamed(tools, method, sql.site()));
        if (record == null
                || !record.components().stream().allMatch(own -> own.property().requireReader(sql.report()))) {
            return null;
        }
        for (Parameter row : batch == null ? method.parameters() : List.of(batch.element())) {
            if (tools.mirrors().types().isSameType(row.type(), type) && inserts(row)) {
                return inserted(row, record);
            } else if (tools.mirrors().types().isSameType(row.type(), type) && updates(row)) {
                return updated(row, record);
            }
        }
        sql.report().add(sql.site(), Message.RETURNED_ROW, marker);
        return null;
    }

    private @Nullable ReturnedRow inserted(Parameter row, RecordModel record) {
        List<Leaf> generated = IdColumns.of(record).stream()
                .filter(id -> !id.inserted()
                        && id.path().stream().anyMatch(step -> step.role().generated()))
                .toList();
        if (generated.size() > 1) {
            sql.report()
                    .add(TableSplices.blamed(tools, method, sql.site()), Message.SEVERAL_GENERATED_IDS, record.name());
            return null;
        }
        return returned(row, record, generated.isEmpty() ? null : generated.get(0), true);
    }

    private @Nullable ReturnedRow updated(Parameter row, RecordModel record) {
        if (IdColumns.of(record).isEmpty()) {
            sql.report().add(TableSplices.blamed(tools, method, sql.site()), Message.ROW_WITHOUT_ID, record.type());
            return null;
        }
        return returned(row, record, null, false);
    }

    private @Nullable ReturnedRow returned(
            Parameter row, RecordModel record, @Nullable Leaf generated, boolean inserts) {
        Leaf version = record.leaves().stream()
                .filter(leaf -> leaf.purpose() == Purpose.VERSION && (inserts ? leaf.inserted() : leaf.updated()))
                .findFirst()
                .orElse(null);
        for (int i = 0; version != null && i < outline.size(); i++) {
            if (isWrittenColumn(i, inserts)
                    && outline.get(i).label().equals(version.column().name().label())) {
                return sql.refuse(outline.get(i).span(), Message.RETURNED_VERSION);
            }
        }
        return new ReturnedRow(row, record, generated, version, inserts);
    }

    /** Whether the token names a column in the list of an INSERT, or one that an UPDATE assigns. */
    private boolean isWrittenColumn(int i, boolean inserts) {
        Outline.Clause clause = outline.clause(i);
        return outline.get(i).isName()
                && (inserts
                        ? clause.bracket >= 0 && outline.clause(clause.bracket).is("into")
                        : clause.is("set") && outline.is(i + 1, "="));
    }

    /** One row of VALUES, with no clause that could skip it or turn it into an update. */
    private boolean inserts(Parameter row) {
        int last = outline.size() - (outline.is(outline.size() - 1, ";") ? 2 : 1);
        int open = outline.partner(last);
        return outline.reads(0, "insert", "into")
                && !outline.isSeveral()
                && outline.is(last, ")")
                && outline.is(open - 1, "values", "value")
                && outline.is(open - 2, ")")
                && outline.items(open + 1, last).stream().anyMatch(item -> isValuesOf(row, item.start()));
    }

    private boolean updates(Parameter row) {
        boolean sets = false;
        boolean finds = false;
        for (int i = 0; i < outline.size(); i = outline.after(i)) {
            Outline.Clause clause = outline.clause(i);
            boolean marked = outline.isMarker(i) && outline.is(i + 1, "=") && isValuesOf(row, i + 2);
            sets |= marked && clause.is("set");
            finds |= marked && clause.is("where") && outline.is(outline.qualifiedStart(i) - 1, "where", "and");
            if (clause.is("where") && outline.is(i, "or", "xor")) {
                return false;
            }
        }
        return outline.is(0, "update") && !outline.isSeveral() && sets && finds;
    }

    private boolean isValuesOf(Parameter row, int i) {
        Token token = outline.get(i);
        boolean named = token.text().equals(":" + row.name() + "." + marker)
                || (token.text().equals(":" + marker)
                        && new PathResolver(tools, method, sql).records().contains(row));
        return named && template.fragments().stream().noneMatch(fragment -> fragment.contains(token.span()));
    }
}
