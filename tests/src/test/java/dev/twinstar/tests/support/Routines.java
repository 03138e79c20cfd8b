package dev.twinstar.tests.support;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Creates stored procedures in each database's own language, and has the Java behind H2's aliases. */
public record Routines(TestDb db) {
    /** A step is a statement, {@code SET name = value}, or {@code name: SELECT ...} for a result set. */
    public void create(String head, String... steps) {
        StringBuilder declared = new StringBuilder();
        StringBuilder body = new StringBuilder();
        boolean postgres = db.kind() == Db.POSTGRESQL;
        int resultSets = 0;
        for (String step : steps) {
            String[] rows = step.split(": (?=SELECT)", 2);
            if (rows.length == 1) {
                body.append(postgres ? step.replaceFirst("^SET (\\w+) =", "$1 :=") : step);
            } else if (postgres) {
                declared.append("%1$s refcursor := '%1$s'; ".formatted(rows[0]));
                body.append("OPEN %s FOR %s".formatted(rows[0], rows[1]));
            } else if (db.kind() == Db.HSQLDB) {
                declared.append("DECLARE %s CURSOR WITH RETURN FOR %s; ".formatted(rows[0], rows[1]));
                body.append("OPEN ").append(rows[0]);
                resultSets++;
            } else {
                body.append(rows[1]);
            }
            body.append("; ");
        }
        db.run("CREATE PROCEDURE "
                + switch (db.kind()) {
                    case POSTGRESQL ->
                        "%s LANGUAGE plpgsql AS $$ DECLARE %s BEGIN %s END $$".formatted(head, declared, body);
                    case HSQLDB ->
                        "%s MODIFIES SQL DATA DYNAMIC RESULT SETS %d BEGIN ATOMIC %s %s END"
                                .formatted(head, resultSets, declared, body);
                    default -> "%s BEGIN %s END".formatted(head.replace('"', '`'), body);
                });
    }

    public static void addArticle(Connection connection, long id, String title) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO article VALUES (?, 9, ?)")) {
            insert.setLong(1, id);
            insert.setString(2, title);
            insert.execute();
        }
    }

    public static ResultSet byAuthor(Connection connection, long author) throws SQLException {
        return connection.createStatement().executeQuery("SELECT * FROM article WHERE author = " + author);
    }
}
