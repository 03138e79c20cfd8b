package dev.twinstar.processor.schema.table;

/**
 * A column as DDL declares it.
 *
 * @param defaulted whether an INSERT can leave it out even if it is NOT NULL
 * @param computed whether it is made from other columns
 * @param hidden whether {@code *} leaves it out
 * @param primary whether it may be in the primary key
 * @param readOnly whether the database refuses any value for it but DEFAULT
 */
public record TableColumn(
        Field field, boolean defaulted, boolean computed, boolean hidden, boolean primary, boolean readOnly) {
    public static TableColumn of(Field field) {
        return new TableColumn(field, true, false, false, false, false);
    }

    public String key() {
        return field.key();
    }

    public boolean isRequired() {
        return !field.nullable() && !defaulted && !computed;
    }

    public TableColumn with(Field changed) {
        return new TableColumn(changed, defaulted, computed, hidden, primary, readOnly);
    }

    public TableColumn nullable(boolean isNullable) {
        return with(field.nulls(isNullable, false));
    }

    public TableColumn defaulted(boolean isDefaulted) {
        return new TableColumn(field, isDefaulted, computed, hidden, primary, readOnly);
    }

    public TableColumn hidden(boolean isHidden) {
        return new TableColumn(field, defaulted, computed, isHidden, primary, readOnly);
    }

    public TableColumn computed(boolean isComputed) {
        return new TableColumn(field, defaulted, isComputed, hidden, primary, isComputed);
    }

    public TableColumn inPrimaryKey() {
        return new TableColumn(field.nulls(false, false), defaulted, computed, hidden, true, readOnly);
    }

    public TableColumn readOnly(boolean isReadOnly) {
        return new TableColumn(field, defaulted, computed, hidden, primary, isReadOnly);
    }
}
