package dev.twinstar.spring.mapper;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.runtime.Database;
import dev.twinstar.runtime.RowType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class KeptMapperTest {
    record Pet(long id, String name) {}

    static class PetMapper implements RowMapper<Pet>, RowType.Mapper<Pet> {
        @Override
        public Pet mapRow(ResultSet row, int number) throws SQLException {
            return new Pet(row.getLong("id"), row.getString("name"));
        }

        @Override
        public Pet map(ResultSet row) throws SQLException {
            return mapRow(row, 0);
        }
    }

    @Queries
    interface Pets {
        @Query(value = "SELECT id, name FROM pet", mapper = PetMapper.class)
        List<Pet> all();
    }

    @Test
    void oneMapperServesJdbcTemplateAndTwinstar() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            JdbcTemplate template = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
            template.execute("CREATE TABLE pet AS SELECT 1 AS id, 'Tom' AS name");

            assertThat(new KeptMapperTest_PetsImpl(Database.of(connection)).all())
                    .containsExactly(new Pet(1, "Tom"))
                    .isEqualTo(template.query("SELECT id, name FROM pet", new PetMapper()));
        }
    }
}
