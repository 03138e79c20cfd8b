package dev.twinstar.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.twinstar.processor.model.Method;
import dev.twinstar.processor.read.Mirrors;
import dev.twinstar.runtime.internal.link.Digests;
import dev.twinstar.runtime.spi.Projection;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.link.Demand;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Writes the code by which a generated class takes its callers' demands, and by which its plans leave their own. */
public final class DemandWriter {
    /** The name of a local or parameter that holds the columns to fetch. */
    public final String projection;

    private final ClassName generated;
    private final TypeElement owner;
    private final Mirrors mirrors;
    private final String self;
    private final String isOverridden;
    private final String demanded;
    private boolean asksIfOverridden;
    /** For each overload of {@link #demanded} that is used, whether it takes the digest of a construction. */
    private final Set<Boolean> overloads = new TreeSet<>();

    public DemandWriter(ClassName generated, TypeElement owner, Mirrors mirrors, Names names) {
        this.generated = generated;
        this.owner = owner;
        this.mirrors = mirrors;
        projection = names.variable("projection");
        self = names.variable("self");
        isOverridden = names.variable("isOverridden");
        demanded = names.variable("demanded");
    }

    public ParameterSpec projectionParameter() {
        return ParameterSpec.builder(Projection.class, projection).build();
    }

    /** The expression that tells whether other code may stand between a caller and the generated methods. */
    public CodeBlock isOverridden() {
        asksIfOverridden = true;
        return CodeBlock.of("$N()", isOverridden);
    }

    /** The expression that gives what the caller reads. The query must evaluate it before it runs any of the user's code. */
    public CodeBlock take(Method query, ClassName row, CodeBlock reader, String construction) {
        overloads.add(!construction.isEmpty());
        String signatures = Stream.concat(Stream.of(signature(query)), bridged(query.element(), owner.asType()))
                .distinct()
                .collect(Collectors.joining(" "));
        CodeBlock digest =
                construction.isEmpty() ? CodeBlock.of("") : CodeBlock.of(", $S", Digests.ofText(construction));
        return CodeBlock.of("$N($S, $T.class, $L$L)", demanded, signatures, row, reader, digest);
    }

    /** The body of a method that makes a call of the query with a demand for {@link #projection}. */
    public CodeBlock leave(Method query, CodeBlock call) {
        return CodeBlock.builder()
                .addStatement("$T.leave($N, this, $S)", Demand.class, projection, signature(query))
                .beginControlFlow("try")
                .addStatement("return $L", call)
                .nextControlFlow("finally")
                .addStatement("$T.clear()", Demand.class)
                .endControlFlow()
                .build();
    }

    /** A caller that knows the query through a generic base interface names it by that interface's erased parameters. */
    private Stream<String> bridged(ExecutableElement query, TypeMirror type) {
        Stream<String> own = ElementFilter.methodsIn(
                        mirrors.types().asElement(type).getEnclosedElements())
                .stream()
                .filter(other -> other.equals(query) || mirrors.elements().overrides(query, other, owner))
                .map(other -> signature(other.getSimpleName(), (ExecutableType) other.asType()));
        return Stream.concat(
                own, mirrors.types().directSupertypes(type).stream().flatMap(base -> bridged(query, base)));
    }

    private String signature(Method query) {
        return signature(query.name(), query.type());
    }

    private String signature(CharSequence name, ExecutableType type) {
        return type.getParameterTypes().stream()
                .map(parameter -> binaryName(mirrors.types().erasure(parameter)))
                .collect(Collectors.joining(",", name + "(", ")"));
    }

    private String binaryName(TypeMirror erased) {
        return switch (erased.getKind()) {
            case ARRAY -> binaryName(((ArrayType) erased).getComponentType()) + "[]";
            case DECLARED ->
                mirrors.elements()
                        .getBinaryName((TypeElement) mirrors.types().asElement(erased))
                        .toString();
            default -> erased.getKind().name().toLowerCase(Locale.ROOT);
        };
    }

    /** Adds the members that the expressions need. Call it when all else is written. */
    public void addMembers(TypeSpec.Builder type, Modifier... fieldModifiers) {
        for (boolean constructed : overloads) {
            type.addMethod(MethodSpec.methodBuilder(demanded)
                    .addJavadoc("The columns that the caller reads, or null for all. An override may read others.\n")
                    .addModifiers(Modifier.PRIVATE)
                    .returns(Projection.class)
                    .addParameter(String.class, "method")
                    .addParameter(ofAnything(Class.class), "row")
                    .addParameter(ofAnything(RowReader.class), "reader")
                    .addParameters(
                            constructed
                                    ? List.of(ParameterSpec.builder(String.class, "construction")
                                            .build())
                                    : List.of())
                    .addStatement(
                            "return $L ? null : $T.take(this, method, row, reader$L)",
                            isOverridden(),
                            Demand.class,
                            constructed ? ", construction" : "")
                    .build());
        }
        if (asksIfOverridden) {
            type.addField(FieldSpec.builder(Object.class, self, fieldModifiers)
                            .addJavadoc("A Mockito spy copies this field, so on a spy {@code self != this}.\n")
                            .initializer("this")
                            .build())
                    .addMethod(MethodSpec.methodBuilder(isOverridden)
                            .addModifiers(Modifier.PRIVATE)
                            .returns(boolean.class)
                            .addStatement("return getClass() != $T.class || $N != this", generated, self)
                            .build());
        }
    }

    private static TypeName ofAnything(Class<?> generic) {
        return ParameterizedTypeName.get(ClassName.get(generic), WildcardTypeName.subtypeOf(Object.class));
    }
}
