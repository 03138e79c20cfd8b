package dev.twinstar.processor.rule.resolve;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Makes the arithmetic inside a sum or a mean as wide as its total, since a product of two ints would wrap in silence. */
public final class LongSums {
    private LongSums() {}

    /** Only plain arithmetic is changed, which gives the same value as long as it did not overflow. */
    public static Clause widened(Clause clause, Typing typing) {
        Expression expression = clause.expression();
        if (!(clause instanceof Clause.Aggregate aggregate)
                || !aggregate.function().adds()
                || expression == null
                || expression.alone() != null
                || !expression.pieces().stream().allMatch(LongSums::isArithmetic)) {
            return clause;
        }
        List<Expression.Piece> pieces = new ArrayList<>();
        for (Expression.Piece piece : expression.pieces()) {
            TypeMirror type = piece instanceof Expression.Use use ? typing.of(use.variable()) : null;
            if (type != null
                    && typing.java.family(type) == JavaTypes.Family.WHOLE
                    && typing.java.unboxed(type).getKind() != TypeKind.LONG) {
                pieces.add(new Expression.Java("(long) "));
            }
            pieces.add(piece);
        }
        return new Clause.Aggregate(
                aggregate.origin(),
                aggregate.function(),
                aggregate.distinct(),
                null,
                new Expression(List.copyOf(pieces)),
                aggregate.slot());
    }

    private static boolean isArithmetic(Expression.Piece piece) {
        return piece instanceof Expression.Use || Operand.textOf(piece).matches("[-+*/%(). ]|\\d\\w*");
    }
}
