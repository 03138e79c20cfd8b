package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Display;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/** Reads {@code @Nullable} from a class file, so that an inherited method behaves the same under every compiler. */
final class ClassFileNullness {
    private final Mirrors mirrors;
    private final Filer filer;
    private final Map<Element, Optional<Set<Position>>> read = new HashMap<>();

    /** A parameter, or the result at index -1. */
    private record Position(String method, List<String> parameterTypes, int index) {}

    ClassFileNullness(Mirrors mirrors, Filer filer) {
        this.mirrors = mirrors;
        this.filer = filer;
    }

    /** Empty if the class file cannot be read. */
    Optional<Boolean> isNullable(ExecutableElement method, int index) {
        List<String> types = method.getParameters().stream()
                .map(parameter -> className(parameter.asType()))
                .toList();
        Position position = new Position(method.getSimpleName().toString(), types, index);
        return read.computeIfAbsent(method.getEnclosingElement(), owner -> read((TypeElement) owner))
                .map(nullable -> nullable.contains(position));
    }

    private String className(TypeMirror type) {
        TypeMirror erased = mirrors.types().erasure(type);
        if (erased.getKind() == TypeKind.ARRAY) {
            return className(((ArrayType) erased).getComponentType()) + "[]";
        }
        TypeElement element = Mirrors.elementOf(erased);
        return element == null
                ? Display.type(erased)
                : mirrors.elements().getBinaryName(element).toString();
    }

    private Optional<Set<Position>> read(TypeElement owner) {
        String path = mirrors.elements().getBinaryName(owner).toString().replace('.', '/') + ".class";
        ModuleElement module = mirrors.elements().getModuleOf(owner);
        Optional<Set<Position>> onPath = module == null || module.isUnnamed()
                ? read(StandardLocation.CLASS_PATH, "", path)
                : read(StandardLocation.MODULE_PATH, module.getQualifiedName() + "/", path);
        // A module that is compiled in part is not on the module path.
        return onPath.or(() -> read(StandardLocation.CLASS_OUTPUT, "", path));
    }

    private Optional<Set<Position>> read(StandardLocation location, String prefix, String path) {
        try (InputStream bytes = filer.getResource(location, prefix, path).openInputStream()) {
            Set<Position> nullable = new HashSet<>();
            new ClassReader(bytes).accept(collector(nullable), ClassReader.SKIP_CODE);
            return Optional.of(nullable);
        } catch (IOException | RuntimeException e) {
            // For a module that is not on the path, javac throws a NullPointerException.
            return Optional.empty();
        }
    }

    private static ClassVisitor collector(Set<Position> nullable) {
        return new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                List<String> types = Arrays.stream(Type.getArgumentTypes(descriptor))
                        .map(Type::getClassName)
                        .toList();
                return new MethodVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitTypeAnnotation(
                            int target, @Nullable TypePath path, String annotation, boolean visible) {
                        TypeReference reference = new TypeReference(target);
                        if (annotation.matches("L(.*[/$])?Nullable;") && path == null) {
                            if (reference.getSort() == TypeReference.METHOD_RETURN) {
                                nullable.add(new Position(name, types, -1));
                            } else if (reference.getSort() == TypeReference.METHOD_FORMAL_PARAMETER) {
                                nullable.add(new Position(name, types, reference.getFormalParameterIndex()));
                            }
                        }
                        return null;
                    }
                };
            }
        };
    }
}
