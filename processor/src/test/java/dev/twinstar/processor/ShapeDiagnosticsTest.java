package dev.twinstar.processor;

import org.junit.jupiter.api.Test;

class ShapeDiagnosticsTest {
    @Test
    void mistakesInOptionalColumnsAndGatheredSets() {
        Sources.check("""
            record Place(@Column(optional = true) String city) {}
            record Lacking(
                @Id @Column(optional = true) Long id, //! [InvalidOptional] id is an id
                @Id Place home, //! [InvalidOptional] home is an id
                @Column(optional = true) int age, //! [InvalidOptional] box it
                @Column(optional = true) Place work) {} //! [InvalidOptional] work is optional, but cannot be null
            @org.jspecify.annotations.NullMarked record Strict(
                @Column(optional = true) @Nullable String nick,
                @Column(optional = true) String name) {} //! [InvalidOptional] cannot be null
            record Gathered(
                @Id long id,
                @From(value = "t", gather = true) List<String> listed, //! [UnsupportedType] cannot be told from one that the join repeats
                @From(value = "t", gather = true) Set<Place> places, //! [UnsupportedType] a List of rows
                @From(value = "t", gather = true) Set<Thread> threads, //! [UnsupportedType] Add a Converter
                @Id @From(value = "t", gather = true) Set<String> ids) {} //! [MisplacedAnnotation] Remove @Id
            record Nameless(@From(value = "t", gather = true) Set<String> tags) {} //! [MissingId] Nameless has none
            record Inner(@From(value = "t", gather = true) Set<String> tags) {} //! [MissingId] Inner has none
            record Outer(@Id long id, Optional<Inner> inner) {}
            record Post(@Id long id, @From(value = "t", gather = true) Set<String> tags) {} //! [UnsupportedType] compared in IN
            @Queries interface Rows {
                @Query("SELECT 1") Lacking a();
                @Query("SELECT 1") Strict b();
                @Query("SELECT 1") Gathered c();
                @Query("SELECT 1") Nameless d();
                @Query("SELECT 1") Outer e();
                @Query("SELECT p.** FROM post p, tag t LIMIT 5") List<Post> f(); //! [LimitedLists]
                @Query("SELECT 1 FROM post WHERE (id, tags) IN (:posts)") int g(List<Post> posts);
            }
            """);
    }

    @Test
    void mistakesInMappersAndKeys() {
        Sources.check("""
            record Pet(long id, String name) {}
            class PetMapper implements RowType.Mapper<Pet> { public Pet map(java.sql.ResultSet row) { return null; } }
            class Needy extends PetMapper { Needy(int setting) {} }
            @Queries interface Mapped {
                @Query(value = "SELECT 1", mapper = PetMapper.class) List<String> a(); //! [InvalidMapper] reads a row as Pet, but each row of this method is String
                @Query(value = "SELECT 1", mapper = Needy.class) Pet b(); //! [InvalidMapper] Needy cannot be created
                @Query(value = "SELECT 1", mapper = int.class) Pet c(); //! [InvalidMapper] int cannot be created
                @Query(value = "SELECT 1", mapper = String.class) Pet d(); //! [InvalidMapper] implement RowType.Mapper<Pet>
                @Query(value = "SELECT ** FROM pet", mapper = PetMapper.class) Pet e(); //! [MarkerWithoutRecord] PetMapper names no columns
                @Query(value = "SELECT 1", mapper = PetMapper.class) Pet f(RowType<Pet> as); //! [InvalidMapper] Keep one
                @Query(value = "SELECT 1", mapper = PetMapper.class) @Json Pet g(); //! [InvalidMapper] Keep one
                @Query(value = "SELECT 1", mapper = PetMapper.class) <T> T h(); //! [InvalidMapper] each row of this method is T
            }
            @Queries(dialect = Dialect.TEXT) interface OnEngine {
                @Query(value = "pets", mapper = PetMapper.class) Pet a(); //! [NotOnEngine] no ResultSet
            }
            @Scalar record Hash(byte[] bytes) {}
            class Opaque {}
            record Odd(byte[] bytes, java.math.BigDecimal price, Hash hash, double weight, java.time.OffsetDateTime at,
                @Json Opaque opaque, List<java.math.BigDecimal> prices) {}
            @Queries interface Keyed {
                @Query("SELECT 1") Map<Long, Pet> a(); //! [UnsupportedType] Name it with @KeyedBy
                @Query("SELECT 1") @KeyedBy("id") List<Pet> b(); //! [ReturnType] not List<Pet>
                @Query("SELECT 1") @KeyedBy("id") Map<Long, String> c(); //! [ReturnType] a row that has components
                @Query("SELECT 1") @KeyedBy("id") Map<Long, List<? extends Pet>> d(); //! [ReturnType]
                @Query("SELECT 1") @KeyedBy("nme") Map<String, Pet> e(); //! [InvalidKey] Did you mean name?
                @Query("SELECT 1") @KeyedBy("id") Map<Integer, Pet> f(); //! [InvalidKey] id is Long, but the Map's keys are Integer
                @Query("SELECT 1") @KeyedBy("bytes") Map<byte[], Odd> g(); //! [InvalidKey] byte[] compares objects
                @Query("SELECT 1") @KeyedBy("price") Map<Number, Odd> h(); //! [InvalidKey] tells 1.0 from 1.00
                @Query("SELECT 1") @KeyedBy("hash") Map<Hash, List<Odd>> i(); //! [InvalidKey] byte[] compares objects
                @Query("SELECT 1") @KeyedBy("weight") Map<Double, Odd> j(); //! [InvalidKey] tells 0.0 from -0.0
                @Query("SELECT 1") @KeyedBy("at") Map<Object, Odd> k(); //! [InvalidKey] another offset
                @Query("SELECT 1") @KeyedBy("opaque") Map<Opaque, Odd> l(); //! [InvalidKey] Opaque compares objects
                @Query("SELECT 1") @KeyedBy("prices") Map<Object, Odd> m(); //! [InvalidKey] tells 1.0 from 1.00
                @Update("DELETE FROM pet") @KeyedBy("id") void n(); //! [MisplacedAnnotation] @KeyedBy belongs
            }
            """);
    }
}
