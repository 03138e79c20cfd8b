package dev.twinstar.processor;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.processor.statement.StatementReader;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Finds annotations on methods that no generated class could act on, where they would be silently ignored. */
final class Placement {
    private Placement() {}

    static List<Report> check(RoundEnvironment round) {
        List<Report> reports = new ArrayList<>();
        for (Class<? extends Annotation> annotation : StatementReader.ANNOTATIONS) {
            for (ExecutableElement method : ElementFilter.methodsIn(round.getElementsAnnotatedWith(annotation))) {
                TypeElement owner = Mirrors.ownerOf(method);
                if (owner.getKind() != ElementKind.INTERFACE
                        || !method.getModifiers().contains(Modifier.ABSTRACT)) {
                    Report report = new Report(owner);
                    report.add(method, Message.STATEMENT_NOT_ABSTRACT, annotation.getSimpleName());
                    reports.add(report);
                }
            }
        }
        return reports;
    }
}
