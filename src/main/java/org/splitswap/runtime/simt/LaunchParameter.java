package org.splitswap.runtime.simt;

import java.util.List;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Type;

/**
 * What a kernel's signature says of one parameter.
 *
 * @param space what it points to, or {@link Space#PRIVATE} for a value
 * @param type of what it points to, or of the value
 */
public record LaunchParameter(String name, Space space, CellType type, boolean readOnly) {
    public static List<LaunchParameter> of(ProgramFunction kernel) {
        return kernel.parameters().stream()
                .map(parameter -> {
                    Qualified cell = parameter.type() instanceof Type.Pointer pointer
                            ? pointer.target()
                            : Qualified.plain(parameter.type());
                    return new LaunchParameter(
                            parameter.name(), cell.space(), CellType.of(cell.type()), cell.readOnly());
                })
                .toList();
    }
}
