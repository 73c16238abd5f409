package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a beginner is told. Rows are written as in {@link LanguageTest}, so a body starts on line 2. */
class MessagesTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            int x = 1¶¶out(x); => 2:10: expected ';' at the end of the declaration
            next_tick()¶next_tick(); => 2:12: expected ';' at the end of the statement
            struct s { int a; }¶int b; => 2:20: expected ';' after the struct
            wait(render(0, 0); => 2:18: expected ')' to close the '(', but found ';'
            for (int f = 0, f < 3, f++) {} => 2:15: expected ';' between the parts of 'for', but found ','
            ¶  for (;;) {¶    if (1) {¶      break;¶  } => 4:12: the '{' of line 4 is never closed
            void a(void) {¶  if (1) {¶} § => the '{' of line 2 is never closed
            } next_tick(); => a statement must be inside a function; look above it for a '}' too many
            if (1); out(1); else out(2); => this 'else' has no 'if' just before it
            /* open => 2:1: this comment is never closed
            queue uploads = new_queue(); finish(upolads); => 'upolads' is not declared; did you mean 'uploads'?
            uplod(0, 0, 0); => did you mean 'upload'?
            out(frames); => did you mean 'FRAMES'?
            evnt e = 0; => 'evnt' is not a type; did you mean 'event'?
            whlie (1) {} => did you mean 'while'?
            { event sent = 0; }¶wait(sent); => 3:6: 'sent' is not known here: it was declared on line 2, inside a block that has ended
            later(); }¶void later(void) { => 'later' is not declared until line 3
            void f(void); § f(); => 'f' has a prototype on line 1, but no body
            int FRAMES = 2; => expected a name, but found '3' (from the macro FRAMES)
            queue q = 0; upload(q, 0, q); => argument 3 of upload ('in') must be a buffer, but 'q' is a queue. It is declared as event upload(queue q, int frame, buffer in, event after...)
            upload(0, 0); => too few arguments for upload: 'in' is missing. It is declared as event upload(
            buffer in[2]; upload(0, 0, in); => 'in' is an array of buffer; pick one element, as in in[0]
            finish(0, 0); => finish takes 1 argument, not 2
            queue q = new_queue; => 'new_queue' is a function, so expected '('
            event e = wait(0); => 'wait' returns nothing
            event done[2];¶done(0); => the variable 'done' of line 2 hides the function
            queue queue = 0;¶queue other = 0; => 'queue' is no longer a type here
            event e = 1; => 'e' needs an event, but this is an int
            event e = (event) 1; => an int cannot be cast to event
            event e = 0; e++; => 'e' is an event, which can only be copied
            event e = 0; queue q = 0; out(e == q); => an event cannot be compared with a queue
            const int n = 1; n = 2; => 'n' is const
            queue q = new_queue(); § => must be a constant; assign this inside a function
            int a[2] = {1, 2, 3}; => too many values for 'a'
            for (f = 0; f < 2; f++) {} => 'f' is not declared; a new variable needs its type
            for (int f = 0; f < 2; f++);¶out(f); => the ';' just after that loop's ')' is its whole body
            if (1 and 2) {} => 'and' is not a word of C; write &&
            event[] e = {0}; => an array's brackets follow its name
            upload(0 0, 0); => expected ',' or ')', but found '0'
            int x; const int *p = &x; p[0] = 1; => what 'p' points to is const
            event e[1] = {0}; wait_any(e - 500000000, 500000001); => index -500000000 is outside 'e'
            out(08); => a leading 0 makes it octal
            double d; => 'double' is valid C, but outside the subset that SplitSwap runs; use float
            goto end; => 'goto' is valid C, but outside
            union { int a; } u; => 'union' is valid C, but outside
            printf("%d", 1); => 'printf' is valid C, but outside
            int *p = malloc(4); => 'malloc' is valid C, but outside
            void (*f)(void); => a pointer to a function is valid C, but outside
            int n = 2; event e[n]; => an array whose length is worked out as the program runs is valid C
            ¶#include "mine.h" => #include "mine.h" is valid C, but outside
            ¶#include <cuda_runtime.h> => is a header of CUDA
            ¶#if 1 => 3:2: this #if has no #endif
            ¶#defin X => did you mean #define?
            cudaStream_t s; => 'cudaStream_t' belongs to CUDA; here, use the type queue
            cudaMemcpyAsync(0, 0); => here, use upload(…) or readback(…)
            label<<<1, 64>>>(0); => '<<<' belongs to CUDA; here, use compute(…)
            __global__ void k(void) {} § => in OpenCL C, write __kernel
            clFinish(0); => belongs to OpenCL's host API; here, use finish(q)
            out(get_global_id(0)); => belongs in a kernel, and this is a host loop
            out(3 – 1); => 2:7: – is a typographic dash
            out(‘a’); => ‘ is a typographic quote
            int x;¶out(x); => 3:5: 'x' is read before it has been given a value
            int x = x + 1; => 'x' is read before
            for (int i = 0; i < 2; i++) { int x; if (i == 0) x = 1; out(x); } => 'x' is read before
            switch (1) { int x = 1; case 1: out(x); } => 'x' is read before
            event drawn[2]; int s = 1; wait(drawn[s]); => 'drawn[1]' is read before
            event e[2]; e[0] = 0; wait_any(e, 2); => 'e[1]' is read before
            struct { int a, b; } s, t; s.a = 1; t = s; out(t.a); out(t.b); => 't.b' is read before
            event e[2] = {0}; wait_any(e, 3); => index 2 is outside 'e', which has 2 elements (0 to 1)
            int a[2][3] = {0}, i = 3; a[0][i] = 1; => index 3 is outside 'a[0]', which has 3 elements
            int a[2], *p = a; p[-1] = 0; => index -1 is outside 'a'
            int a[2], b[2], *p = a; p[1L << 30] = 0; => this index is far outside 'a'
            int n = 0; out(1 % n); => 2:20: division by zero: 'n' is 0
            int *p = NULL; p[1] = 0; => 'p' is null
            int *f(void) { int x = 1; return &x; } § int *p = f(); f(); out(*p); => 'p' points to 'x', which no longer exists
            int f(int n) { if (n) return 1; } § f(0); out(f(0)); => 1:33: 'f' ends here without returning a value
            void f(void) { f(); } § f(); => 1:16: this call of 'f' is past the limit of 1,000 calls
            for (int f = 0; f < 9000; f++)¶while (f == 8000) {} => 3:1: this loop does not end
            while (1)¶for (int i = 0; i < 20000; i++) {} => 2:1: this loop does not end
            void spin(void) { for (;;) next_tick(); } § for (int f = 0; f < 2; f++) spin(); => 1:19: this loop does not end
            int f(int n) { return n ? f(n - 1) + f(n - 1) : 0; } § f(60); => does not end within its limit of steps
            int a[100000000]; => this array is past the limit of 32M
            void f(void) { char a[1000000]; f(); } § f(); => the memory for 'a' is past the limit of 32M
            """)
    void aMistakeSaysWhereAndWhy(String row, String expected) {
        assertThat(Hosts.fault(LanguageTest.program(row))).hasMessageContaining(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            `` => 1:1: expected a function void host(void), where the program starts
            int main(void) { return 0; } => if 'main' is that function, rename it
            int host(int n) { return n; } => 1:5: expected void host(void), but this is int host(int n)
            void host {} => 1:10: expected the function's parameters
            host() {} => expected a type before 'host'
            """)
    void aLoopNeedsItsEntry(String text, String expected) {
        assertThat(Hosts.fault(text)).hasMessageContaining(expected);
    }

    @Test
    void aFaultKeepsItsPlace() {
        SourceException fault = Hosts.fault(Hosts.inHost("\tfinish(nothing);"));
        assertThat(List.of(fault.line(), fault.column(), fault.length())).containsExactly(2, 9, 7);
        assertThat(fault.placedAt("scenario.yaml", 7)).hasMessage("loop.c:2:9: " + fault.reason());
        assertThat(Hosts.start(Hosts.inHost(" finish(0);")).run().orElseThrow().fault("no queue"))
                .hasMessage("loop.c:2:2: no queue");
    }

    @Test
    void anInterruptStopsAnEndlessLoop() {
        Machine machine = Hosts.start(Hosts.inHost("for (;;) {}"));
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(machine::run).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }
}
