#pragma OPENCL FP_CONTRACT OFF

typedef struct { float2 position, velocity; float mass; int alive; } Particle;
typedef struct Settings { float dt; int steps; float2 gravity; } Settings;
struct Best { float distance; int index; };
typedef struct { float2 low, high; } Box;
typedef struct { uchar r, g, b; } Pixel;
typedef struct { int top; int items[8]; } Stack;
typedef float2 complex_t;

//! move 32/16 particles~32 settings=0.25,3,0,-2
__kernel void move(__global Particle *particles, const Settings settings) {
    Particle p = particles[get_global_id(0)];
    for (int s = 0; s < settings.steps; s++) {
        p.velocity += settings.gravity * settings.dt;
        p.position += p.velocity * settings.dt;
    }
    p.alive = p.position.y > 15;
    particles[get_global_id(0)] = p;
}

//! bounce 32/16 particles~32 box=1
__kernel void bounce(__global Particle *particles, __constant Box *box) {
    __global Particle *p = &particles[get_global_id(0)];
    if (p->position.x < box->low.x || (*p).position.x > box[0].high.x) p->velocity.x *= -1;
    p->position = fmin(fmax(p->position, box->low), 20.0f);
}

static struct Best better(struct Best a, struct Best b) {
    return b.distance < a.distance ? b : a;
}

//! nearest_centre 64/32 points=64 centres=5 labels=64 k=5
__kernel void nearest_centre(__global const float2 *points, __constant float2 *centres, __global int *labels, int k) {
    struct Best best = {.distance = INFINITY, .index = -1};
    for (int c = 0; c < k; c++) {
        float2 d = points[get_global_id(0)] - centres[c];
        best = better(best, (struct Best) {dot(d, d), c});
    }
    labels[get_global_id(0)] = best.index;
}

//! bounding_box 64/32 points=64 boxes=2 s=32
__kernel void bounding_box(__global const float2 *points, __global Box *boxes, __local Box *s) {
    int me = get_local_id(0);
    s[me].low = s[me].high = points[get_global_id(0)];
    for (int k = 16; k > 0; k /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < k) {
            Box other = s[me + k];
            s[me] = (Box) {min(s[me].low, other.low), max(s[me].high, other.high)};
        }
    }
    if (me == 0) boxes[get_group_id(0)] = s[0];
}

//! swap_channels 32/16 image~32
__kernel void swap_channels(__global Pixel *image) {
    Pixel old = image[get_global_id(0)], swapped = {old.b, old.g, old.r};
    image[get_global_id(0)] = swapped;
}

void push(Stack *stack, int item) { stack->items[stack->top++] = item; }
int pop(Stack *stack) { return stack->items[--stack->top]; }

//! walk_tree 16/16 tree=15 sums=16
__kernel void walk_tree(__global const int *tree, __global int *sums) {
    Stack stack;
    stack.top = 0;
    push(&stack, get_global_id(0));
    while (stack.top > 0) {
        int node = pop(&stack);
        if (node >= 15) continue;
        sums[get_global_id(0)] += tree[node];
        push(&stack, 2 * node + 1), push(&stack, 2 * node + 2);
    }
}

__constant float2 STAR[] = {(float2) (2, 2), (float2) (12, 8), {22, 3}, {18, 23}, {11, 12}, {4, 20}};

//! point_in_polygon 64/32 points=64 inside=64
__kernel void point_in_polygon(__global const float2 *points, __global int *inside) {
    const int n = sizeof STAR / sizeof *STAR;
    float2 p = points[get_global_id(0)];
    bool in = false;
    for (int i = 0, j = n - 1; i < n; j = i++) {
        float2 a = STAR[i], b = STAR[j];
        if ((a.y > p.y) != (b.y > p.y) && p.x < (b.x - a.x) * (p.y - a.y) / (b.y - a.y) + a.x) in = !in;
    }
    inside[get_global_id(0)] = in;
}

inline complex_t times(complex_t a, complex_t b) {
    return (complex_t) (a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

//! horner 16/16 z=16 out=16
__kernel void horner(__global const complex_t *z, __global complex_t *out) {
    __constant float coefficients[4] = {1.5f, -2, 0.25f, 3e0f};
    complex_t sum = 0;
    for (int k = 3; k >= 0; --k) {
        sum = times(sum, z[get_global_id(0)]);
        sum.x += coefficients[k];
    }
    out[get_global_id(0)] = sum;
}

//! calls_a_kernel 16/16 z=16 out=16
__kernel void calls_a_kernel(__global const Pixel *z, __global Pixel *out) {
    out[get_global_id(0)] = z[15 - get_global_id(0)];
    swap_channels(out);
}
