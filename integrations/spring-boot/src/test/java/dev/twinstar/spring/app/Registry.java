package dev.twinstar.spring.app;

import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Registry {
    private final People people;

    Registry(People people) {
        this.people = people;
    }

    @Transactional
    public void addCouple(Person one, Person other) {
        people.add(one);
        people.add(other);
    }

    public Optional<String> lastName(long id) {
        return people.find(id).map(Person::lastName);
    }
}
