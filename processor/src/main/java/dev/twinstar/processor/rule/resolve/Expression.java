package dev.twinstar.processor.rule.resolve;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Plain Java, with holes for variables and for classes. */
public record Expression(List<Piece> pieces) {
    private static final Pattern WHOLE = Pattern.compile("[-+]?(0[xXbB][\\p{XDigit}_]+|[\\d_]+)[lL]?");
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\.?\\d[\\w.]*([-+]\\d+\\w?)?");

    public sealed interface Piece {}

    public record Java(String text) implements Piece {}

    /** A variable. It is {@code certain} if every evaluation reaches it, so that a number may be read ahead. */
    public record Use(Variable variable, boolean certain) implements Piece {}

    public record TypeName(TypeElement type) implements Piece {}

    public Stream<Use> uses() {
        return pieces.stream().filter(Use.class::isInstance).map(Use.class::cast);
    }

    /** The variable, if there is nothing else. */
    public @Nullable Variable alone() {
        return pieces.size() == 1 && pieces.get(0) instanceof Use use ? use.variable() : null;
    }

    public boolean isNumberLiteral() {
        return NUMBER.matcher(toString()).matches();
    }

    public boolean isWholeLiteral() {
        return WHOLE.matcher(toString()).matches();
    }

    /** Whether it may declare a local that would outlast an {@code if}. */
    public boolean hasPattern() {
        return pieces.contains(new Java("instanceof"));
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Piece piece : pieces) {
            text.append(
                    piece instanceof Java java
                            ? java.text()
                            : piece instanceof Use use
                                    ? use.variable()
                                    : ((TypeName) piece).type().getSimpleName());
        }
        return text.toString();
    }
}
