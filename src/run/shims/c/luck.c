/* Steers rand() and random(), and seeds the system's entropy. */
#include "shim.h"
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

/* The next steered value among 2^bits, from the middle of its bucket and congruent to its
 * index, so that it serves `% range` and scaling alike. */
static int steer(int bits, uint64_t *value) {
    static uint64_t generation, next;
    const volatile struct luck *luck = judge_luck();
    if (luck->generation != generation) {
        generation = luck->generation;
        next = 0;
    }
    if (next >= luck->pairs)
        return 0;
    uint64_t index = luck->queue[next].index, range = luck->queue[next].range;
    uint64_t middle = ((2 * index + 1) << (bits - 1)) / range;
    *value = middle - middle % range + index;
    /* The top bucket of a wide range may hold no such value. The remainder then comes first,
     * unless no value at all has it. */
    if (*value >> bits)
        *value = *value >= range ? *value - range : middle;
    next++;
    return 1;
}

/* The natural draw is always made, so steering never shifts the seeded stream. */
static uint64_t draw(int bits, uint64_t value) {
    if (!judge_luck())
        return value;
    int steered = steer(bits, &value);
    if (judge_luck()->log_draws)
        judge_report("rand;%llu;%d;%d", (unsigned long long)value, bits, steered);
    return value;
}

/* prelude.h sets 15 for a program that relies on Visual Studio's RAND_MAX. */
SHIM int judge_rand_bits = 31;

SHIM int rand(void) { return draw(judge_rand_bits, REAL(rand)() >> (31 - judge_rand_bits)); }
SHIM long random(void) { return draw(31, REAL(random)()); }
SHIM long lrand48(void) { return draw(31, REAL(lrand48)()); }

/* SplitMix64. */
static uint64_t entropy(void) {
    static uint64_t count;
    uint64_t mixed = (judge_luck() ? judge_luck()->seed : 0) + ++count * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

SHIM ssize_t getrandom(void *out, size_t size, unsigned flags) {
    if (!judge_luck())
        return REAL(getrandom)(out, size, flags);
    for (size_t at = 0; at < size; at++)
        ((unsigned char *)out)[at] = entropy();
    return size;
}

SHIM int getentropy(void *out, size_t size) { return getrandom(out, size, 0) < 0 ? -1 : 0; }

#ifndef PRELOADED
/* std::random_device::_M_getval(). It mostly seeds an engine, so it takes no steering. */
SHIM unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    (void)device;
    return entropy();
}

SHIM uint32_t arc4random(void) { return draw(32, (uint32_t)entropy()); }
SHIM uint32_t arc4random_uniform(uint32_t range) { return range ? arc4random() % range : 0; }
#endif
