/**
 * The worker process, which is the only one that loads OpenCL. A driver that crashes or hangs there costs one run.
 *
 * <pre>
 *   Worker, WorkerProcess                        WorkerMain
 *     starts it             ── command line ──►    searches for devices
 *     has the inventory     ◄─── socket ───────
 *     sends a job           ─── stdin ────────►    runs it on a thread of its own
 *     shows progress        ◄─── socket ───────    another thread reports, and passes glimpses on
 *     has the result        ◄─── socket ───────
 *     ends, or is killed    ─── stdin closes ─►    halts
 * </pre>
 *
 * <p>Replies take a socket because drivers print to standard output.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.engine.worker;

import org.jspecify.annotations.NullMarked;
