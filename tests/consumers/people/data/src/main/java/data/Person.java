package data;

import dev.twinstar.Id;

public record Person(@Id long id, String firstName, String lastName) {}
