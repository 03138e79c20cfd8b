package dev.twinstar.processor;

import org.junit.jupiter.api.Test;

class WindowDiagnosticsTest {
    @Test
    void aWindowThatCouldLoseOrRepeatRowsIsRefused() {
        Sources.check("""
            record Pet(@Id long id) {}
            record Person(@Id long id, String name) {}
            record Keeper(@Id long id, @From("t") List<Pet> pets) {}
            record Name(String name) {}
            @Queries interface People {
                @Query("SELECT ** FROM person") Window<Person> a(); //! [InvalidWindow] exactly one Keyset
                @Query("SELECT ** FROM person WHERE ${after}") List<Person> b(Keyset after); //! [InvalidWindow] returns no Window
                @Query("SELECT ** FROM person") Window<Person> c(Keyset from); //! [InvalidWindow] AND ${from}
                @Query("SELECT ** FROM person WHERE ${k} AND ${k}") Window<Person> d(Keyset k); //! [InvalidWindow] exactly once
                @Query("SELECT ** FROM person WHERE a OR b AND ${k}") Window<Person> e(Keyset k); //! [InvalidWindow] in brackets
                @Query("SELECT ** FROM person WHERE ${k} AND a OR b") Window<Person> f(Keyset k); //! [InvalidWindow] in brackets
                @Query("SELECT ** FROM person WHERE NOT ${k}") Window<Person> g(Keyset k); //! [InvalidWindow] outermost WHERE
                @Query("SELECT ** FROM person WHERE a OR (b AND ${k})") Window<Person> h(Keyset k); //! [InvalidWindow] outermost WHERE
                @Query("SELECT ** FROM person WHERE a BETWEEN b AND ${k}") Window<Person> i(Keyset k); //! [InvalidWindow] outermost WHERE
                @Query("SELECT ** FROM person WHERE a [[ AND b = :b AND ${k} ]]") //! [InvalidWindow] every row must meet
                Window<Person> j(Optional<String> b, Keyset k);
                @Query("SELECT ** FROM person WHERE ${k} GROUP BY id") Window<Person> k(Keyset k); //! [InvalidWindow] outermost HAVING
                @Query("SELECT ** FROM a WHERE ${k} UNION SELECT ** FROM b") Window<Person> l(Keyset k); //! [InvalidWindow] one SELECT
                @Query("SELECT **, rank() OVER (ORDER BY id) AS name FROM a WHERE ${k}") Window<Person> m(Keyset k); //! [InvalidWindow] other rows
                @Query("SELECT DISTINCT ON (name) ** FROM a WHERE ${k}") Window<Person> n(Keyset k); //! [InvalidWindow] DISTINCT ON
                @Query("SELECT ** FROM person WHERE ${k}") Window<Name> o(Keyset k); //! [InvalidWindow] has an @Id
                @Query("SELECT name FROM person WHERE ${k}") Window<String> p(Keyset k); //! [InvalidWindow] has an @Id
                @Query("SELECT p.** FROM person p JOIN pet t ON a = b WHERE ${k}") Window<Keeper> q(Keyset k); //! [LimitedLists]
                @Query("SELECT ** FROM person WHERE ${k} LIMIT 5") Window<Person> r(Keyset k); //! [InvalidPaging] has one already
                @Query("SELECT ** FROM person WHERE ${paging}") Page<Person> s(Paging paging); //! [InvalidPaging] whole limit clause
                @Query("SELECT ** FROM person WHERE (a OR b) AND CASE WHEN a OR b THEN c END AND a BETWEEN b AND c AND ${k}")
                Window<Person> fine(Keyset k);
            }
            """);
    }
}
