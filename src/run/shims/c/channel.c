/* What the judge and the shim tell each other. */
#include "shim.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { REPORTS_FD = 60, LUCK_FD = 61, LUCK_BYTES = 1 << 20 };

/* prelude.h sets this in C++, where cout can have a buffer of its own. */
SHIM void (*judge_flush_streams)(void);

/* These runtimes have shims of their own, and need a true clock inside. */
static int in_a_runtime(void) {
#ifdef PRELOADED
    return dlsym(RTLD_DEFAULT, "Py_Initialize") || dlsym(RTLD_DEFAULT, "JLI_Launch") ||
           dlsym(RTLD_DEFAULT, "uv_run");
#else
    return 0;
#endif
}

const volatile struct luck *judge_luck(void) {
    static void *luck;
    if (!luck) {
        int before = errno;
        luck = MAP_FAILED;
        if (!in_a_runtime())
            luck = mmap(0, LUCK_BYTES, PROT_READ, MAP_SHARED, LUCK_FD, 0);
        errno = before;
    }
    return luck == MAP_FAILED ? 0 : luck;
}

void judge_flush(void) {
    if (judge_flush_streams)
        judge_flush_streams();
    fflush_unlocked(stdout);
}

void judge_report(const char *format, ...) {
    char text[96] = "\033]judge;";
    int length = 8, before = errno;
    va_list values;
    va_start(values, format);
    length += vsnprintf(text + length, sizeof text - length - 1, format, values);
    va_end(values);
    text[length++] = '\a';
    judge_flush();
    syscall(SYS_write, REPORTS_FD, text, length);
    errno = before;
}
