package dev.twinstar.processor.javac;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** javac's {@code Messager} cannot find an annotation that is repeated, and would put its message on the method's name. */
final class RepeatedAnnotations {
    private RepeatedAnnotations() {}

    static boolean print(
            ProcessingEnvironment javac, Diagnostic.Kind kind, String text, Element method, AnnotationMirror repeated) {
        int index = indexInContainer(method, repeated);
        Trees trees = Trees.instance(javac);
        TreePath path = index < 0 ? null : trees.getPath(method);
        if (path == null || !(path.getLeaf() instanceof MethodTree declaration)) {
            return false;
        }
        Element type = repeated.getAnnotationType().asElement();
        List<? extends AnnotationTree> written = declaration.getModifiers().getAnnotations().stream()
                .filter(each -> type.equals(trees.getElement(new TreePath(path, each.getAnnotationType()))))
                .toList();
        if (index >= written.size()) {
            return false;
        }
        trees.printMessage(kind, text, written.get(index), path.getCompilationUnit());
        return true;
    }

    private static int indexInContainer(Element method, AnnotationMirror repeated) {
        for (AnnotationMirror container : method.getAnnotationMirrors()) {
            for (AnnotationValue value : container.getElementValues().values()) {
                if (value.getValue() instanceof List<?> contents && contents.contains(repeated)) {
                    return contents.indexOf(repeated);
                }
            }
        }
        return -1;
    }
}
