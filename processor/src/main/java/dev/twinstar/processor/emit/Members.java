package dev.twinstar.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.twinstar.runtime.spi.Identity;
import dev.twinstar.runtime.spi.RowReader;
import dev.twinstar.runtime.spi.SpiLevel;
import dev.twinstar.runtime.spi.SqlStatement;
import dev.twinstar.runtime.spi.SqlTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.lang.model.element.Modifier;

/** The private constants and methods that a generated class needs, each made once however often it is asked for. */
public final class Members {
    private static final int VALUE_TYPES = 2;

    /** The check of the runtime comes first, so that nothing has called what an old one lacks. */
    private static final Map<TypeName, Integer> GROUPS = Map.of(
            TypeName.BOOLEAN,
            0,
            ClassName.get(SqlStatement.class),
            1,
            ClassName.get(SqlTemplate.class),
            3,
            ClassName.get(Identity.class),
            4,
            ClassName.get(RowReader.class),
            4);

    private final ClassName owner;
    private final Names names;
    private final Map<Object, String> made = new HashMap<>();
    private final List<FieldSpec> constants = new ArrayList<>();
    private final List<MethodSpec> methods = new ArrayList<>();

    public Members(ClassName owner, Names names) {
        this.owner = owner;
        this.names = names;
        String check = method(
                "checkRuntime",
                "checkRuntime",
                method -> method.returns(boolean.class).addCode(runtimeCheck()));
        constant("runtimeChecked", TypeName.BOOLEAN, CodeBlock.of("$N()", check));
    }

    /** The message cannot be left to the runtime, since release 0.1.0 lacks even the class that is asked. */
    private CodeBlock runtimeCheck() {
        String message =
                owner.simpleName() + " needs a twinstar-runtime at least as new as the processor that generated it";
        return CodeBlock.builder()
                .beginControlFlow("try")
                .addStatement("return $T.require($L)", SpiLevel.class, SpiLevel.CURRENT)
                .nextControlFlow("catch ($T e)", LinkageError.class)
                .addStatement("throw new $T($S, e)", IllegalStateException.class, message)
                .endControlFlow()
                .build();
    }

    public ClassName owner() {
        return owner;
    }

    /** A constant. Those that its initializer uses exist already, so they are declared before it. */
    public CodeBlock constant(String name, TypeName type, CodeBlock initializer) {
        String field = made.computeIfAbsent(List.of(type, initializer), key -> {
            String unique = names.constant(name);
            constants.add(FieldSpec.builder(type, unique, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                    .initializer(initializer)
                    .build());
            return unique;
        });
        return CodeBlock.of("$N", field);
    }

    /** The name of a static method, which {@code body} fills in the first time that its key is seen. */
    public String method(Object key, String name, Consumer<MethodSpec.Builder> body) {
        String known = made.get(key);
        if (known != null) {
            return known;
        }
        String unique = names.variable(name);
        made.put(key, unique);
        MethodSpec.Builder method = MethodSpec.methodBuilder(unique).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
        body.accept(method);
        methods.add(method.build());
        return unique;
    }

    /** In groups, each of which uses only those before it. */
    public List<FieldSpec> constants() {
        return constants.stream()
                .sorted(Comparator.comparingInt(Members::group))
                .toList();
    }

    private static int group(FieldSpec constant) {
        TypeName type = constant.type() instanceof ParameterizedTypeName generic ? generic.rawType() : constant.type();
        return GROUPS.getOrDefault(type, VALUE_TYPES);
    }

    public List<MethodSpec> methods() {
        return methods;
    }

    /** Arguments on one line if they are few and short, and otherwise one to a line. */
    public static CodeBlock arguments(List<CodeBlock> arguments) {
        return arguments.size() <= 2
                        && arguments.stream()
                                .allMatch(argument -> argument.toString().length() < 70)
                ? CodeBlock.join(arguments, ", ")
                : CodeBlock.of("\n$L", CodeBlock.join(arguments, ",\n"));
    }

    public static CodeBlock strings(List<String> strings) {
        return strings.stream().map(string -> CodeBlock.of("$S", string)).collect(CodeBlock.joining(", "));
    }
}
