package dev.twinstar.processor.read;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * What {@code @kotlin.Metadata} says of a class, in a kapt stub or a class file. Java's view is not enough: it has no primary
 * constructor, no nullness for type arguments, and no member whose name Java cannot spell.
 *
 * <p>Kotlin's own reader would bring its standard library onto every user's processor path, so the few fields that are needed are
 * read here. Their numbers and flags are those of {@code metadata.proto} and {@code jvm_metadata.proto} in Kotlin's source.
 */
final class KotlinClass {
    private static final String METADATA = "kotlin.Metadata";
    private static final int JVM_SIGNATURE = 100;
    private static final int PUBLIC_FINAL = 6;
    private static final int PUBLIC_FINAL_WITH_GETTER = 518;

    private final Protobuf message;
    private final List<String> strings;

    /** The flags that functions, constructors and properties have in common. */
    record Flags(int bits) {
        boolean hasAnnotations() {
            return has(0);
        }

        boolean isPrivate() {
            return (bits >> 1 & 7) == 1;
        }

        boolean isAbstract() {
            return (bits >> 4 & 3) == 2;
        }

        private boolean has(int bit) {
            return (bits >> bit & 1) != 0;
        }
    }

    /**
     * A function.
     *
     * @param parameters their names, after {@code this} for the receiver of an extension
     * @param nonNullElements whether the result has one type argument, which cannot be null
     */
    record Function(String name, String jvmName, Flags flags, List<String> parameters, boolean nonNullElements) {
        boolean isSuspend() {
            return flags.has(13);
        }
    }

    /** A constructor, with the names of its parameters. */
    record Constructor(String descriptor, List<String> parameters) {}

    /** A property, with the JVM's names for those of its field, getter and setter that it has. */
    record Property(
            String name,
            Flags flags,
            @Nullable String field,
            @Nullable String getter,
            @Nullable String setter) {
        boolean isVar() {
            return flags.has(8);
        }

        boolean isDelegated() {
            return flags.has(15);
        }
    }

    private KotlinClass(Protobuf message, List<String> strings) {
        this.message = message;
        this.strings = strings;
    }

    /** Whether kotlinc or kapt made the class that this is, or is a member or parameter of. */
    static boolean declares(@Nullable Element element) {
        if (element == null) {
            return false;
        }
        boolean type = element.getKind().isClass() || element.getKind().isInterface();
        return type ? metadata(element).isPresent() : declares(element.getEnclosingElement());
    }

    /** Empty for a class of Java, and for one that kotlinc makes up, such as the class of a file. */
    static Optional<KotlinClass> of(Element type) {
        return metadata(type).filter(metadata -> metadata.integer("k") == 1).map(metadata -> {
            // After a marker, each character is one byte. The first message says how to decode the names of types.
            String data = String.join("", metadata.strings("d1"));
            ByteBuffer bytes = ByteBuffer.wrap(data.substring(1).getBytes(StandardCharsets.ISO_8859_1));
            Protobuf.delimited(bytes);
            return new KotlinClass(new Protobuf(bytes), metadata.strings("d2"));
        });
    }

    private static Optional<Annotated> metadata(Element type) {
        return type.getAnnotationMirrors().stream()
                .map(mirror -> new Annotated(type, mirror))
                .filter(annotation -> annotation.qualifiedName().equals(METADATA))
                .findFirst();
    }

    boolean isObject() {
        return kind() == 5;
    }

    boolean isCompanion() {
        return kind() == 6;
    }

    boolean isValueClass() {
        return flags().has(13);
    }

    /** False for an interface that is compiled with {@code -jvm-default=disable}. */
    boolean hasDefaultMethods() {
        return (message.number(104).orElse(0) & 1) != 0;
    }

    private int kind() {
        return flags().bits() >> 6 & 7;
    }

    private Flags flags() {
        return new Flags(message.number(1).orElse(PUBLIC_FINAL));
    }

    Optional<Constructor> primaryConstructor() {
        return message.messages(8).stream()
                .filter(constructor -> !new Flags(constructor.number(1).orElse(PUBLIC_FINAL)).has(4))
                .findFirst()
                .map(constructor -> new Constructor(
                        constructor
                                .message(JVM_SIGNATURE)
                                .flatMap(signature -> string(signature, 2))
                                .orElse("()V"),
                        constructor.messages(2).stream().map(this::name).toList()));
    }

    List<Function> functions() {
        return message.messages(9).stream().map(this::function).toList();
    }

    private Function function(Protobuf function) {
        List<String> receiver = function.message(5).isPresent() ? List.of("this") : List.of();
        List<Protobuf> arguments =
                function.message(3).map(result -> result.messages(2)).orElse(List.of());
        return new Function(
                name(function),
                function.message(JVM_SIGNATURE)
                        .flatMap(signature -> string(signature, 1))
                        .orElse(name(function)),
                new Flags(function.number(9).orElse(PUBLIC_FINAL)),
                Stream.concat(receiver.stream(), function.messages(6).stream().map(this::name))
                        .toList(),
                arguments.size() == 1
                        && arguments
                                .get(0)
                                .message(2)
                                .filter(KotlinClass::isNonNull)
                                .isPresent());
    }

    /** A type parameter names no class, and may stand for a nullable type. */
    private static boolean isNonNull(Protobuf type) {
        return type.number(6).isPresent() && type.number(3).orElse(0) == 0;
    }

    /** Without extension properties, which are no part of an instance. */
    List<Property> properties() {
        return message.messages(10).stream()
                .filter(property -> property.message(5).isEmpty())
                .map(property -> new Property(
                        name(property),
                        new Flags(property.number(11).orElse(PUBLIC_FINAL_WITH_GETTER)),
                        jvmName(property, 1),
                        jvmName(property, 3),
                        jvmName(property, 4)))
                .toList();
    }

    private @Nullable String jvmName(Protobuf property, int part) {
        return property.message(JVM_SIGNATURE)
                .flatMap(signatures -> signatures.message(part))
                .map(signature -> string(signature, 1).orElse(name(property)))
                .orElse(null);
    }

    private String name(Protobuf declaration) {
        return string(declaration, 2).orElse("");
    }

    private Optional<String> string(Protobuf owner, int field) {
        return owner.number(field).map(strings::get);
    }
}
