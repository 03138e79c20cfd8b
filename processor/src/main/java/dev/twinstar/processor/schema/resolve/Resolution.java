package dev.twinstar.processor.schema.resolve;

import dev.twinstar.Dialect;
import dev.twinstar.processor.diagnostic.Display;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.model.TableAccess;
import dev.twinstar.processor.schema.table.BuiltInNames;
import dev.twinstar.processor.schema.table.ChangedTables;
import dev.twinstar.processor.schema.table.Field;
import dev.twinstar.processor.schema.table.Relation;
import dev.twinstar.processor.schema.table.Schema;
import dev.twinstar.processor.schema.table.Table;
import dev.twinstar.processor.schema.table.TableName;
import dev.twinstar.processor.schema.token.UnreadableException;
import dev.twinstar.processor.schema.token.Word;
import dev.twinstar.processor.schema.token.Words;
import dev.twinstar.runtime.internal.text.dialect.Identifier;
import dev.twinstar.runtime.internal.text.dialect.ReservedWords;
import dev.twinstar.runtime.internal.text.dialect.Trait;
import dev.twinstar.runtime.internal.text.lex.Span;
import dev.twinstar.runtime.internal.value.ColumnType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;

/** What has been found out about one statement, and the words that its parsed form came from. */
public final class Resolution {
    private static final int MOST_PROBLEMS = 20;

    /** Stars over subqueries can multiply columns without end. Real statements take a few thousand steps. */
    private static final long MOST_STEPS = 5_000_000;

    final Words words;
    final Schema schema;
    final Dialect dialect;
    final List<Analysis.Problem> problems = new ArrayList<>();
    final List<Analysis.Use> uses = new ArrayList<>();
    public final Set<Table> reads = new LinkedHashSet<>();
    final Set<Table> writes = new LinkedHashSet<>();

    /** The tables whose rows may be changed or removed, and not only added. */
    final Set<Table> changes = new LinkedHashSet<>();

    public Relation result = Relation.UNKNOWN;
    Relation target = Relation.UNKNOWN;

    public @Nullable String doubt;

    /** Why some of its names are beyond what any DDL could tell. */
    @Nullable
    String gap;

    /** Whether it uses one of the {@code TentativeTables}, or a name that is a function in some dialects. */
    public boolean tentative;

    /** Whether it may use a table in a way that was not followed. */
    boolean hiddenTables;

    /** How many SELECTs there are that have not been resolved. */
    int selectsLeft;

    private final ChangedTables changed;
    private final ParserText text;
    private final int[] parameters;
    private long steps;

    private Resolution(Words words, Schema schema, ChangedTables changed) {
        this.words = words;
        this.schema = schema;
        this.dialect = schema.dialect;
        this.changed = changed;
        this.text = new ParserText(words, dialect);
        this.parameters = new int[words.size()];
        int count = 0;
        for (int i = 0; i < words.size(); i++) {
            parameters[i] = words.get(i).isParameter() ? count++ : -1;
            selectsLeft += words.is(i, "select") ? 1 : 0;
            hiddenTables |= (words.is(i + 1, "(")
                            && schema.routines.containsKey(
                                    Identifier.fold(words.get(i).name())))
                    || (words.is(i - 1, "in") && words.get(i).isName() && has(Trait.IN_TABLE));
        }
    }

    /** Throws {@link UnreadableException} if the statement cannot be followed. */
    public static Resolution of(Words all, Schema schema, ChangedTables changed) {
        int end = all.size();
        while (all.is(end - 1, ";")) {
            end--;
        }
        Words words = all.slice(0, end);
        if (words.is(0, "truncate") && !words.has(";")) {
            Resolution resolution = new Resolution(words, schema, changed);
            new WriteResolver(resolution).truncate();
            return resolution;
        }
        Parser.requireReadable(words, schema.dialect);
        Resolution resolution = new Resolution(words, schema, changed);
        Statement parsed = Parser.parse(resolution.text, words);
        try {
            resolution.result = new WriteResolver(resolution).statement(parsed, NameScope.outermost(resolution));
        } catch (StackOverflowError e) {
            throw new UnreadableException("it is nested too deep for the compiler's stack");
        }
        return resolution;
    }

    boolean has(Trait trait) {
        return trait.isIn(dialect);
    }

    boolean mayHave(Trait trait) {
        return trait.mayBeIn(dialect);
    }

    void spend(int count) {
        steps += count;
        if (steps > MOST_STEPS) {
            throw new UnreadableException("it has too many tables and columns");
        }
    }

    boolean hasRoomForProblems() {
        return problems.size() < MOST_PROBLEMS;
    }

    void report(Span span, Message message, Object... details) {
        Analysis.Problem problem = new Analysis.Problem(span, message, List.of(details));
        // Each row of an INSERT can have the same fault.
        if (hasRoomForProblems() && !problems.contains(problem)) {
            problems.add(problem);
        }
    }

    /** The words that a part of the parsed statement came from; all of them if the parser does not say. */
    Words wordsOf(ASTNodeAccess parsed) {
        Node node = parsed.getASTNode();
        return node == null
                ? words
                : words.slice(first(parsed), text.wordAt(node.jjtGetLastToken().absoluteBegin - 1) + 1);
    }

    /** The words from where a part of the parsed statement begins to the end of the statement. */
    Words wordsFrom(ASTNodeAccess parsed) {
        return words.from(first(parsed));
    }

    private int first(@Nullable ASTNodeAccess parsed) {
        Node node = parsed == null ? null : parsed.getASTNode();
        return node == null ? 0 : text.wordAt(node.jjtGetFirstToken().absoluteBegin - 1);
    }

    /** Where a name stands that the parser gave for some part of the statement. */
    int indexOf(String name, @Nullable ASTNodeAccess within) {
        int index = ParserText.index(name);
        for (int i = first(within); index < 0 && i < words.size(); i++) {
            spend(1);
            index = words.get(i).text().equalsIgnoreCase(name) ? i : -1;
        }
        if (index < 0) {
            throw new UnreadableException("the parser took " + name + " for a name");
        }
        return index;
    }

    Word word(String name, @Nullable ASTNodeAccess within) {
        return words.get(indexOf(name, within));
    }

    @Nullable
    Word alias(SelectItem<?> item) {
        return item.getAlias() == null ? null : word(item.getAliasName(), item);
    }

    String castType(CastExpression cast) {
        return cast.getColDataType() == null
                ? ""
                : text.type(cast.getColDataType().getDataType());
    }

    /** The word that an expression is, if it is a number or a parameter. */
    Word valueOf(Expression expression) {
        return words.get(valueIndex(expression));
    }

    private static int valueIndex(Expression expression) {
        return expression instanceof LongValue value && !value.getStringValue().equals("0")
                ? (int) value.getValue()
                : -1;
    }

    /** Notes that an expression meets a column, if it is no more than a parameter. */
    void use(Expression expression, Field column, boolean compared) {
        Word value = valueOf(expression);
        if (value.isParameter() && column.type() != ColumnType.UNKNOWN) {
            uses.add(new Analysis.Use(parameters[valueIndex(expression)], value.span(), column, compared));
        }
    }

    /** The table of a name, which is an unknown one after reporting that there is none. */
    Table table(@Nullable Word schemaName, Word name, Collection<String> others) {
        TableName wanted = TableName.of(schemaName, name, dialect);
        boolean open = !name.isName() || (schemaName == null ? isFunction(name) : !schemaName.isName());
        Table table = open
                ? Table.unknown(wanted, null)
                : changed.contains(name.name())
                        ? Table.unknown(wanted, "the interface itself creates or alters " + name.text())
                        : schema.find(wanted);
        tentative |= BuiltInNames.isNiladic(name)
                || changed.isTentative(name.name())
                || schema.tentative.contains(
                        wanted, table != null && !schema.namesakes(wanted.key()).isEmpty());
        hiddenTables |= !name.isName();
        if (table == null) {
            if (hasRoomForProblems()) {
                List<String> known = Stream.concat(
                                schema.all().stream().map(each -> each.name.spelling()), others.stream())
                        .toList();
                report(name.span(), Message.UNKNOWN_TABLE, name.text(), Display.suggestion(name.name(), known, ""));
            }
            return Table.unknown(wanted, null);
        }
        doubt = doubt == null ? table.doubt : doubt;
        if (!table.complete && !name.keyword().equals("dual")) {
            noteGap(name.isWild() ? "it names a table at run time" : "no file gives the columns of " + name.text());
        }
        return table;
    }

    /** PostgreSQL can select from a function that has no brackets, and does so even if a table has that name. */
    private boolean isFunction(Word name) {
        if (!BuiltInNames.isNiladic(name) || !ReservedWords.isStandard(name.keyword())) {
            return false;
        }
        boolean isTable = !schema.namesakes(name.key()).isEmpty();
        if (isTable && has(Trait.FUNCTIONS_AS_TABLES)) {
            report(name.span(), Message.FUNCTION_AS_TABLE, name.text(), name.key());
        }
        return isTable ? has(Trait.FUNCTIONS_AS_TABLES) : mayHave(Trait.FUNCTIONS_AS_TABLES);
    }

    void noteGap(String reason) {
        gap = gap == null ? reason : gap;
    }

    public boolean tablesComplete() {
        return !hiddenTables && selectsLeft == 0;
    }

    TableAccess access() {
        Set<Table> read = Table.reach(reads, Resolution::parts);
        Set<Table> altered = Table.reach(changes, table -> Stream.concat(parts(table), table.cascades.stream()));
        Set<Table> written = Table.reach(writes, Resolution::parts);
        written.addAll(altered);
        boolean complete = tablesComplete()
                && Stream.concat(read.stream(), written.stream()).allMatch(table -> table.sourcesComplete)
                && written.stream().noneMatch(table -> table.triggered || schema.hiddenTriggers);
        return new TableAccess(names(read), names(written), names(altered), complete);
    }

    private static Stream<Table> parts(Table table) {
        return table.sources == null ? table.children.stream() : table.sources.stream();
    }

    private static Set<String> names(Set<Table> tables) {
        return tables.stream()
                .filter(table -> table.sources == null && !table.name.key().startsWith("${"))
                .map(Table::qualifiedName)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
