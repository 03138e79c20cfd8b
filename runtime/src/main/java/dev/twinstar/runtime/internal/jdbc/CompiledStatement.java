package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.Identifier;
import dev.twinstar.runtime.internal.text.Part;
import dev.twinstar.runtime.internal.text.Quoting;
import dev.twinstar.runtime.internal.text.Template;
import dev.twinstar.runtime.spi.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as generated code spells it out, with what has been learnt about it kept for later calls. */
public final class CompiledStatement implements SqlStatement {
    final String method;
    final boolean inOrder;
    private final List<Part> parts;

    /** The labels that the result had last time. */
    volatile @Nullable Layout layout;

    private volatile @Nullable Spelling spelling;

    /** The text for one database: the pieces before, between and after its IN lists. */
    record Spelling(Quoting quoting, List<String> pieces, List<Part.In> lists, boolean writesRows) {}

    private CompiledStatement(String method, List<Part> parts, boolean inOrder) {
        this.method = method;
        this.parts = parts;
        this.inOrder = inOrder;
    }

    public static CompiledStatement of(String method) {
        return new CompiledStatement(method, List.of(), false);
    }

    @Override
    public SqlStatement text(String sql) {
        return with(new Part.Text(sql));
    }

    @Override
    public SqlStatement name(String name) {
        return with(new Part.Name(Identifier.parse(name)));
    }

    @Override
    public SqlStatement in() {
        return with(new Part.In(false));
    }

    @Override
    public SqlStatement notIn() {
        return with(new Part.In(true));
    }

    @Override
    public SqlStatement inOrder() {
        return new CompiledStatement(method, parts, true);
    }

    private SqlStatement with(Part part) {
        List<Part> longer = new ArrayList<>(parts);
        longer.add(part);
        return new CompiledStatement(method, longer, inOrder);
    }

    Spelling spelling(Quoting quoting) {
        Spelling known = spelling;
        if (known == null || !known.quoting().equals(quoting)) {
            known = spell(quoting);
            spelling = known;
        }
        return known;
    }

    private Spelling spell(Quoting quoting) {
        List<String> pieces = new ArrayList<>();
        List<Part.In> lists = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        for (Part part : parts) {
            if (part instanceof Part.Text text) {
                piece.append(text.sql());
            } else if (part instanceof Part.Name name) {
                piece.append(quoting.write(name.identifier()));
            } else {
                lists.add((Part.In) part);
                pieces.add(piece.toString());
                piece.setLength(0);
            }
        }
        pieces.add(piece.toString());
        return new Spelling(quoting, pieces, lists, Template.beginsWithWrite(pieces.get(0), quoting.dialect()));
    }

    /** The statement for a message, when it fails before the database is known. */
    String draft() {
        Spelling draft = spell(new Quoting(Dialect.PORTABLE, "\"", Quoting.Folding.NONE));
        StringBuilder sql = new StringBuilder(draft.pieces().get(0));
        for (int i = 0; i < draft.lists().size(); i++) {
            sql.append(draft.lists().get(i).negated() ? "NOT IN (...)" : "IN (...)")
                    .append(draft.pieces().get(i + 1));
        }
        return sql.toString();
    }
}
