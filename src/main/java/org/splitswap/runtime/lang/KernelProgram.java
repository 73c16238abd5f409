package org.splitswap.runtime.lang;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.splitswap.runtime.lang.check.Foreign;
import org.splitswap.runtime.lang.check.Scopes;
import org.splitswap.runtime.lang.parse.FileParser;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Lexer;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Preprocessor;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.vm.Executable;
import org.splitswap.runtime.lang.vm.Observer;

/** A compiled file of OpenCL C. */
public final class KernelProgram {
    private static final Map<String, String> OPENCL_MACROS = Map.of(
            "__OPENCL_VERSION__",
            "120",
            "__OPENCL_C_VERSION__",
            "120",
            "CL_VERSION_1_0",
            "100",
            "CL_VERSION_1_1",
            "110",
            "CL_VERSION_1_2",
            "120",
            "__ENDIAN_LITTLE__",
            "1");

    private final Source source;
    private final Executable executable;

    private KernelProgram(Source source, Executable executable) {
        this.source = source;
        this.executable = executable;
    }

    /** Throws a {@link SourceException} for the first mistake. */
    public static KernelProgram compile(Source source, Map<String, String> given) {
        Map<String, String> macros = new HashMap<>(given);
        macros.putAll(OPENCL_MACROS);
        return new KernelProgram(source, source.naming(() -> {
            try {
                return new Executable(FileParser.parse(Preprocessor.tokens(source.text(), macros), Dialect.OPENCL));
            } catch (CodeFault fault) {
                throw source.text().length() > CodeLimits.CHARACTERS
                        ? fault
                        : Foreign.explainCudaFile(Lexer.tokens(source.text())).orElse(fault);
            }
        }));
    }

    /** Its {@code __kernel} functions, in order. */
    public List<ProgramFunction> kernels() {
        return executable.unit().functions().stream()
                .filter(ProgramFunction::kernel)
                .toList();
    }

    /** Throws a {@link SourceException} if there is none of that name. */
    public ProgramFunction kernel(String name) {
        return kernels().stream()
                .filter(function -> function.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SourceException(
                        source.name(),
                        Place.START,
                        "there is no kernel '%s'%s"
                                .formatted(
                                        name,
                                        Scopes.didYouMean(
                                                name,
                                                kernels().stream()
                                                        .map(ProgramFunction::name)
                                                        .toList()))));
    }

    /** Gets a kernel ready to run. */
    public KernelLaunch launch(
            String name, List<KernelLaunch.Argument> arguments, KernelLaunch.Range range, Observer observer) {
        return source.naming(() -> new KernelLaunch(source, executable, kernel(name), arguments, range, observer));
    }
}
