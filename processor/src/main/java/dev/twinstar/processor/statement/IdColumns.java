package dev.twinstar.processor.statement;

import dev.twinstar.Dialect;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.row.Leaf;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.processor.statement.TableSplices.Edit;
import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.internal.text.lex.ConstantName;
import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.Outline;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes one <code>${T.id}</code>. An id of several columns takes its form from what stands around it. */
final class IdColumns {
    private static final Set<String> COMPARING = Set.of("=", "<", ">", "!");
    private static final Set<String> COMPUTING = Set.of("+", "-", "*", "/", "%", "|", "&", "^", "[", "collate");

    /** The words after which a bracket holds a list of columns, and not a function's arguments. */
    private static final Set<String> BEFORE_COLUMNS = Set.of(
            "conflict", "using", "key", "row", "where", "and", "or", "not", "on", "when", "having", "by", "select");

    private final RecordModel record;
    private final List<Leaf> ids;
    private final Dialect dialect;
    private final SqlText sql;
    private final Outline outline;

    /** The first token of the splice's qualifier, or else the splice. */
    private final int first;

    private final int splice;

    /** A parameter that is an id of {@code record}, or a list of them if it is {@code listed}. */
    record Comparison(RecordModel record, List<String> path, boolean listed) {}

    IdColumns(RecordModel record, Dialect dialect, SqlText sql, Outline outline, int splice) {
        this.record = record;
        this.ids = of(record);
        this.dialect = dialect;
        this.sql = sql;
        this.outline = outline;
        this.first = outline.qualifiedStart(splice);
        this.splice = splice;
    }

    static List<Leaf> of(RecordModel record) {
        return record.leaves().stream()
                .filter(leaf -> leaf.purpose() == Purpose.ID)
                .toList();
    }

    /** The components that lead from a value of the id's type to one of its columns. */
    static List<RecordModel.Component> within(RecordModel record, Leaf id) {
        List<RecordModel.Component> path = fromId(id);
        return components(record).size() > 1 ? path : path.subList(1, path.size());
    }

    /** The components that are marked as ids: the row's own, and those of what it embeds without a prefix. */
    static List<RecordModel.Component> components(RecordModel record) {
        return of(record).stream().map(id -> fromId(id).get(0)).distinct().toList();
    }

    private static List<RecordModel.Component> fromId(Leaf id) {
        return id.path().stream().dropWhile(step -> !step.role().id()).toList();
    }

    List<Edit> edits(Consumer<Comparison> compared) {
        boolean bracketed = ids.size() > 1 && outline.is(first - 1, "(") && outline.is(splice + 1, ")");
        int list = listAfter(bracketed ? splice + 1 : splice);
        if (list >= 0) {
            compared.accept(new Comparison(record, path(list), true));
            String columns = columns(", ", id -> "");
            return List.of(new Edit(
                    outline.span(first, splice), ids.size() > 1 && !bracketed ? "(" + columns + ")" : columns));
        }
        int parameter = comparedParameter();
        if (ids.size() > 1) {
            return parameter < 0 ? listed() : equalities(parameter, compared);
        }
        Edit column = new Edit(outline.span(first, splice), columns("", id -> ""));
        if (parameter < 0) {
            return List.of(column);
        }
        compared.accept(new Comparison(record, path(parameter), false));
        return List.of(column, new Edit(outline.get(parameter).span(), part(parameter, ids.get(0))));
    }

    /** The parameter of an {@code IN (:ids)} after the token, or -1. */
    private int listAfter(int last) {
        int in = outline.is(last + 1, "not") ? last + 2 : last + 1;
        return outline.reads(in, "in", "(")
                        && isParameter(in + 2)
                        && outline.is(in + 3, ")")
                        && !outline.isIn(first - 1, COMPUTING)
                ? in + 2
                : -1;
    }

    /** The parameter on the other side of a comparison, or -1. */
    private int comparedParameter() {
        int after = splice + 1;
        while (outline.isIn(after, COMPARING)) {
            after++;
        }
        int before = first - 1;
        while (outline.isIn(before, COMPARING)) {
            before--;
        }
        int other = after > splice + 1 ? after : before < first - 1 ? before : -1;
        return isParameter(other)
                        && !outline.isIn(Math.min(first, other) - 1, COMPUTING)
                        && !outline.isIn(Math.max(splice, other) + 1, COMPUTING)
                ? other
                : -1;
    }

    /** Not every database compares rows of values, and not every one that does uses an index for it. */
    private List<Edit> equalities(int parameter, Consumer<Comparison> compared) {
        boolean equal = parameter > splice
                ? parameter == splice + 2 && outline.is(splice + 1, "=")
                : parameter == first - 2 && outline.is(first - 1, "=");
        Span whole = outline.span(Math.min(first, parameter), Math.max(splice, parameter));
        String text = sql.text().substring(whole.start(), whole.end());
        if (!equal || text.contains("[[") || text.contains("]]")) {
            return misplaced();
        }
        compared.accept(new Comparison(record, path(parameter), false));
        return List.of(new Edit(whole, "(" + columns(" AND ", id -> " = " + part(parameter, id)) + ")"));
    }

    /** As items of a list. A direction is repeated, and anything else that would apply to one column alone is refused. */
    private List<Edit> listed() {
        int last = outline.is(splice + 1, "asc", "desc") ? splice + 1 : splice;
        boolean ends = last + 1 == outline.clause(splice).end
                || outline.is(last + 1, ",", ")", ";")
                || outline.get(last + 1).kind() == Token.Kind.SPLICE;
        if (!ends || isArgument() || !outline.is(first - 1, "(", ",", "by", "select", "distinct", "returning")) {
            return misplaced();
        }
        String direction = last > splice ? " " + outline.get(last).text() : "";
        String columns = columns(", ", id -> direction);
        return List.of(
                new Edit(outline.span(first, splice), columns.substring(0, columns.length() - direction.length())));
    }

    /** SQLite would take {@code max(a, b)} for the greater of the two. */
    private boolean isArgument() {
        Outline.Clause clause = outline.clause(splice);
        return clause.is("")
                && clause.bracket > 0
                && outline.isCall(clause.bracket - 1)
                && !outline.isIn(clause.bracket - 1, BEFORE_COLUMNS)
                && !outline.clause(clause.bracket).is("into", "insert");
    }

    private List<Edit> misplaced() {
        sql.refuse(outline.get(splice).span(), Message.COMPOSITE_ID_AS_VALUE, record.name());
        return List.of();
    }

    private String columns(String separator, Function<Leaf, String> suffix) {
        String qualifier = sql.text()
                .substring(outline.get(first).start(), outline.get(splice).start());
        return ids.stream()
                .map(id -> qualifier + ConstantName.write(id.column().name(), dialect) + suffix.apply(id))
                .collect(Collectors.joining(separator));
    }

    private String part(int parameter, Leaf id) {
        return within(record, id).stream()
                .map(component -> "." + component.name())
                .collect(Collectors.joining("", outline.get(parameter).text(), ""));
    }

    private boolean isParameter(int i) {
        return outline.get(i).kind() == Token.Kind.PARAMETER;
    }

    private List<String> path(int parameter) {
        return Reference.Path.of(outline.get(parameter).text().substring(1)).names();
    }
}
