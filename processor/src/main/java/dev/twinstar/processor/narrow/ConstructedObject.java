package dev.twinstar.processor.narrow;

import dev.twinstar.processor.narrow.ConstructorArgument.Use;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.BasicValue;

/** A row or builder while a row is made: its exact class, and the arguments that each of its fields may hold. */
final class ConstructedObject extends BasicValue {
    private final String exact;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private boolean escaped;

    /** What was ever put in one field. */
    static final class Field {
        private static final int NEVER = -1;

        private final Set<ConstructorArgument> arguments = new LinkedHashSet<>();

        /** The last step that stored something which is no argument, unless that is certainly overwritten. */
        private int otherSince = NEVER;

        private boolean loaded;

        Set<ConstructorArgument> arguments() {
            return arguments;
        }

        boolean mayHoldOther() {
            return otherSince != NEVER;
        }

        private void read() {
            arguments.forEach(argument -> argument.note(Use.READ));
        }
    }

    /** ASM compares values by their types, so {@code number} gives each object a type that no other value has. */
    ConstructedObject(String exact, int number) {
        super(Type.getObjectType("object " + number));
        this.exact = exact;
    }

    String exactClass() {
        return exact;
    }

    /** By {@link ClassPath#fieldKey}. */
    Map<String, Field> fields() {
        return fields;
    }

    /** Code that is not followed has the object, and can read whatever it holds now or later. */
    void escape() {
        escaped = true;
        fields.values().forEach(Field::read);
    }

    /** {@code certain} tells that the store happens in every run of that step which completes. */
    void store(String key, BasicValue value, int step, boolean certain) {
        Field field = fields.computeIfAbsent(key, any -> new Field());
        if (value instanceof ConstructorArgument argument) {
            field.arguments.add(argument);
            field.otherSince = certain && field.otherSince < step ? Field.NEVER : field.otherSince;
        } else {
            ConstructorFlow.read(value);
            field.otherSince = step;
        }
        // In a loop, a load that has already been followed may yet give this value.
        if (escaped || field.loaded) {
            field.read();
        }
    }

    /** The argument that the field holds if it is set at all; null if that is not certain. */
    @Nullable
    ConstructorArgument load(String key) {
        Field field = fields.computeIfAbsent(key, any -> new Field());
        field.loaded = true;
        ConstructorArgument only = field.arguments.size() == 1 && !field.mayHoldOther()
                ? field.arguments.iterator().next()
                : null;
        // A skipped setter leaves no placeholder, so even a check for null would notice.
        if (only == null || only.isSkippable()) {
            field.read();
            return null;
        }
        only.noteLoadedFromField();
        return only;
    }
}
