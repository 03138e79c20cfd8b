package dev.twinstar.processor.read;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.objectweb.asm.Type;

/** Where a row that is written in Kotlin departs from the rules for Java's classes. */
final class KotlinRows {
    private KotlinRows() {}

    /** The names of a primary constructor's parameters. Empty for any other constructor or method. */
    static Optional<List<String>> primaryParameters(ExecutableElement creator) {
        return KotlinClass.of(Mirrors.ownerOf(creator))
                .filter(owner -> creator.getKind() == ElementKind.CONSTRUCTOR)
                .flatMap(KotlinClass::primaryConstructor)
                .filter(primary ->
                        primary.parameters().size() == creator.getParameters().size())
                .filter(primary -> dotted(Kotlin.erasures(creator))
                        .equals(dotted(Arrays.stream(Type.getArgumentTypes(primary.descriptor()))
                                .map(Type::getClassName)
                                .toList())))
                .map(KotlinClass.Constructor::parameters);
    }

    private static String dotted(List<String> types) {
        return types.toString().replace('$', '.');
    }

    /** Whether a field holds the delegate of a {@code val}, such as a {@code Lazy}. That of a {@code var} holds state. */
    static boolean isDelegateOfVal(Element field) {
        return KotlinClass.of(Mirrors.ownerOf(field)).stream()
                .flatMap(owner -> owner.properties().stream())
                .anyMatch(property -> property.isDelegated()
                        && !property.isVar()
                        && field.getSimpleName().contentEquals(property.name() + "$delegate"));
    }

    /** Whether a member is a data class's {@code copy}, whose parameters repeat the annotations of the constructor's. */
    static boolean isCopy(Element member) {
        return member.getKind() == ElementKind.METHOD
                && member.getSimpleName().toString().matches("copy(\\$.*)?")
                && Kotlin.declares(member);
    }

    /** Reports what Java cannot reach. A stub leaves out a field that Java cannot name, so its column would be lost. */
    static void check(TypeElement row, List<RowClass.Property> stored, Report report) {
        for (TypeElement type : Mirrors.hierarchy(row)) {
            KotlinClass kotlin = KotlinClass.of(type).orElse(null);
            if (kotlin != null && kotlin.isValueClass()) {
                report.add(type, Message.KOTLIN_VALUE_ROW, type.getSimpleName());
            } else if (kotlin != null) {
                kotlin.properties().forEach(property -> check(type, property, stored, report));
            }
        }
    }

    private static void check(
            TypeElement owner, KotlinClass.Property property, List<RowClass.Property> stored, Report report) {
        String getter = property.getter();
        if (property.field() != null && !SourceVersion.isName(property.field())) {
            report.add(owner, Message.KOTLIN_NAME, property.name());
        } else if (getter != null
                && !SourceVersion.isName(getter)
                && stored.stream().anyMatch(each -> each.name().equals(property.name()))) {
            report.add(owner, Message.KOTLIN_VALUE_ROW, owner.getSimpleName() + "." + property.name());
        }
    }
}
