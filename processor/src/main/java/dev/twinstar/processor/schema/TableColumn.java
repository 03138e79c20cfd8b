package dev.twinstar.processor.schema;

/**
 * A column as DDL declares it.
 *
 * @param defaulted whether an INSERT can leave it out even if it is NOT NULL
 * @param computed whether it is made from other columns
 * @param hidden whether {@code *} leaves it out
 * @param primary whether it may be in the primary key
 * @param readOnly whether the database refuses any value for it but DEFAULT
 */
record TableColumn(
        Field field, boolean defaulted, boolean computed, boolean hidden, boolean primary, boolean readOnly) {
    static TableColumn of(Field field) {
        return new TableColumn(field, true, false, false, false, false);
    }

    String key() {
        return field.key();
    }

    boolean isRequired() {
        return !field.nullable() && !defaulted && !computed;
    }

    TableColumn with(Field changed) {
        return new TableColumn(changed, defaulted, computed, hidden, primary, readOnly);
    }

    TableColumn nullable(boolean isNullable) {
        return with(field.nulls(isNullable, false));
    }

    TableColumn defaulted(boolean isDefaulted) {
        return new TableColumn(field, isDefaulted, computed, hidden, primary, readOnly);
    }

    TableColumn hidden(boolean isHidden) {
        return new TableColumn(field, defaulted, computed, isHidden, primary, readOnly);
    }

    TableColumn computed(boolean isComputed) {
        return new TableColumn(field, defaulted, isComputed, hidden, primary, isComputed);
    }

    TableColumn inPrimaryKey() {
        return new TableColumn(field.nulls(false, false), defaulted, computed, hidden, true, readOnly);
    }

    TableColumn readOnly(boolean isReadOnly) {
        return new TableColumn(field, defaulted, computed, hidden, primary, isReadOnly);
    }
}
