package dev.twinstar.processor;

import org.junit.jupiter.api.Test;

/** Mistakes with Spring Data's pages and sorts. */
class SpringDataDiagnosticsTest {
    @Test
    void aPageableOrSortThatWouldBeLostIsAnError() {
        Sources.check("""
                record Pet(@Id long id, String name) {}
                @Queries interface Pets {
                    @Query("SELECT ** FROM pet ORDER BY ${p}") $Page<Pet> a($Pageable p); //! [InvalidPaging] write ${p.sort}
                    @Query("SELECT ** FROM pet ORDER BY ${p.sort}") List<Pet> b($Pageable p); //! [UnusedParameter] limits nothing
                    @Query("SELECT ** FROM pet") List<Pet> c($Pageable p); //! [UnusedParameter] limits nothing
                    @Query("SELECT ** FROM pet") List<Pet> d($Sort sort); //! [UnusedParameter] ${sort}
                    @Query("SELECT ** FROM pet") $Slice<Pet> e(); //! [InvalidPaging] exactly one
                    @Query("SELECT name FROM pet ORDER BY ${sort}") List<String> f($Sort sort); //! [InvalidSplice] record
                    @Query("SELECT ** FROM pet ORDER BY ${p.sort} LIMIT :p.pageSize OFFSET :p.offset") List<Pet> g($Pageable p);
                }""".replaceAll("\\$(?=[A-Z])", "org.springframework.data.domain."));
    }
}
