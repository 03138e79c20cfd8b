package dev.twinstar.processor;

import dev.twinstar.Narrowed;
import dev.twinstar.processor.read.Kotlin;
import dev.twinstar.Independent;
import dev.twinstar.Transaction;
import dev.twinstar.When;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.read.InterfaceReader;
import dev.twinstar.processor.read.Mirrors;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.ElementFilter;

/** Finds annotations on methods that no generated class could act on, where they would be silently ignored. */
final class Placement {
    private Placement() {}

    static List<Report> check(RoundEnvironment round) {
        List<Report> reports = new ArrayList<>();
        for (Class<? extends Annotation> annotation : ImplModel.BODIES) {
            for (ExecutableElement method : methodsWith(annotation, round)) {
                if (InterfaceReader.isInObject(method)) {
                    reports.add(report(method, Message.METHOD_OF_OBJECT, method.getSimpleName()));
                } else if (!isOverridden(method) || Mirrors.isDefault(method)) {
                    reports.add(report(method, Message.STATEMENT_NOT_ABSTRACT, annotation.getSimpleName()));
                }
            }
        }
        for (ExecutableElement method : methodsWith(Transaction.class, round)) {
            if (!isOverridden(method)) {
                reports.add(report(method, Message.TRANSACTION_WITHOUT_EFFECT));
            }
        }
        for (ExecutableElement method : methodsWith(When.class, round)) {
            if (!isOverridden(method) || InterfaceReader.isInObject(method)) {
                reports.add(report(method, Message.WHEN_WITHOUT_EFFECT));
            }
        }
        for (ExecutableElement method : methodsWith(Independent.class, round)) {
            if (Mirrors.ownerOf(method).getKind() != ElementKind.INTERFACE
                    || method.getModifiers().contains(Modifier.PRIVATE)) {
                reports.add(report(method, Message.INDEPENDENT_WITHOUT_EFFECT));
            }
        }
        for (ExecutableElement method : methodsWith(Narrowed.class, round)) {
            if (Kotlin.declares(method)) {
                reports.add(report(method, Message.KOTLIN_NARROWED));
            }
        }
        return reports;
    }

    private static List<ExecutableElement> methodsWith(Class<? extends Annotation> annotation, RoundEnvironment round) {
        return ElementFilter.methodsIn(round.getElementsAnnotatedWith(annotation)).stream()
                .filter(method -> !Kotlin.holdsBodies(Mirrors.ownerOf(method)))
                .toList();
    }

    private static boolean isOverridden(ExecutableElement method) {
        return Mirrors.ownerOf(method).getKind() == ElementKind.INTERFACE
                && (method.isDefault() || method.getModifiers().contains(Modifier.ABSTRACT));
    }

    private static Report report(ExecutableElement method, Message message, Object... details) {
        Report report = new Report(Mirrors.ownerOf(method));
        report.add(method, message, details);
        return report;
    }
}
