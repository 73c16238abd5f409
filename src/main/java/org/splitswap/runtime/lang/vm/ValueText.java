package org.splitswap.runtime.lang.vm;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;

/** Writes values as a debugger shows them. */
final class ValueText {
    static final String UNSET = LaneVariable.UNSET;

    private static final int SHOWN_ELEMENTS = 16;

    /** Keeps arrays of arrays of arrays to a few lines. */
    private static final int LONGEST = 1_000;

    private final Memory memory;
    private final Inspector.Names names;

    ValueText(Memory memory, Inspector.Names names) {
        this.memory = memory;
        this.names = names;
    }

    /** One component of a value of that type. */
    String of(Type type, long bits) {
        if (type instanceof Type.Handle handle) {
            return bits == 0 ? "0" : names.nameOf(handle.name(), (int) bits);
        }
        if (!(type instanceof Type.Pointer pointer)) {
            return type.component().format(bits);
        }
        MemoryObject object = memory.objectOf(bits);
        return object.size() == 0
                ? "NULL"
                : "&"
                        + object.path(
                                Pointers.offset(bits),
                                Math.max(1, pointer.target().type().size()));
    }

    static String vector(Type type, IntFunction<String> component) {
        return type.components() == 1
                ? component.apply(0)
                : IntStream.range(0, type.components()).mapToObj(component).collect(Collectors.joining(", ", "(", ")"));
    }

    String of(MemoryObject object, int lane) {
        StringBuilder text = new StringBuilder();
        append(text, object, object.type(), object.position(lane, 0));
        return text.toString();
    }

    /** The parts of a shared object that hold these bytes: one value, or several in brackets. */
    String of(MemoryObject object, int offset, int bytes) {
        Type type = object.type();
        int start = 0;
        while (type.size() > bytes || type instanceof Type.Array) {
            if (type instanceof Struct struct) {
                int within = offset - start;
                Struct.Field holder = struct.fields().stream()
                        .filter(field -> field.offset() <= within)
                        .reduce((a, b) -> b)
                        .orElseThrow();
                type = holder.type();
                start += holder.offset();
            } else if (type instanceof Type.Array || type instanceof Type.Vector) {
                type = type instanceof Type.Array array ? array.element() : type.component();
                start += (offset - start) / type.size() * type.size();
            } else {
                break;
            }
        }
        StringBuilder text = new StringBuilder();
        append(text, object, type, start);
        int parts = 1;
        for (int at = start + type.size();
                at + type.size() <= offset + bytes && parts < SHOWN_ELEMENTS;
                at += type.size()) {
            append(text.append(", "), object, type, at);
            parts++;
        }
        return parts == 1 ? text.toString() : "(" + text + ")";
    }

    private void append(StringBuilder text, MemoryObject object, Type type, int position) {
        if (!type.isAggregate()) {
            Scalar scalar = type.component();
            text.append(vector(
                    type,
                    i -> object.isSet(position + i * scalar.size(), scalar)
                            ? of(type, object.read(position + i * scalar.size(), scalar))
                            : UNSET));
            return;
        }
        int count = type instanceof Type.Array array
                ? array.length()
                : ((Struct) type).fields().size();
        text.append('{');
        for (int i = 0; i < count; i++) {
            text.append(i == 0 ? "" : ", ");
            if (text.length() > LONGEST || (i == SHOWN_ELEMENTS && type instanceof Type.Array)) {
                text.append('…');
                break;
            }
            if (type instanceof Type.Array array) {
                append(
                        text,
                        object,
                        array.element(),
                        position + i * array.element().size());
            } else {
                Struct.Field field = ((Struct) type).fields().get(i);
                append(text.append(field.name()).append(" = "), object, field.type(), position + field.offset());
            }
        }
        text.append('}');
    }
}
