package org.splitswap.runtime.simt;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;

/**
 * The type of one element of a buffer, as the numbers that it is made of.
 *
 * @param name its spelling in C
 * @param parts a vector's components or a struct's fields, in order; one for a scalar
 */
public record CellType(String name, int bytes, List<CellType.Part> parts) {
    public static final CellType INT = of(Scalar.INT);
    public static final CellType FLOAT = of(Scalar.FLOAT);

    /**
     * One number of a cell.
     *
     * @param path such as ".x", or empty for a scalar
     */
    public record Part(String path, int offset, Scalar type) {}

    public CellType {
        parts = List.copyOf(parts);
    }

    /** What has no size, as behind a {@code void *}, is taken as bytes. */
    public static CellType of(Type type) {
        if (type.size() == 0) {
            return of(Scalar.UCHAR);
        }
        List<Part> parts = new ArrayList<>();
        addParts(type, "", 0, parts);
        return new CellType(type.toString(), type.size(), parts);
    }

    private static void addParts(Type type, String path, int offset, List<Part> parts) {
        if (type instanceof Struct struct) {
            struct.fields()
                    .forEach(
                            field -> addParts(field.type(), path + "." + field.name(), offset + field.offset(), parts));
        } else if (type instanceof Type.Array array) {
            for (int i = 0; i < array.length(); i++) {
                addParts(
                        array.element(),
                        path + "[" + i + "]",
                        offset + i * array.element().size(),
                        parts);
            }
        } else if (type instanceof Type.Vector vector) {
            for (int i = 0; i < vector.components(); i++) {
                parts.add(new Part(
                        path + "." + "xyzw".charAt(i),
                        offset + i * vector.component().size(),
                        vector.component()));
            }
        } else {
            parts.add(new Part(path, offset, type.component()));
        }
    }
}
