package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.Dialect;
import dev.twinstar.runtime.internal.text.Effect;
import dev.twinstar.runtime.internal.text.Identifier;
import dev.twinstar.runtime.internal.text.Part;
import dev.twinstar.runtime.internal.text.Quoting;
import dev.twinstar.runtime.internal.vendor.Vendor;
import dev.twinstar.runtime.spi.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement as generated code spells it out, with what has been learnt about it kept for later calls. */
public final class CompiledStatement implements SqlStatement {
    final String method;
    final boolean inOrder;
    private final List<Part> parts;

    /** The labels that the result had last time. */
    volatile @Nullable Layout layout;

    /** The database on which the statement's keys were last found to be what it asks for. */
    volatile @Nullable Vendor keysCheckedOn;

    private volatile @Nullable Spelling spelling;
    private volatile Map.@Nullable Entry<Quoting, Effect> effect;

    /** The text for one database: the pieces before, between and after its IN lists. */
    record Spelling(Quoting quoting, List<String> pieces, List<Part.In> lists) {}

    CompiledStatement(String method, List<Part> parts, boolean inOrder) {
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
        return new Spelling(quoting, pieces, lists);
    }

    /** Few calls need it, so it is not worked out with the spelling. */
    Effect effect(Vendor vendor) {
        Quoting quoting = vendor.quoting();
        Map.Entry<Quoting, Effect> known = effect;
        if (known == null || !known.getKey().equals(quoting)) {
            known = Map.entry(quoting, Effect.of(withoutLists(spelling(quoting)), quoting.dialect()));
            effect = known;
        }
        return known.getValue();
    }

    /** The statement for a message, when it fails before the database is known. */
    String draft() {
        return withoutLists(spell(new Quoting(Dialect.PORTABLE, "\"", Quoting.Folding.NONE)));
    }

    private static String withoutLists(Spelling spelling) {
        StringBuilder sql = new StringBuilder(spelling.pieces().get(0));
        for (int i = 0; i < spelling.lists().size(); i++) {
            sql.append(spelling.lists().get(i).negated() ? "NOT IN (...)" : "IN (...)")
                    .append(spelling.pieces().get(i + 1));
        }
        return sql.toString();
    }
}
