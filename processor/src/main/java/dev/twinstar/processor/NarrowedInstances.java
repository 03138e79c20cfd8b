package dev.twinstar.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.link.Linker;
import java.util.Collections;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * Writes the methods by which a generated class makes an instance for one narrowed call.
 *
 * @param self the field that holds {@code this}, and so another object in a spy, which copies its fields
 */
record NarrowedInstances(ClassName name, TypeElement owner, BackEnd backEnd, String self, String runner) {
    /** The method that narrowed calls in users' classes use. */
    MethodSpec entry() {
        int variables = owner.getTypeParameters().size();
        TypeName any = applied(Collections.nCopies(variables, WildcardTypeName.subtypeOf(Object.class)));
        return MethodSpec.methodBuilder(Linker.ENTRY)
                .addJavadoc(
                        "For narrowed calls alone: an instance whose next query fetches only what its caller reads.\n")
                .addJavadoc(
                        "A proxy, a subclass, a mock and a spy, which has the fields of another object, stay as they are.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(Object.class)
                .addParameter(Object.class, "receiver")
                .addParameter(Projection.class, "projection")
                .addStatement(
                        "return receiver instanceof $T own && own.getClass() == $T.class && own.$N == own\n? new $T$L(projection.$L(own.$N))\n: receiver",
                        any,
                        name,
                        self,
                        name,
                        variables == 0 ? "" : "<>",
                        narrowing(),
                        runner)
                .build();
    }

    /** The method that the class's own plans and rules use. */
    MethodSpec fetching(String methodName) {
        TypeName own = applied(
                owner.getTypeParameters().stream().map(TypeVariableName::get).toList());
        return MethodSpec.methodBuilder(methodName)
                .addJavadoc(
                        "An instance whose next query fetches only these columns. A subclass or a spy may read others.\n")
                .addModifiers(Modifier.PRIVATE)
                .returns(own)
                .addParameter(Projection.class, "projection")
                .addStatement(
                        "return projection != null && getClass() == $T.class && $N == this\n? new $T(projection.$L($N))\n: this",
                        name,
                        self,
                        own,
                        narrowing(),
                        runner)
                .build();
    }

    private TypeName applied(List<? extends TypeName> arguments) {
        return arguments.isEmpty() ? name : ParameterizedTypeName.get(name, arguments.toArray(TypeName[]::new));
    }

    /** The method of {@link Projection} that gives a back end. */
    private String narrowing() {
        return backEnd.isEngine() ? "onEngine" : "on";
    }
}
