package dev.twinstar.runtime.spi;

import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.internal.jdbc.JdbcVerifier;

/** Has a database prepare statements without running them, and collects what is wrong with each. */
public interface Verifier {
    /** {@code method} is what the exception names, as in {@code People.verify}. */
    static Verifier of(Database database, String method) {
        return JdbcVerifier.of(Runner.of(database), method);
    }

    /** Adds a statement. Its values are then given in the order of their placeholders. */
    Check check(SqlStatement statement);

    /** Adds the text of a {@code @Procedure}, to be compared with its declaration. */
    void procedure(SqlStatement call);

    /** Notes a statement that cannot be checked. {@code reason} is a clause, such as "it takes its shape at run time". */
    void leaveOut(String method, String reason);

    /** Asks the database, and throws if any statement has a fault. */
    void finish();

    /** The types of one statement's values and columns. */
    interface Check {
        Check bind(ValueType<?> type);

        Check bindOperand(ValueType<?> type);

        Check bindNullTest(ValueType<?> type);

        Check bindList(ValueType<?> type);

        /** {@code types} are those of the reader's columns, in order. */
        void reads(RowReader<?> reader, ValueType<?>... types);

        /** The columns are in the form that {@code @Column} takes. */
        void keys(String... columns);
    }
}
