package org.splitswap.course.homework.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Random;
import org.splitswap.course.homework.problem.ProblemKind;

/** Where the chance in a problem comes from. The same words give the same dice on every machine and in every release. */
final class Dice {
    /** Neighbouring seeds would start alike, so they are spread by the golden ratio. */
    private static final long SPREAD = 0x9e3779b97f4a7c15L;

    private Dice() {}

    static Random forSeed(ProblemKind kind, long seed) {
        return new Random((seed + kind.ordinal() * 1_000_003L) * SPREAD);
    }

    /** Dice that nobody can foretell who lacks one of the words. */
    static Random forWords(String... words) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256")
                    .digest(String.join("\0", words).getBytes(UTF_8));
            return new Random(ByteBuffer.wrap(hash).getLong());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** A whole number within bounds, both included. */
    static int between(Random random, int least, int most) {
        return least + random.nextInt(most - least + 1);
    }
}
