package dev.twinstar.processor.javac;

import com.sun.source.util.Trees;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** What the standard API does not tell about a compilation. */
public final class Compilation {
    private static final String LOMBOK = "lombok/launch/AnnotationProcessorHider.class";

    private final @Nullable ProcessingEnvironment javac;

    public Compilation(ProcessingEnvironment environment) {
        this.javac = Environments.unwrap(environment);
    }

    /** To have only its generated class written again, Gradle hands over the class file of a type as if it were new. */
    public boolean isFromSource(Element root) {
        return javac == null || Trees.instance(javac).getTree(root) != null;
    }

    /** Prints a message on an annotation that a method repeats. False if it is no such one, or the compiler is not javac. */
    public boolean printOnRepeated(Diagnostic.Kind kind, String text, Element element, AnnotationMirror annotation) {
        return javac != null && RepeatedAnnotations.print(javac, kind, text, element, annotation);
    }

    /** Under javac, Lombok adds its members in the first round, perhaps after our turn, and then forces another. */
    public boolean runsLombok() {
        return javac != null && Compilation.class.getClassLoader().getResource(LOMBOK) != null;
    }
}
