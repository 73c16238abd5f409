package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What programs compute. In a row, {@code ¶} is a line break, and what stands before {@code §} is outside host(). */
class LanguageTest {
    static String program(String row) {
        int split = row.indexOf('§');
        return (row.substring(0, Math.max(0, split)) + (split < 0 ? "" : "\n") + Hosts.inHost(row.substring(split + 1)))
                .replace('¶', '\n');
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            out(1 + 2 * 3, 7 / 2, -7 / 2, -7 % 3, 1 << 4 | 1, ~5 & 0xf, 010, 0b11, 'a', '\\n'); => 7 3 -3 -1 17 10 8 3 97 10
            out(-1 < 1u, -1 < 1L, -1L < 1u, -1 < 1ul, 0xffffffff > 0, 4294967295 == -1, sizeof 2147483648); => 0 1 1 0 1 0 8
            char c = 200; uchar u = -1; short s = 70000; bool b = 256; out(c, u, s, b, u + u, sizeof(c + c)); => -56 255 4464 1 510 4
            int m = INT_MIN; out(m / -1, m % -1, INT_MAX + 1, 1 << same(33), -8 >> 1, 0x80000000 >> 31); => -2147483648 0 -2147483648 2 -4 1
            float f = 0.5; f *= 7; int i = 7; i *= 0.5; out(f * 2, i, -2.9f, 1 / 2.0 > 0, !0.0f, (bool) 0.1, !-0.0); => 7 3 -2 1 1 1 1
            int i = 5, j = i++, k = --i; i <<= 2; i %= 7; out(i, j, k); out((i = 1, i + 1)); => 6 5 5 2
            int n = 0; 0 && n++; 1 || n++; 1 && n++; out(n, n ? 2 : 1 / 0, 2 && 3); => 1 2 1
            int a[2][3] = {{1, 2}, {4}}, b[] = {[3] = 7, 8}, c[2][2] = {1, 2, 3}; out(a[0][1], a[1][2], sizeof b / sizeof *b, b[4], c[1][0]); => 2 0 5 8 3
            int a[4] = {1, 2, 3, 4}, *p = a + 1, *end = &a[4], **q = &p; *p++ = 9; out(a[1], **q, end - p, p < end, p[-2]); => 9 3 2 1 1
            int a[2][2] = {1, 2, 3, 4}, (*row)[2] = a + 1; void *any = *row; out((*row)[1], *(int *) any, ((uchar *) a)[4]); => 4 3 2
            typedef struct { char c; long l; short s[3]; } T; T t = {.l = 5, {1, 2}}, u = t; u.s[0]++; out(sizeof t, t.s[0], u.s[0], (&u)->l); => 24 1 2 5
            struct p { int x, y; }; struct p flip(struct p a) { int t = a.x; a.x = a.y; a.y = t; return a; } § struct p a = {1, 2}, b[] = {flip(a), 3, 4}; out(a.x, b[0].x, flip(b[1]).x); => 1 2 4
            struct node { int v; struct node *next; } b = {2, NULL}, a = {1, &b}; for (struct node *n = &a; n; n = n->next) out(n->v); => 1 2
            int last(int n, int a[n][2]) { return 1[a[n - 1]]; } § int a[][2] = {1, 2, 3, 4}; out(last(2, a)); => 4
            enum { A, B = 5, C }; const int N = C + 1; int a[N]; out(A, C, sizeof a); => 0 6 28
            int total, table[] = {4, 5}, *second = &table[1]; int next(void) { static int n = 10; return n++; } § next(); out(next(), total, *second); => 11 0 5
            int odd(int); int even(int n) { return n == 0 || odd(n - 1); } int odd(int n) { return n && even(n - 1); } § out(even(900), odd(8)); => 1 0
            int fib(int n) { return n < 2 ? same(n) : fib(n - 1) + fib(same(n - 2)); } § out(1 + fib(10) * same(2)); => 111
            void swap(int *a, int b[]) { int t = *a; *a = *b; *b = t; } int via(int n) { int m = 0; swap(&n, &m); return m; } § out(via(3)); => 3
            for (int i = 0; i < 5; i++) switch (i) { case 0: out(0); case 1: out(1); break; default: out(9); break; case 3: continue; } => 0 1 1 9 9
            int i = 0; do { if (++i == 2) continue; out(i); } while (i < 3); for (;;) { while (1) break; if (i++ > 3) return; out(i); } => 1 3 4
            int x = 1; { int x = 2; out(x); } for (int x = 3; x < 4; x++) out(x); out(x); => 2 3 1
            event done[2] = {0, NULL}; int part = 1, local = 2, kernel = 3; queue queue = new_queue(); out(!done[1], part + local + kernel, queue != 0); => 1 6 1
            event a = render(0, 0), b = FRAMES > 9 ? a : 0; out(a == b, a ? 1 : 0, wait_any((event[]) {a, b}, 2), wait_any(&a, 1)); => 0 1 1 0
            event e[100000] = {0}; uint32_t u = 1; size_t n = sizeof e; int64_t big = 1LL << 40; out(n, big >> 39, min(u, 2), abs(-2) - 3 < 0); => 400000 2 1 1
            ¶#include <stdbool.h>¶#pragma once¶#define SQ(x) ((x) * (x))¶#define TWO SQ(1) + 1¶§ out(SQ(TWO), __LINE__); => 4 8
            ¶#define CAT(a, b) a ## b¶#define ALL(...) out(0, ##__VA_ARGS__)¶#define x1 x1 + 1¶§ ¶#undef x1¶int x1 = 4;¶#define x1 x1 + 1¶ALL(CAT(x, 1), CAT(, 2)); ALL(); => 0 5 2 0
            ¶#if SETS > 2 || !defined FRAMES¶it's ignored¶#elif 0 && 1 / 0¶#elif UNKNOWN + 1¶out(1);¶#else¶out(2);¶#endif => 1
            """)
    void aProgramGivesWhatCGives(String row, String expected) {
        assertThat(Hosts.output(program(row))).isEqualTo(expected);
    }

    @Test
    void textAsEditorsAndSlidesSaveItIsTheSameProgram() {
        String clean =
                "#define N \\\n 3\nvoid host(void) {\n    // größer — “quoted” 😀\n    int größe = N;\n    out(größe);\n    out(1 / (größe - 3));\n}";
        for (String text : List.of(
                clean.replace("\n", "\r\n"),
                clean.replace("\n", "\r"),
                "\uFEFF" + clean,
                clean.replace(' ', '\u00A0'),
                clean.replace(' ', '\t'),
                clean.replace("\\\n", "\\ \n"))) {
            assertThat(Hosts.fault(text))
                    .hasMessage(Hosts.fault(clean).getMessage())
                    .hasMessageStartingWith("loop.c:7:14: division by zero");
        }
    }
}
