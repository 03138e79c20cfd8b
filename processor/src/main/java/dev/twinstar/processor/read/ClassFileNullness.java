package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Display;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/** Reads {@code @Nullable} from a class file, so that an inherited method behaves the same under every compiler. */
final class ClassFileNullness {
    /** The index of the first type argument of a result. */
    private static final int ARGUMENT = -2;

    private final Mirrors mirrors;

    private final Map<Element, Optional<Set<Position>>> read = new HashMap<>();

    /** A parameter, or the result at index -1. A field is a result without a list of parameters. */
    private record Position(String method, @Nullable List<String> parameterTypes, int index) {}

    ClassFileNullness(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    /** Empty if the class file cannot be read. */
    Optional<Boolean> isNullable(ExecutableElement method, int index) {
        List<String> types = method.getParameters().stream()
                .map(parameter -> className(parameter.asType()))
                .toList();
        return has(method, new Position(method.getSimpleName().toString(), types, index));
    }

    boolean isNullable(Element field) {
        return has(field, new Position(field.getSimpleName().toString(), null, -1))
                .orElse(false);
    }

    /** For a field or a getter. Empty if the class file cannot be read. */
    Optional<Boolean> hasNullableArgument(Element member) {
        List<String> parameters = member instanceof ExecutableElement ? List.of() : null;
        return has(member, new Position(member.getSimpleName().toString(), parameters, ARGUMENT));
    }

    private Optional<Boolean> has(Element member, Position position) {
        return read.computeIfAbsent(member.getEnclosingElement(), owner -> read((TypeElement) owner))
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
        return mirrors.classFiles().of(owner).map(file -> {
            Set<Position> nullable = new HashSet<>();
            file.accept(collector(nullable));
            return nullable;
        });
    }

    private static boolean marksNullable(String annotation, @Nullable TypePath path) {
        return annotation.matches("L(.*[/$])?Nullable;") && path == null;
    }

    /** The path may go on into a wildcard's bound, or to an inner class. */
    private static boolean marksArgument(String annotation, @Nullable TypePath path) {
        return path != null && path.toString().matches("0;[*.]*") && marksNullable(annotation, null);
    }

    private static ClassVisitor collector(Set<Position> nullable) {
        return new ClassVisitor(Opcodes.ASM9) {
            @Override
            public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
                return new FieldVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitTypeAnnotation(
                            int target, @Nullable TypePath path, String annotation, boolean visible) {
                        if (marksNullable(annotation, path)) {
                            nullable.add(new Position(name, null, -1));
                        } else if (marksArgument(annotation, path)) {
                            nullable.add(new Position(name, null, ARGUMENT));
                        }
                        return null;
                    }
                };
            }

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
                        if (marksNullable(annotation, path)) {
                            if (reference.getSort() == TypeReference.METHOD_RETURN) {
                                nullable.add(new Position(name, types, -1));
                            } else if (reference.getSort() == TypeReference.METHOD_FORMAL_PARAMETER) {
                                nullable.add(new Position(name, types, reference.getFormalParameterIndex()));
                            }
                        } else if (marksArgument(annotation, path)
                                && reference.getSort() == TypeReference.METHOD_RETURN) {
                            nullable.add(new Position(name, types, ARGUMENT));
                        }
                        return null;
                    }
                };
            }
        };
    }
}
