package dev.twinstar.processor.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Reads the class files of types that have no source here, for what compilers do not all show alike. */
final class ClassFiles {
    private final Elements elements;
    private final Filer filer;
    private final Predicate<Element> hasSource;
    private final Map<TypeElement, Optional<ClassNode>> read = new HashMap<>();

    ClassFiles(Elements elements, Filer filer, Predicate<Element> hasSource) {
        this.elements = elements;
        this.filer = filer;
        this.hasSource = hasSource;
    }

    boolean hasSource(Element element) {
        return hasSource.test(element);
    }

    /** The fields and then the methods, each in the order of the source. Eclipse's compiler sorts those of a class file. */
    List<Element> membersInOrder(TypeElement type) {
        List<String> fields = new ArrayList<>();
        List<String> getters = new ArrayList<>();
        if (!hasSource(type)) {
            of(type).ifPresent(file -> {
                file.fields.forEach(field -> fields.add(field.name));
                file.methods.stream()
                        .filter(method -> method.desc.startsWith("()"))
                        .forEach(method -> getters.add(method.name));
            });
        }
        List<Element> members = new ArrayList<>(type.getEnclosedElements());
        members.sort(Comparator.comparing((Element member) -> member.getKind() != ElementKind.FIELD)
                .thenComparing(member -> (member.getKind() == ElementKind.FIELD ? fields : getters)
                        .indexOf(member.getSimpleName().toString())));
        return members;
    }

    /** Empty if the class file cannot be read. */
    Optional<ClassNode> of(TypeElement type) {
        return read.computeIfAbsent(type, this::read);
    }

    boolean isInOutput(TypeElement type) {
        return read(StandardLocation.CLASS_OUTPUT, "", pathOf(type)).isPresent();
    }

    private String pathOf(TypeElement type) {
        return elements.getBinaryName(type).toString().replace('.', '/') + ".class";
    }

    private Optional<ClassNode> read(TypeElement type) {
        String path = pathOf(type);
        ModuleElement module = elements.getModuleOf(type);
        Optional<ClassNode> onPath = module == null || module.isUnnamed()
                ? read(StandardLocation.CLASS_PATH, "", path)
                : read(StandardLocation.MODULE_PATH, module.getQualifiedName() + "/", path);
        // A module that is compiled in part is not on the module path.
        return onPath.or(() -> read(StandardLocation.CLASS_OUTPUT, "", path));
    }

    private Optional<ClassNode> read(StandardLocation location, String prefix, String path) {
        try (InputStream bytes = filer.getResource(location, prefix, path).openInputStream()) {
            ClassNode file = new ClassNode();
            new ClassReader(bytes).accept(file, ClassReader.SKIP_CODE);
            return Optional.of(file);
        } catch (IOException | RuntimeException e) {
            // For a module that is not on the path, javac throws a NullPointerException.
            return Optional.empty();
        }
    }
}
