package dev.twinstar.sample;

import dev.twinstar.Id;
import java.time.LocalDate;
import java.util.Optional;

record Customer(@Id long id, String fullName, String email, Optional<LocalDate> birthday) {}
