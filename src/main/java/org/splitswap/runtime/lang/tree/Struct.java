package org.splitswap.runtime.lang.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct type, laid out as C does. It has no size until its closing brace, so it can point to itself. */
public final class Struct implements Type {
    /** A member, with its offset in bytes. */
    public record Field(String name, Qualified declared, int offset) {
        public Type type() {
            return declared.type();
        }
    }

    private final Map<String, Field> byName = new HashMap<>();
    private final List<Field> fields = new ArrayList<>();
    private String name;
    private int end;
    private int alignment = 1;
    private int depth;
    private boolean opened;
    private boolean complete;

    /** The tag may be empty. */
    public Struct(String tag) {
        name = ("struct " + tag).strip();
    }

    /** A struct without a tag goes by the name of its typedef. */
    public void alsoCalled(String alias) {
        if (name.equals("struct")) {
            name = alias;
        }
    }

    /** Returns false if its fields have been given before. */
    public boolean open() {
        boolean first = !opened;
        opened = true;
        return first;
    }

    /** Returns the bytes so far. */
    public int add(String fieldName, Qualified declared) {
        Type type = declared.type();
        Field field = new Field(fieldName, declared, roundUp(end, type.alignment()));
        fields.add(field);
        byName.put(fieldName, field);
        end = field.offset() + type.size();
        alignment = Math.max(alignment, type.alignment());
        depth = Math.max(depth, 1 + type.depth());
        return end;
    }

    public void close() {
        complete = true;
    }

    public List<Field> fields() {
        return Collections.unmodifiableList(fields);
    }

    public @Nullable Field field(String fieldName) {
        return byName.get(fieldName);
    }

    @Override
    public int size() {
        return complete ? roundUp(end, alignment) : 0;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public String toString() {
        return name;
    }

    private static int roundUp(int bytes, int unit) {
        return (bytes + unit - 1) / unit * unit;
    }
}
