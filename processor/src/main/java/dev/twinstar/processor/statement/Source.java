package dev.twinstar.processor.statement;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** The Java that gives a value. */
public sealed interface Source {
    /** A parameter, and the members followed from it. */
    record Path(List<PathSegment> steps) implements Source {
        Path then(PathSegment step) {
            return new Path(Stream.concat(steps.stream(), Stream.of(step)).toList());
        }

        boolean isOptional() {
            return steps.stream().anyMatch(PathSegment::omissible);
        }

        /** The same path, for where an Optional at its end is bound as it is. */
        Path whole() {
            PathSegment last = steps.get(steps.size() - 1);
            return new Path(steps.subList(0, steps.size() - 1))
                    .then(new PathSegment(last.java(), false, last.mayBeAbsent(), last.omissible()));
        }

        /** The same path, for where an absent step is a mistake and not a NULL. */
        Path required() {
            return new Path(steps.stream()
                    .map(step -> new PathSegment(step.java(), step.optional(), false, step.omissible()))
                    .toList());
        }
    }

    /**
     * A name or a call. Going on from a step that {@code mayBeAbsent}, and is, gives NULL.
     *
     * @param omissible whether it is declared Optional or {@code @Nullable}, and so can decide a fragment
     */
    record PathSegment(String java, boolean optional, boolean mayBeAbsent, boolean omissible) {}

    /** The tokens of an expression, among which those in {@code imports} name classes. */
    record Expression(List<String> tokens, Map<Integer, ClassName> imports) implements Source {
        Stream<String> words() {
            return IntStream.range(0, tokens.size())
                    .filter(i -> !imports.containsKey(i))
                    .mapToObj(tokens::get)
                    .filter(SourceVersion::isIdentifier);
        }
    }
}
