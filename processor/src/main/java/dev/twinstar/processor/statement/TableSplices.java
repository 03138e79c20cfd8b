package dev.twinstar.processor.statement;

import dev.twinstar.Dialect;
import dev.twinstar.Procedure;
import dev.twinstar.Table;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.diagnostic.Site;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.row.RecordModel;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.lex.ConstantName;
import dev.twinstar.runtime.internal.text.lex.Fault;
import dev.twinstar.runtime.internal.text.lex.Lexer;
import dev.twinstar.runtime.internal.text.lex.Reference;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.text.lex.Token;
import dev.twinstar.runtime.internal.text.outline.Outline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Fills in <code>${T}</code> and <code>${T.id}</code>, after which the statement is read as if it had been written so. */
final class TableSplices {
    private static final Pattern NAME_PART = Pattern.compile("\"(?:[^\"]|\"\")++\"|[^.\"]+");
    private static final Pattern QUALIFIED_NAME = Pattern.compile("(?:" + NAME_PART + ")(?:\\.(?:" + NAME_PART + "))*");

    private final ReaderContext tools;
    private final Method method;
    private final Site site;
    private final String marker;
    private final Dialect dialect;
    private final RowTypeFinder types;
    private final List<IdColumns.Comparison> comparisons = new ArrayList<>();

    /** What takes the place of a stretch of text. */
    record Edit(Span span, String text) {}

    /** The text with the names in it, and the parameters that it compares with ids. */
    record Filled(SqlText sql, List<IdColumns.Comparison> comparisons) {}

    private TableSplices(ReaderContext tools, Method method, Site site, String marker) {
        this.tools = tools;
        this.method = method;
        this.site = site;
        this.marker = marker;
        this.dialect = tools.settings().dialect();
        this.types = new RowTypeFinder(tools, method);
    }

    /** Null after reporting what is wrong. */
    static @Nullable Filled fill(ReaderContext tools, Method method, SqlText written, String marker) {
        if (tools.settings().dialect() == Dialect.TEXT
                || Annotated.has(method.element(), Procedure.class)
                || !written.text().contains("${")) {
            return new Filled(written, List.of());
        }
        int errors = written.report().errors();
        TableSplices splices = new TableSplices(tools, method, written.site(), marker);
        // The tables come first, since one may qualify an id, and is then repeated before each of its columns.
        SqlText sql = splices.fill(written, false);
        sql = written.report().errors() > errors ? sql : splices.fill(sql, true);
        return written.report().errors() > errors ? null : new Filled(sql, List.copyOf(splices.comparisons));
    }

    private SqlText fill(SqlText sql, boolean ids) {
        Outline outline = new Outline(Lexer.tokens(sql.text(), dialect, marker), reportedByTemplate -> {});
        List<Edit> edits = new ArrayList<>();
        for (int i = 0; i < outline.size(); i++) {
            Token token = outline.get(i);
            List<String> path = token.kind() == Token.Kind.SPLICE
                    ? Reference.Path.of(token.spliced()).names()
                    : List.of();
            DeclaredType row = path.isEmpty() || (path.size() > 1) != ids ? null : rowType(path, token.span(), sql);
            if (row != null && ids) {
                edits.addAll(idColumns(row, outline, i, sql));
            } else if (row != null) {
                edits.add(new Edit(token.span(), table(row)));
            }
        }
        StringBuilder text = new StringBuilder(sql.text());
        edits.sort(Comparator.comparingInt(edit -> -edit.span().start()));
        edits.forEach(edit -> text.replace(edit.span().start(), edit.span().end(), edit.text()));
        return new SqlText(text.toString(), site, sql.report());
    }

    /** Null for a splice of a parameter, or after reporting a mistake. */
    private @Nullable DeclaredType rowType(List<String> path, Span span, SqlText sql) {
        String name = path.get(0);
        TypeMirror type = Identifier.isPlain(name) ? types.find(name) : null;
        boolean looksLikeType = Identifier.isPlain(name) && Character.isUpperCase(name.codePointAt(0));
        if ((type == null && !looksLikeType) || types.isParameter(name)) {
            return null;
        } else if (type == null) {
            return sql.refuse(span, Message.UNKNOWN_ROW_TYPE, name);
        } else if (path.size() > 1 && !path.equals(List.of(name, "id"))) {
            return sql.refuse(span, Message.UNKNOWN_TABLE_SPLICE, name);
        } else if (SpliceReader.touchesName(sql.text(), span)) {
            sql.report(Fault.Kind.HIDDEN_IDENTIFIER.at(span));
            return null;
        } else if (!RowClassReader.isRowClass(type)) {
            sql.report().add(blamed(tools, method, site), Message.TABLE_OF_NO_ROW, name, type);
            return null;
        }
        return (DeclaredType) type;
    }

    /** What is wrong with the types given to a base interface is the mistake of the interface that gave them. */
    static Site blamed(ReaderContext tools, Method method, Site statement) {
        TypeElement subject = tools.mirrors().subject();
        return Mirrors.ownerOf(method.element()).equals(subject) ? statement : Site.of(subject);
    }

    private String table(DeclaredType row) {
        Report report = tools.mirrors().report();
        Annotated table = Annotated.find(row.asElement(), Table.class);
        if (table == null) {
            Annotated foreign = Annotated.findForeign(row.asElement(), Set.of("Table"));
            report.add(
                    blamed(tools, method, site),
                    Message.MISSING_TABLE,
                    row,
                    foreign == null ? "" : " Twinstar does not read @" + foreign.qualifiedName() + ".");
            return "";
        }
        String written = table.string("value");
        List<String> parts =
                NAME_PART.matcher(written).results().map(MatchResult::group).toList();
        if (!QUALIFIED_NAME.matcher(written).matches() || !parts.stream().allMatch(Identifier::isWellFormed)) {
            report.add(table.site("value"), Message.INVALID_TABLE_NAME, written);
        }
        return parts.stream()
                .map(part -> ConstantName.write(Identifier.parse(part), dialect))
                .collect(Collectors.joining("."));
    }

    private List<Edit> idColumns(DeclaredType row, Outline outline, int splice, SqlText sql) {
        Site blamed = blamed(tools, method, site);
        RecordModel record = tools.records().forWriting(row, blamed);
        if (record == null) {
            return List.of();
        }
        if (IdColumns.of(record).isEmpty()) {
            sql.report().add(blamed, Message.ROW_WITHOUT_ID, row);
            return List.of();
        }
        return new IdColumns(record, dialect, sql, outline, splice).edits(comparisons::add);
    }
}
