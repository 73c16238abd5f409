package org.splitswap.runtime.device.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.Pointer;

/**
 * Room for one number on its way to or from the driver. It lies outside the heap, since JOCL takes up to three times as long over
 * a call with an array, and a frame makes dozens of such calls.
 */
record Word(ByteBuffer bytes, Pointer pointer) {
    private static final ThreadLocal<Word> OWN = ThreadLocal.withInitial(() -> {
        ByteBuffer bytes = ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
        return new Word(bytes, Pointer.to(bytes));
    });

    /** The calling thread's, which is good for one call at a time. */
    static Word get() {
        return OWN.get();
    }

    /** Points at a number, for a call that copies it at once. */
    static Pointer of(int bits) {
        Word word = get();
        word.bytes.putInt(0, bits);
        return word.pointer;
    }
}
