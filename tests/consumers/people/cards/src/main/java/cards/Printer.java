package cards;

import data.Demo;
import data.Person;
import java.sql.SQLException;
import lombok.RequiredArgsConstructor;

@RequiredArgsConstructor
public final class Printer {
    private final Residents residents;
    private final CardMapper mapper;

    public static void main(String[] args) throws SQLException {
        Demo.run(database -> new Printer(new ResidentsImpl(database), new CardMapperImpl()).print());
    }

    private void print() {
        Filter london = Filter.builder().city("London").build();
        residents.matching(london).stream().map(mapper::toCard).forEach(System.out::println);
        for (Person person : residents.matching(london)) {
            System.out.println(Card.builder().surname(person.lastName()).build());
        }
    }
}
