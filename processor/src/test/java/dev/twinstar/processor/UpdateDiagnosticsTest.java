package dev.twinstar.processor;

import org.junit.jupiter.api.Test;

class UpdateDiagnosticsTest {
    @Test
    void mistakesWithVersionsAndChanges() {
        Sources.check("""
            record Row(@Id long id, @Version int version, String title) {}
            record Loose(String title) {}
            record Dated(@Id long id, @Version java.time.Instant at) {} //! [InvalidVersion] short, int or long
            record Both(@Id @Version long id, String title) {} //! [InvalidVersion] cannot be an id
            record Fixed(@Id long id, @Version @Column(updatable = false) int v, int n) {} //! [InvalidVersion] not updatable
            record Audit(@Version int version) {}
            record Twice(@Id long id, @Version int version, Audit audit) {} //! [InvalidVersion] version and audit.version
            class Other { @interface Version {} }
            record Foreign(@Id long id, @Other.Version int version) {} //! [ForeignAnnotation] dev.twinstar.Version
            record Patch(Change<String> title, @Json Change<List<String>> tags) {}
            record Moving(@Id Change<Long> id) {} //! [InvalidChange] cannot be an @Id
            record Maybe(Change<Optional<String>> title) {} //! [InvalidChange] Change.to(null)
            record Whole(Change<Loose> loose) {} //! [UnsupportedType] Loose
            record Tupled(Change<String> title) {} //! [InvalidChange] not a value
            @Queries interface Rows {
                String SAVE = "UPDATE t SET ** = :** WHERE ** = :**";
                @Update(SAVE) void a(Loose row); //! [MissingId] Loose
                @Update(SAVE) void b(Dated row);
                @Update(SAVE) void c(Both row);
                @Update(SAVE) void d(Fixed row);
                @Update(SAVE) void e(Twice row);
                @Update(SAVE) void f(Foreign row);
                @Update("DELETE FROM t WHERE ** = :** IS NULL") void g(Row row); //! [MisplacedMarker] one column only
                @Update("DELETE FROM t WHERE flag = ** = :**") void h(Row row); //! [MisplacedMarker] compared only
                @Update("REPLACE INTO t (**) VALUES (:**)") void i(Row row); //! [InvalidVersion] replace a stored row
                @Update("MERGE INTO t (**) KEY (id) VALUES (:**)") void j(Row row); //! [InvalidVersion] replace a stored row
                @Update("WITH u AS (DELETE FROM t WHERE ** = :**) DELETE FROM s") //! [MisplacedMarker] another write
                void k(Row row);
                @Update("UPDATE t SET title = :title") void l(Change<String> title); //! [InvalidChange] not a value
                @Update("UPDATE t SET tags = :patch.tags") void m(Patch patch); //! [InvalidChange] not a value
                @Query("SELECT ** FROM t") Patch n(); //! [InvalidChange] cannot be read
                @Query("SELECT title FROM t") List<Change<String>> o(); //! [InvalidChange] not a value
                @Update("INSERT INTO t VALUES (:**)") void p(Patch patch); //! [InvalidChange] wrong columns
                @Update("UPDATE t SET ** = :**") void q(Moving patch);
                @Update("UPDATE t SET ** = :**") void r(Maybe patch);
                @Update("UPDATE t SET ** = :**") void s(Whole patch);
                @Update("DELETE FROM t WHERE (title) IN (:keys)") void t(List<Tupled> keys);
            }
            @Queries(dialect = Dialect.CQL) interface Wide {
                @Update("UPDATE t SET ** = :** WHERE id = :id") void a(Row row); //! [InvalidVersion] CQL
                @Update("DELETE FROM t WHERE ** = :**") void b(Row row); //! [InvalidVersion] CQL
            }
            """);
    }
}
