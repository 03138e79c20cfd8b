package dev.twinstar.runtime.internal.database;

import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Argument;
import dev.twinstar.runtime.internal.text.outline.ProcedureSyntax.Mode;
import java.util.List;
import java.util.stream.Collectors;

/** What a database's declarations say of a call of a procedure. */
public record ProcedureCheck(Outcome outcome, String reason) {
    static final ProcedureCheck FITS = new ProcedureCheck(Outcome.FITS, "");

    public enum Outcome {
        FITS,
        /** The database cannot be asked. */
        UNKNOWN,
        /** No procedure has this name and count of arguments, so the database will refuse the call by itself. */
        NOT_FOUND,
        /** The database might run the call, and lose a value or give the wrong one. */
        WRONG_MODES
    }

    /**
     * The parameters of one procedure.
     *
     * @param least how many arguments a call must give
     * @param variadic whether the last parameter takes any number of them
     */
    record Declaration(List<Mode> modes, int least, boolean variadic) {
        boolean takes(int count) {
            return count >= least && (variadic || count <= modes.size());
        }

        /** A parameter that is left to its default counts as written IN, since the method takes no value from it. */
        boolean hasModesOf(List<Argument> arguments) {
            for (int i = 0; i < Math.max(modes.size(), arguments.size()); i++) {
                Mode written = i < arguments.size() ? arguments.get(i).mode() : Mode.IN;
                if (!suits(written, i < modes.size() ? modes.get(i) : Mode.IN)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** OUT may be written for an INOUT parameter, which is then given NULL. */
    private static boolean suits(Mode written, Mode declared) {
        return written == declared || (written == Mode.OUT && declared == Mode.INOUT);
    }

    /** {@code declared} are the procedures that have the call's name. */
    static ProcedureCheck of(ProcedureSyntax call, List<Declaration> declared) {
        if (declared.isEmpty()) {
            return new ProcedureCheck(Outcome.NOT_FOUND, "there is no procedure " + call.writtenName());
        }
        List<Declaration> possible = declared.stream()
                .filter(one -> one.takes(call.arguments().size()))
                .toList();
        if (possible.stream().anyMatch(one -> one.hasModesOf(call.arguments()))) {
            return FITS;
        }
        return new ProcedureCheck(
                possible.isEmpty() ? Outcome.NOT_FOUND : Outcome.WRONG_MODES,
                "the procedure " + call.writtenName() + " takes "
                        + declared.stream().map(one -> listed(one.modes)).collect(Collectors.joining(" or "))
                        + ", but the call has "
                        + listed(call.arguments().stream().map(Argument::mode).toList()));
    }

    private static String listed(List<Mode> modes) {
        return modes.stream().map(Mode::name).collect(Collectors.joining(", ", "(", ")"));
    }
}
