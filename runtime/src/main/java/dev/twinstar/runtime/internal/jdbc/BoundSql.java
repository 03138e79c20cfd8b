package dev.twinstar.runtime.internal.jdbc;

import dev.twinstar.runtime.internal.call.Argument;
import dev.twinstar.runtime.internal.call.CompiledStatement;
import dev.twinstar.runtime.internal.call.Spelling;
import dev.twinstar.runtime.internal.text.Usage;
import dev.twinstar.runtime.internal.value.Elements;
import dev.twinstar.runtime.internal.value.ValueException;
import dev.twinstar.runtime.internal.vendor.InList;
import dev.twinstar.runtime.internal.vendor.Vendor;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A statement's final text for one database, and a value for each of its placeholders. */
record BoundSql(String sql, List<Argument> arguments) {
    static BoundSql render(CompiledStatement statement, List<Argument> arguments, Vendor vendor) {
        Spelling spelling = statement.spelling(vendor.quoting());
        if (spelling.lists().isEmpty()) {
            return new BoundSql(spelling.pieces().get(0), arguments);
        }
        StringBuilder sql = new StringBuilder(spelling.pieces().get(0));
        List<Argument> flat = new ArrayList<>();
        int list = 0;
        for (Argument argument : arguments) {
            if (argument.usage() == Usage.LIST && argument.stored().value() instanceof Elements elements) {
                InList in = vendor.in(elements, spelling.lists().get(list++).negated());
                sql.append(in.sql()).append(spelling.pieces().get(list));
                in.values().forEach(value -> flat.add(new Argument(argument.name(), value, Usage.VALUE)));
                if (flat.size() > vendor.parameterLimit()) {
                    throw new ValueException("the list :" + argument.name() + " brings the statement to " + flat.size()
                            + " values, past the limit of " + vendor.parameterLimit() + " on " + vendor.name()
                            + ". Split it over several calls");
                }
            } else {
                flat.add(argument);
            }
        }
        return new BoundSql(sql.toString(), flat);
    }

    void bind(PreparedStatement statement, Vendor vendor) throws SQLException {
        vendor.checkPrepared(statement, arguments.size());
        vendor.bind(statement, 0, arguments);
    }
}
