package org.splitswap.runtime.lang.tree;

/** The type of a value. Its text is its spelling in C. */
public sealed interface Type permits Scalar, Struct, Nothing, Type.Vector, Type.Handle, Type.Pointer, Type.Array {

    /** In bytes, or 0 if it is not known. */
    int size();

    default int alignment() {
        return size();
    }

    /** How many registers a value takes. For a struct, that register holds its address. */
    default int components() {
        return 1;
    }

    /** How one component is stored. */
    default Scalar component() {
        return Scalar.LONG;
    }

    /** How many pointers, arrays and structs lie inside each other. */
    default int depth() {
        return 0;
    }

    default boolean isInteger() {
        return this instanceof Scalar && this != Scalar.FLOAT;
    }

    default boolean isNumeric() {
        return this instanceof Scalar || this instanceof Vector;
    }

    default boolean isAggregate() {
        return this instanceof Struct || this instanceof Array;
    }

    /** With "a" or "an" in front. */
    default String withArticle() {
        return ("aeio".indexOf(toString().charAt(0)) >= 0 ? "an " : "a ") + this;
    }

    /** A scalar, or a vector of them. */
    static Type of(Scalar component, int components) {
        return components == 1 ? component : new Vector(component, components);
    }

    /** Such as {@code float4}. */
    record Vector(Scalar component, int components) implements Type {
        @Override
        public int size() {
            return component.size() * components;
        }

        @Override
        public String toString() {
            return component.toString() + components;
        }
    }

    /** An opaque value that a library hands out. */
    record Handle(String name) implements Type {
        @Override
        public int size() {
            return Integer.BYTES;
        }

        @Override
        public Scalar component() {
            return Scalar.INT;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** See {@link Pointers} for its bits. */
    record Pointer(Qualified target) implements Type {
        @Override
        public int size() {
            return Long.BYTES;
        }

        @Override
        public int depth() {
            return 1 + (target.type() instanceof Struct ? 0 : target.type().depth());
        }

        @Override
        public String toString() {
            return target + (target.type() instanceof Pointer ? "*" : " *");
        }
    }

    /** The length is 0 while it is not known. */
    record Array(Type element, int length) implements Type {
        @Override
        public int size() {
            return element.size() * length;
        }

        @Override
        public int alignment() {
            return element.alignment();
        }

        @Override
        public int depth() {
            return 1 + element.depth();
        }

        @Override
        public String toString() {
            StringBuilder lengths = new StringBuilder();
            Type inner = this;
            while (inner instanceof Array array) {
                lengths.append(array.length == 0 ? "[]" : "[" + array.length + "]");
                inner = array.element;
            }
            return inner.toString() + lengths;
        }
    }
}
