package dev.twinstar.processor;

import dev.twinstar.Independent;
import dev.twinstar.KeyedBy;
import dev.twinstar.Narrowed;
import dev.twinstar.Query;
import dev.twinstar.RecursionLimit;
import dev.twinstar.RowConstructor;
import dev.twinstar.Rule;
import dev.twinstar.Transaction;
import dev.twinstar.Transient;
import dev.twinstar.When;
import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.read.Annotated;
import dev.twinstar.processor.read.InterfaceReader;
import dev.twinstar.processor.read.Kotlin;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.read.PropertyChecks;
import dev.twinstar.processor.read.RowClassReader;
import dev.twinstar.processor.rule.RuleMethods;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.ElementFilter;

/** Finds annotations that no generated class could act on, where they would be silently ignored. */
final class Placement {
    private Placement() {}

    static List<Report> check(RoundEnvironment round) {
        List<Report> reports = new ArrayList<>();
        for (Class<? extends Annotation> annotation : ImplModel.BODIES) {
            for (ExecutableElement method : methodsWith(annotation, round)) {
                if (InterfaceReader.isInObject(method)) {
                    reports.add(report(method, Message.METHOD_OF_OBJECT, method.getSimpleName()));
                } else if (!isOverridden(method) || Mirrors.isDefault(method)) {
                    Class<?> written = annotation == Rule.Union.class ? Rule.class : annotation;
                    reports.add(report(method, Message.STATEMENT_NOT_ABSTRACT, written.getSimpleName()));
                }
            }
        }
        for (ExecutableElement method : methodsWith(Transaction.class, round)) {
            if (!isOverridden(method)) {
                reports.add(report(method, Message.TRANSACTION_WITHOUT_EFFECT));
            }
        }
        for (ExecutableElement method : methodsWith(KeyedBy.class, round)) {
            if (!Annotated.has(method, Query.class)
                    && RuleMethods.annotationsOn(method).isEmpty()) {
                reports.add(report(method, Message.KEYED_WITHOUT_ROWS));
            }
        }
        for (ExecutableElement method : methodsWith(RecursionLimit.class, round)) {
            if (RuleMethods.annotationsOn(method).isEmpty()) {
                reports.add(report(method, Message.LIMIT_WITHOUT_RECURSION));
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
        for (Class<? extends Annotation> annotation : PropertyChecks.OF_COLUMNS) {
            round.getElementsAnnotatedWith(annotation).stream()
                    .filter(Placement::isOfStatement)
                    .forEach(element ->
                            reports.add(report(element, Message.NOT_ON_A_PROPERTY, annotation.getSimpleName())));
        }
        for (Class<? extends Annotation> annotation : List.of(RowConstructor.class, Transient.class)) {
            round.getElementsAnnotatedWith(annotation).stream()
                    .filter(element ->
                            RowClassReader.isRecord(Mirrors.ownerOf(element).asType()))
                    .forEach(element ->
                            reports.add(report(element, Message.NOT_IN_A_RECORD, annotation.getSimpleName())));
        }
        return reports;
    }

    private static List<ExecutableElement> methodsWith(Class<? extends Annotation> annotation, RoundEnvironment round) {
        return ElementFilter.methodsIn(round.getElementsAnnotatedWith(annotation)).stream()
                .filter(method -> !Kotlin.holdsBodies(Mirrors.ownerOf(method)))
                .toList();
    }

    /** Whether the element is a statement, plan or rule, or a parameter of one. */
    private static boolean isOfStatement(Element element) {
        return !Annotated.findAll(memberOf(element), ImplModel.BODIES).isEmpty();
    }

    private static Element memberOf(Element element) {
        return element.getKind() == ElementKind.PARAMETER
                ? Objects.requireNonNull(element.getEnclosingElement())
                : element;
    }

    private static boolean isOverridden(ExecutableElement method) {
        return Mirrors.ownerOf(method).getKind() == ElementKind.INTERFACE
                && (method.isDefault() || method.getModifiers().contains(Modifier.ABSTRACT));
    }

    private static Report report(Element element, Message message, Object... details) {
        Report report = new Report(Mirrors.ownerOf(memberOf(element)));
        report.add(element, message, details);
        return report;
    }
}
