package dev.twinstar.processor.rule.check;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.rule.parse.Mistake;
import dev.twinstar.processor.rule.resolve.Clause;
import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.FlatRule;
import dev.twinstar.processor.rule.resolve.Operand;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Typing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Warns of a product of ints on its way into a sum or a mean. Plain arithmetic in the aggregate itself is a long by now. */
final class IntProducts {
    private final Typing typing;
    private final RuleScope scope;

    private IntProducts(Typing typing, RuleScope scope) {
        this.typing = typing;
        this.scope = scope;
    }

    static List<Mistake> in(FlatRule rule, Typing typing, RuleScope scope) {
        IntProducts products = new IntProducts(typing, scope);
        List<Mistake> found = new ArrayList<>();
        for (Clause clause : rule.clauses) {
            Expression expression = clause.expression();
            String product = expression == null ? "" : products.firstIn(expression);
            rule.all(Clause.Aggregate.class)
                    .filter(aggregate ->
                            !product.isEmpty() && aggregate.function().adds())
                    .filter(aggregate -> aggregate.equals(clause)
                            || (clause instanceof Clause.Mapping mapping
                                    && !mapping.many()
                                    && aggregate.reads().stream().anyMatch(mapping.binds()::contains)))
                    .findFirst()
                    .ifPresent(aggregate -> found.add(new Mistake(
                            clause.origin().span(),
                            Message.INT_PRODUCT,
                            product,
                            aggregate.function().word(),
                            product)));
        }
        return found;
    }

    /** The first product of two ints that begins a term; empty if there is none. After a cast or another factor it may be wider. */
    private String firstIn(Expression expression) {
        for (Operand operand : Operand.allIn(expression)) {
            List<Expression.Piece> pieces = operand.pieces();
            for (int i = 0; i + 2 < pieces.size(); i++) {
                Expression.Piece left = pieces.get(i);
                Expression.Piece right = pieces.get(i + 2);
                if ((i == 0 || Operand.textOf(pieces.get(i - 1)).matches("[-+]"))
                        && Operand.textOf(pieces.get(i + 1)).equals("*")
                        && (i + 3 == pieces.size()
                                || !Operand.textOf(pieces.get(i + 3)).matches("[.(\\[]"))
                        && Stream.of(left, right).allMatch(this::isInt)
                        && Stream.of(left, right).anyMatch(Expression.Use.class::isInstance)) {
                    return new Expression(List.of(left, new Expression.Java(" * "), right)).toString();
                }
            }
        }
        return "";
    }

    private boolean isInt(Expression.Piece piece) {
        String text = Operand.textOf(piece);
        TypeMirror type = piece instanceof Expression.Use use ? typing.of(use.variable()) : scope.typeOfValue(text);
        return type == null
                ? text.matches("\\d[\\d_]*")
                : typing.java.unboxed(type).getKind() == TypeKind.INT;
    }
}
