package dev.twinstar.processor.row;

import dev.twinstar.processor.diagnostic.Message;
import dev.twinstar.processor.diagnostic.Report;
import dev.twinstar.processor.read.Nullness;

/** Checks the uses of {@code @Column(optional = true)}. */
record OptionalColumns(Nullness nullness, Report report) {
    void check(RecordModel.Component component) {
        if (component.role().id() && (component.role().optional() || hasOptionalId(component))) {
            // Without its id a row would be taken for absent, or be merged with others.
            report.add(component.element(), Message.OPTIONAL_ID, component.name());
        } else if (component.role().optional() && !canBeEmpty(component)) {
            report.add(component.element(), Message.OPTIONAL_NOT_NULLABLE, component.name());
        }
    }

    /** A nested record that has no ids of its own identifies by all its columns. */
    private static boolean hasOptionalId(RecordModel.Component component) {
        return component instanceof RecordModel.Nested nested
                && !nested.record().hasId()
                && nested.record().columns().stream()
                        .anyMatch(column -> !column.optionalPart().isEmpty());
    }

    private boolean canBeEmpty(RecordModel.Component component) {
        if (component instanceof RecordModel.Field field) {
            return field.role().gathered()
                    || field.value().optional()
                    || !nullness.isNonNull(field.property(), field.value().declared());
        }
        return ((RecordModel.Nested) component).holder() != RecordModel.Holder.PLAIN;
    }
}
