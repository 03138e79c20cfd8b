package dev.twinstar.peers;

import dev.twinstar.peers.contenders.Library;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * What the command line asks for. Constants are spelled in lower case with hyphens, and lists have commas.
 *
 * @param mode {@code -Dpeers=measure}, or {@code -Dpeers=check} to stop after the checks
 * @param cases {@code -Dcases=one-row,insert-mysql}; all by default
 * @param libraries {@code -Dcontenders=twinstar,jooq}; all by default. JDBC, its copy and Twinstar always take part.
 * @param forks {@code -Dforks=3}, the JVMs for each case; by default its workload says. An error needs three.
 */
record Options(Mode mode, List<Case> cases, List<Library> libraries, OptionalInt forks) {
    enum Mode {
        CHECK,
        MEASURE
    }

    static Options fromSystemProperties() {
        String forks = System.getProperty("forks", "");
        if (!forks.matches("|[1-9][0-9]{0,3}")) {
            throw new IllegalArgumentException("-Dforks takes a positive number, not " + forks);
        }
        return new Options(
                named("peers", System.getProperty("peers", "measure"), Mode.values()),
                chosen("cases", Case.values()),
                chosen("contenders", Library.values()),
                forks.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(forks)));
    }

    List<Library> librariesIn(Case test) {
        return Arrays.stream(Library.values())
                .filter(library -> !library.isPeer() || (test.admits(library) && libraries.contains(library)))
                .toList();
    }

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static <E extends Enum<E>> List<E> chosen(String option, E[] all) {
        String names = System.getProperty(option, "");
        return names.isEmpty()
                ? List.of(all)
                : Arrays.stream(names.split(",", -1))
                        .map(name -> named(option, name, all))
                        .distinct()
                        .toList();
    }

    private static <E extends Enum<E>> E named(String option, String name, E[] all) {
        List<String> names = Arrays.stream(all).map(Options::spelling).toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException("-D" + option + " takes " + String.join(", ", names) + "; not " + name);
        }
        return all[names.indexOf(name)];
    }
}
