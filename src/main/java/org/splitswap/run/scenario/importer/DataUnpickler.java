package org.splitswap.run.scenario.importer;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipException;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Sizes;

/**
 * Reads a pickle of plain data: numbers, text, lists and dictionaries. A pickle is a program, and any opcode that could
 * look up or call something is refused before the library sees it.
 */
final class DataUnpickler extends Unpickler {
    private static final BitSet DATA = setOf(
            Opcodes.PROTO,
            Opcodes.FRAME,
            Opcodes.STOP,
            Opcodes.MARK,
            Opcodes.POP,
            Opcodes.POP_MARK,
            Opcodes.DUP,
            Opcodes.NONE,
            Opcodes.NEWTRUE,
            Opcodes.NEWFALSE,
            Opcodes.INT,
            Opcodes.BININT,
            Opcodes.BININT1,
            Opcodes.BININT2,
            Opcodes.LONG,
            Opcodes.LONG1,
            Opcodes.FLOAT,
            Opcodes.BINFLOAT,
            Opcodes.STRING,
            Opcodes.BINSTRING,
            Opcodes.SHORT_BINSTRING,
            Opcodes.UNICODE,
            Opcodes.BINUNICODE,
            Opcodes.SHORT_BINUNICODE,
            Opcodes.BINBYTES,
            Opcodes.SHORT_BINBYTES,
            Opcodes.EMPTY_LIST,
            Opcodes.LIST,
            Opcodes.APPEND,
            Opcodes.APPENDS,
            Opcodes.EMPTY_TUPLE,
            Opcodes.TUPLE,
            Opcodes.TUPLE1,
            Opcodes.TUPLE2,
            Opcodes.TUPLE3,
            Opcodes.EMPTY_DICT,
            Opcodes.DICT,
            Opcodes.SETITEM,
            Opcodes.SETITEMS,
            Opcodes.EMPTY_SET,
            Opcodes.ADDITEMS,
            Opcodes.FROZENSET,
            Opcodes.GET,
            Opcodes.BINGET,
            Opcodes.LONG_BINGET,
            Opcodes.PUT,
            Opcodes.BINPUT,
            Opcodes.LONG_BINPUT,
            Opcodes.MEMOIZE);

    private static final BitSet CODE = setOf(
            Opcodes.GLOBAL,
            Opcodes.STACK_GLOBAL,
            Opcodes.INST,
            Opcodes.OBJ,
            Opcodes.NEWOBJ,
            Opcodes.NEWOBJ_EX,
            Opcodes.REDUCE,
            Opcodes.BUILD,
            Opcodes.EXT1,
            Opcodes.EXT2,
            Opcodes.EXT4,
            Opcodes.PERSID,
            Opcodes.BINPERSID);

    /** The library allocates whatever length a text claims. No name of a file or of a C++ function comes near this. */
    private static final long LONGEST_TEXT_BYTES = 16 * Sizes.M;

    private final Function<Map<?, ?>, Object> shrink;
    private int newestDictionary;

    private DataUnpickler(Function<Map<?, ?>, Object> shrink) {
        this.shrink = shrink;
        memo = new Memo();
    }

    /**
     * The value of a pickle.
     *
     * @param shrink gives what to keep in place of a dictionary that holds no other, since millions would fill the heap
     */
    static @Nullable Object read(BufferedInputStream in, Function<Map<?, ?>, Object> shrink) throws IOException {
        try {
            return new DataUnpickler(shrink).load(in);
        } catch (BadInputException | CancellationException | ZipException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // The library trips over bad bytes in many ways, and has no exception of its own for the end of the file.
            throw e instanceof EOFException || in.read() < 0
                    ? new BadInputException(
                            "this pickle is cut short (truncated); copy it again, or let the program finish writing it")
                    : damaged("its values do not fit together");
        }
    }

    @Override
    protected Object dispatch(short opcode) throws IOException {
        if (opcode < 0 || !DATA.get(opcode)) {
            throw opcode >= 0 && CODE.get(opcode)
                    ? new BadInputException(
                            "this pickle names a Python class or function, so it is refused: loading it could run code. A memory snapshot from torch.cuda.memory._dump_snapshot holds only plain data")
                    : damaged("0x%02x is no opcode for a snapshot's data".formatted(opcode));
        }
        if (opcode == Opcodes.BINUNICODE || opcode == Opcodes.BINSTRING || opcode == Opcodes.BINBYTES) {
            requireShortText();
        }
        Object result = super.dispatch(opcode);
        if (opcode == Opcodes.EMPTY_DICT) {
            newestDictionary = memo.size();
        } else if (opcode == Opcodes.SETITEMS) {
            shrinkNewest();
        }
        return result;
    }

    @SuppressWarnings("ReferenceEquality") // the memo must hold this very dictionary, not an equal one
    private void shrinkNewest() {
        if (stack.peek() instanceof Map<?, ?> filled && memo.get(newestDictionary) == filled) {
            Object kept = shrink.apply(filled);
            stack.pop();
            stack.add(kept);
            memo.put(newestDictionary, kept);
        }
    }

    private void requireShortText() throws IOException {
        input.mark(Integer.BYTES);
        long length = Integer.toUnsignedLong(Integer.reverseBytes(new DataInputStream(input).readInt()));
        input.reset();
        if (length > LONGEST_TEXT_BYTES) {
            throw damaged("one text in it claims " + Sizes.format(length));
        }
    }

    private static BadInputException damaged(String why) {
        return new BadInputException("this pickle is damaged: " + why);
    }

    private static BitSet setOf(int... opcodes) {
        BitSet set = new BitSet();
        IntStream.of(opcodes).forEach(set::set);
        return set;
    }

    /** The values that a pickle may refer to again. It numbers its millions as they come, so a list can hold them. */
    private static final class Memo extends AbstractMap<Integer, Object> {
        private final List<@Nullable Object> values = new ArrayList<>();

        @Override
        public @Nullable Object put(Integer number, Object value) {
            if (number == 1 && values.isEmpty()) {
                values.add(null); // some picklers count from 1
            }
            if (number < values.size()) {
                return values.set(number, value);
            }
            values.add(number, value);
            return null;
        }

        @Override
        public boolean containsKey(Object key) {
            return key instanceof Integer number && number >= 0 && number < values.size();
        }

        @Override
        public @Nullable Object get(Object key) {
            return containsKey(key) ? values.get((Integer) key) : null;
        }

        @Override
        public int size() {
            return values.size();
        }

        @Override
        public Set<Map.Entry<Integer, Object>> entrySet() {
            return IntStream.range(0, size())
                    .<Map.Entry<Integer, Object>>mapToObj(
                            number -> new SimpleImmutableEntry<>(number, values.get(number)))
                    .collect(Collectors.toSet());
        }
    }
}
