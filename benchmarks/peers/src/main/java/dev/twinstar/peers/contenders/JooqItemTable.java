package dev.twinstar.peers.contenders;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jooq.Record;
import org.jooq.TableField;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.jooq.impl.TableImpl;

/** The typed table that jOOQ's generator would write. Its names are unquoted, since each database folds them its own way. */
@SuppressWarnings("serial") // It is never serialized
final class JooqItemTable extends TableImpl<Record> {
    static final JooqItemTable ITEM = new JooqItemTable();

    final TableField<Record, Long> id = createField(DSL.unquotedName("id"), SQLDataType.BIGINT.notNull());
    final TableField<Record, String> name = createField(DSL.unquotedName("name"), SQLDataType.VARCHAR(40));
    final TableField<Record, String> sku = createField(DSL.unquotedName("sku"), SQLDataType.VARCHAR(20));
    final TableField<Record, String> note = createField(DSL.unquotedName("note"), SQLDataType.VARCHAR(200));
    final TableField<Record, Integer> stock = createField(DSL.unquotedName("stock"), SQLDataType.INTEGER);
    final TableField<Record, Integer> minimum = createField(DSL.unquotedName("minimum"), SQLDataType.INTEGER);
    final TableField<Record, Long> views = createField(DSL.unquotedName("views"), SQLDataType.BIGINT);
    final TableField<Record, Double> weight = createField(DSL.unquotedName("weight"), SQLDataType.DOUBLE);
    final TableField<Record, Boolean> active = createField(DSL.unquotedName("active"), SQLDataType.BOOLEAN);
    final TableField<Record, BigDecimal> price = createField(DSL.unquotedName("price"), SQLDataType.DECIMAL(9, 2));
    final TableField<Record, LocalDate> added = createField(DSL.unquotedName("added"), SQLDataType.LOCALDATE);
    final TableField<Record, LocalDateTime> changed =
            createField(DSL.unquotedName("changed"), SQLDataType.LOCALDATETIME(6));

    private JooqItemTable() {
        super(DSL.unquotedName("item"));
    }
}
