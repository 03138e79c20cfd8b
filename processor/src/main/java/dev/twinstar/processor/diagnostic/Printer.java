package dev.twinstar.processor.diagnostic;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** Hands reports to the compiler. A mistake in a record or base interface is printed once, however many use it. */
public final class Printer {
    private final Messager messager;
    private final Repeated repeated;
    private final Predicate<Element> hasSource;
    private final Set<List<Object>> printed = new HashSet<>();

    /** Prints on the annotations that a {@link Messager} cannot find, and says whether it did. */
    public interface Repeated {
        boolean print(Diagnostic.Kind kind, String text, Element element, AnnotationMirror annotation);
    }

    public Printer(Messager messager, Repeated repeated, Predicate<Element> hasSource) {
        this.repeated = repeated;
        this.messager = messager;
        this.hasSource = hasSource;
    }

    public void print(Report report) {
        for (Report.Entry entry : report.entries()) {
            Element element = entry.site().element();
            boolean placeable = hasSource.test(element);
            Site site = placeable ? entry.site().placeable() : Site.of(report.subject());
            String text = "[" + entry.tag() + "] " + (placeable ? "" : "In " + name(element) + ": ") + entry.text();
            AnnotationMirror annotation = site.annotation();
            if (printed.add(List.of(site.element(), text))
                    && (annotation == null || !repeated.print(entry.kind(), text, site.element(), annotation))) {
                messager.printMessage(entry.kind(), text, site.element(), site.annotation(), site.value());
            }
        }
    }

    /** Prints a message that belongs to no element. */
    public void print(Message message, Object... details) {
        messager.printMessage(message.severity().kind, "[" + message.tag() + "] " + message.format(details));
    }

    private static String name(Element element) {
        Element around = element.getEnclosingElement();
        if (element instanceof TypeElement || around == null) {
            return element.getSimpleName().toString();
        }
        return element.getKind() == ElementKind.PARAMETER ? name(around) : name(around) + "." + element.getSimpleName();
    }
}
