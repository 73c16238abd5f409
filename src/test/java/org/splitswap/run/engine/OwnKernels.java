package org.splitswap.run.engine;

/** Scenarios with a kernel of the user's own. */
public final class OwnKernels {
    private OwnKernels() {}

    /** A kernel whose body starts on line 3, where {@code i} is the work-item. */
    public static String text(String body) {
        return "__kernel void mine(__global const float2 *points, __global int *labels, int count, float pan_x, float pan_y) {\n"
                + "    int i = get_global_id(0);\n    " + body + "\n}\n";
    }

    /** The same behind a guard, so that its body is on line 4. */
    public static String guarded(String body) {
        return text("if (i >= count) return;\n    " + body);
    }

    /** Its kernel starts on line 3 of the scenario. {@code keys} are the pipeline's others, such as {@code "frames: 2"}. */
    public static String pipeline(String kernel, String... keys) {
        return "pipeline:\n  kernel: |\n" + kernel.indent(4)
                + String.join("\n", keys).indent(2);
    }
}
