package dev.twinstar.processor.rule.spark;

import dev.twinstar.processor.rule.resolve.Expression;
import dev.twinstar.processor.rule.resolve.JavaTypes;
import dev.twinstar.processor.rule.resolve.RuleScope;
import dev.twinstar.processor.rule.resolve.Typing;
import dev.twinstar.processor.rule.resolve.Variable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** A literal, a parameter, a constant or a variable of the driver. Reading it runs no code, so it may be read once for all rows. */
record PlainValue(Expression expression, TypeMirror type, boolean neverNull) {
    /** {@code pieces} have no spaces. */
    static Optional<PlainValue> of(
            List<Expression.Piece> pieces, Typing typing, RuleScope scope, Set<Variable> onDriver) {
        JavaTypes java = typing.java;
        Expression expression = new Expression(pieces);
        String text = expression.toString();
        Variable variable = expression.alone();
        if (variable != null) {
            return Optional.ofNullable(onDriver.contains(variable) ? typing.of(variable) : null)
                    .map(type -> new PlainValue(expression, type, variable.isRequired()));
        } else if (expression.isNumberLiteral()) {
            TypeKind kind = expression.isWholeLiteral() ? TypeKind.LONG : TypeKind.DOUBLE;
            return Optional.of(new PlainValue(expression, java.primitive(kind), true));
        } else if (pieces.size() > 1 && pieces.get(0) instanceof Expression.TypeName owner) {
            return field(expression, owner.type());
        } else if (pieces.size() != 1) {
            return Optional.empty();
        } else if (text.startsWith("\"")) {
            return Optional.of(new PlainValue(expression, java.mirrors().typeOf(String.class), true));
        } else if (text.equals("true") || text.equals("false")) {
            return Optional.of(new PlainValue(expression, java.primitive(TypeKind.BOOLEAN), true));
        }
        return Optional.ofNullable(scope.typeOfValue(text))
                .map(type -> new PlainValue(expression, type, type.getKind().isPrimitive()));
    }

    private static Optional<PlainValue> field(Expression expression, TypeElement owner) {
        return ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
                .filter(field -> expression.toString().equals(owner.getSimpleName() + "." + field.getSimpleName()))
                .filter(field -> field.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL)))
                .findFirst()
                .map(field -> new PlainValue(
                        expression,
                        field.asType(),
                        field.getKind() == ElementKind.ENUM_CONSTANT
                                || field.asType().getKind().isPrimitive()
                                || owner.getQualifiedName().toString().startsWith("java.")));
    }
}
