package org.splitswap.runtime.lang;

import java.util.List;
import java.util.Map;
import org.splitswap.runtime.lang.check.Scopes;
import org.splitswap.runtime.lang.parse.FileParser;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Preprocessor;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.vm.Executable;

/** A compiled host loop. It can be started any number of times, on any thread. */
public final class Program {
    private final Source source;
    private final Library library;
    private final Executable executable;

    private Program(Source source, Library library, Executable executable) {
        this.source = source;
        this.library = library;
        this.executable = executable;
    }

    /** Throws a {@link SourceException} for the first mistake. The macros are defined before the first line. */
    public static Program compile(Source source, Library library, Map<String, String> macros) {
        Dialect dialect = library.dialect(macros.keySet());
        return new Program(
                source,
                library,
                source.naming(
                        () -> new Executable(FileParser.parse(Preprocessor.tokens(source.text(), macros), dialect))));
    }

    public Source source() {
        return source;
    }

    /** Refuses a program that has no {@code void name(void)}. */
    public void requireEntry(String name) {
        entry(name);
    }

    public Machine start(String entry) {
        ProgramFunction function = entry(entry);
        return source.naming(() -> new Machine(source, library, executable, function));
    }

    private ProgramFunction entry(String name) {
        List<ProgramFunction> functions = executable.unit().functions();
        String wanted = "void " + name + "(void)";
        for (ProgramFunction function : functions) {
            if (function.name().equals(name)) {
                if (!function.returns().equals(Nothing.VOID)
                        || !function.parameters().isEmpty()) {
                    throw new SourceException(
                            source.name(),
                            function.place(),
                            "expected %s, but this is %s".formatted(wanted, function.signature()));
                }
                return function;
            }
        }
        String reason = "expected a function %s, where the program starts".formatted(wanted);
        throw functions.stream()
                .filter(function -> function.name().equals("main")
                        || !Scopes.didYouMean(function.name(), List.of(name)).isEmpty()
                        || functions.size() == 1)
                .findFirst()
                .map(near -> new SourceException(
                        source.name(),
                        near.place(),
                        "%s; if '%s' is that function, rename it".formatted(reason, near.name())))
                .orElseGet(() -> new SourceException(source.name(), Place.START, reason));
    }
}
