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
            record Seen(@Version int version, Change<String> title) {}
            record Key(@Id long id) {}
            @Queries interface VersionAlone {
                String SET = "UPDATE t SET ** = :p.** WHERE ";
                @Update(SET + "** = :p.**") void a(Seen p); //! [MissingId] every row of that version
                @Update(SET + "id = 1 OR ** = :p.**") void b(Seen p); //! [MissingId] every row
                @Update(SET + "id = 1 AND n = 2 OR (** = :p.**)") void c(Seen p); //! [MissingId] every row
                @Update(SET + "** = :p.** OR id = 1 AND n = 2") void d(Seen p); //! [MissingId] every row
                @Update(SET + "NOT (id = 1 AND ** = :p.**)") void e(Seen p); //! [MissingId] every row
                @Update(SET + "** = :p.** [[ AND id = :id ]]") void f(Seen p, @Nullable Long id); //! [MissingId] every row
                @Update(SET + "** = :p.** AND (** = :p.**)") void g(Seen p); //! [MissingId] every row //! [MissingId] every row
                @Update("DELETE FROM t WHERE id = 1 AND ** = :**") void h(Loose p); //! [MissingId] has none
                @Update(SET + "(** = :p.**) AND id = 1") void i(Seen p);
                @Update(SET + "id = 1 AND (** = :p.** OR n = 2)") void j(Seen p);
                @Update(SET + "** = :key.** AND ** = :p.**") void k(Key key, Seen p);
            }
            @Table("t") record Stored(@Id long id, @Version @Column("rev") int version, String title) {}
            @Queries interface Unraised extends Crud<Stored, Long> {
                @Update("UPDATE t SET ** = :** WHERE id = 1") void a(Patch p); //! [UnraisedVersion] add rev = rev + 1
                @Batch("UPDATE T x SET ** = :** WHERE id = 1") void b(List<Loose> p); //! [UnraisedVersion] Give Loose a @Version
                @Update("UPDATE x SET ** = :** FROM t x WHERE id = 1") void c(Loose p); //! [UnraisedVersion] Stored
                @Update("INSERT INTO t (**) VALUES (:**) ON CONFLICT (title) DO UPDATE SET ** = excluded.**") //! [UnraisedVersion]
                void d(Loose p);
                @Update("UPDATE t SET ** = :**, rev = rev + 1 WHERE id = 1") void e(Patch p);
                @Update("UPDATE other SET ** = :** WHERE id IN (SELECT id FROM t)") void f(Patch p);
                @Update("INSERT INTO t (**) VALUES (:**)") void g(Loose p);
                @SuppressWarnings("twinstar:UnraisedVersion") @Update("UPDATE t SET ** = :**") void h(Patch p);
            }
            @Table("t") record Bare(@Id long id, String title) {}
            @Queries interface Inherited extends Crud<Bare, Long> { //! [UnraisedVersion] Give Bare
                @Query("SELECT ** FROM t") List<Row> rows();
            }
            @Queries(dialect = Dialect.CQL) interface Wide {
                @Update("UPDATE t SET ** = :** WHERE id = :id") void a(Row row); //! [InvalidVersion] CQL
                @Update("DELETE FROM t WHERE ** = :**") void b(Row row); //! [InvalidVersion] CQL
            }
            """);
    }
}
