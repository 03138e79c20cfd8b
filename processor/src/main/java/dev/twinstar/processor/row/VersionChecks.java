package dev.twinstar.processor.row;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.runtime.internal.text.expand.Purpose;
import dev.twinstar.runtime.internal.value.BuiltInType;
import java.util.List;
import java.util.Set;

/** Checks the uses of {@code @Version}. */
record VersionChecks(Report report) {
    private static final Set<BuiltInType> COUNTERS = Set.of(BuiltInType.SHORT, BuiltInType.INT, BuiltInType.LONG);

    void check(RecordModel.Component component) {
        RecordModel.Role role = component.role();
        if (!role.version()) {
            return;
        }
        if (role.id() || !role.updatable() || role.optional()) {
            report.add(component.element(), Message.VERSION_ROLE, component.name());
        } else if (role.gathered() || !(component instanceof RecordModel.Field field && counts(field.value()))) {
            report.add(component.element(), Message.VERSION_TYPE, component.name());
        }
    }

    private static boolean counts(Value value) {
        return !value.optional()
                && !value.isChange()
                && value.mapping() instanceof Mapping.BuiltIn type
                && COUNTERS.contains(type.builtIn());
    }

    /** A nested record may hold the row's version, so this looks at all the columns. */
    void checkWhole(RecordModel record) {
        List<Leaf> versions = record.leaves().stream()
                .filter(leaf -> leaf.purpose() == Purpose.VERSION)
                .toList();
        if (versions.size() > 1) {
            report.add(
                    versions.get(1).path().get(0).element(),
                    Message.SEVERAL_VERSIONS,
                    versions.get(0).column().component(),
                    versions.get(1).column().component());
        } else if (versions.size() == 1 && !versions.get(0).updated()) {
            RecordModel.Component holder = versions.get(0).path().get(0);
            if (holder instanceof RecordModel.Nested) {
                report.add(
                        holder.element(),
                        Message.VERSION_ROLE,
                        versions.get(0).column().component());
            }
        }
    }
}
