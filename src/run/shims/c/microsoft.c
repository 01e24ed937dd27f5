/* The functions of Visual Studio's C library that prelude.h and windows.h declare. */
#ifndef PRELOADED
#include "shim.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_TARGETS = 32 };
#define EIGHT(t, n) t[n], t[n + 1], t[n + 2], t[n + 3], t[n + 4], t[n + 5], t[n + 6], t[n + 7]
#define ALL(t) EIGHT(t, 0), EIGHT(t, 8), EIGHT(t, 16), EIGHT(t, 24)

/* The _s scanners take a size after each %s, %c and %[. It becomes the width of a string. */
static int scan(FILE *stream, const char *text, const char *format, va_list arguments) {
    void *targets[MOST_TARGETS] = {0};
    char plain[strlen(format) + 12 * MOST_TARGETS + 1], *out = plain;
    for (int count = 0; *format && count < MOST_TARGETS;) {
        if ((*out++ = *format++) != '%')
            continue;
        size_t length = strspn(format, "*0123456789hlLjzt");
        char kind = format[length];
        if (kind && kind != '%' && *format != '*') {
            targets[count++] = va_arg(arguments, void *);
            unsigned size = strchr("sc[", kind) ? va_arg(arguments, unsigned) : 0;
            if (kind != 'c' && length == 0 && size > 1 && size < 1 << 30)
                out += sprintf(out, "%u", size - 1);
        }
        length += kind != 0;
        memcpy(out, format, length);
        out += length, format += length;
    }
    *out = 0;
    judge_reading(stream);
    return stream ? fscanf(stream, plain, ALL(targets)) : sscanf(text, plain, ALL(targets));
}

#define WITH_ARGUMENTS(call)                                                                       \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int result = call;                                                                             \
    va_end(arguments);                                                                             \
    return result

SHIM int scanf_s(const char *format, ...) { WITH_ARGUMENTS(scan(stdin, 0, format, arguments)); }

SHIM int fscanf_s(FILE *stream, const char *format, ...) {
    WITH_ARGUMENTS(scan(stream, 0, format, arguments));
}

SHIM int sscanf_s(const char *text, const char *format, ...) {
    WITH_ARGUMENTS(scan(0, text, format, arguments));
}

SHIM int printf_s(const char *format, ...) { WITH_ARGUMENTS(vprintf(format, arguments)); }

SHIM int fprintf_s(FILE *stream, const char *format, ...) {
    WITH_ARGUMENTS(vfprintf(stream, format, arguments));
}

SHIM int sprintf_s(char *out, size_t size, const char *format, ...) {
    WITH_ARGUMENTS(vsnprintf(out, size, format, arguments));
}

SHIM int fopen_s(FILE **out, const char *name, const char *mode) {
    return (*out = fopen(name, mode)) ? 0 : errno;
}

SHIM int freopen_s(FILE **out, const char *name, const char *mode, FILE *stream) {
    return (*out = freopen(name, mode, stream)) ? 0 : errno;
}

SHIM size_t fread_s(void *out, size_t room, size_t size, size_t count, FILE *stream) {
    return fread(out, size, size && count > room / size ? room / size : count, stream);
}

SHIM char *gets_s(char *line, size_t size) {
    size_t length = 0;
    int c;
    judge_reading(stdin);
    while ((c = getc_unlocked(stdin)) != EOF && c != '\n')
        if (length + 1 < size)
            line[length++] = c;
    if (c == EOF && length == 0)
        return 0;
    line[length] = 0;
    return line;
}

SHIM char *gets(char *line) { return gets_s(line, -1); }

SHIM int strncpy_s(char *out, size_t size, const char *text, size_t most) {
    size_t length = strnlen(text, most < size - 1 ? most : size - 1);
    memmove(out, text, length);
    out[length] = 0;
    return 0;
}

SHIM int strncat_s(char *out, size_t size, const char *text, size_t most) {
    return strncpy_s(out + strlen(out), size - strlen(out), text, most);
}

SHIM int strcpy_s(char *out, size_t size, const char *text) {
    return strncpy_s(out, size, text, -1);
}

SHIM int strcat_s(char *out, size_t size, const char *text) {
    return strncat_s(out, size, text, -1);
}

SHIM int memcpy_s(void *out, size_t room, const void *from, size_t size) {
    return size > room ? ERANGE : (memmove(out, from, size), 0);
}

SHIM char *strtok_s(char *text, const char *marks, char **rest) {
    return strtok_r(text, marks, rest);
}

SHIM int localtime_s(struct tm *out, const time_t *time) { return !localtime_r(time, out); }
SHIM int max(int a, int b) { return a > b ? a : b; }
SHIM int min(int a, int b) { return a < b ? a : b; }
SHIM int _stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
SHIM int stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
SHIM char *_strdup(const char *text) { return strdup(text); }
SHIM int _fcloseall(void) { return fflush(0); }
SHIM int _flushall(void) { return fflush(stdin), fflush(0); }
SHIM int _access(const char *name, int mode) { return access(name, mode); }

SHIM char *_itoa(int value, char *out, int base) {
    char digits[34], *first = digits + sizeof digits;
    int negative = value < 0 && base == 10;
    unsigned rest = negative ? -(unsigned)value : (unsigned)value;
    *--first = 0;
    do
        *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (negative)
        *--first = '-';
    return strcpy(out, first);
}

SHIM char *itoa(int value, char *out, int base) { return _itoa(value, out, base); }

SHIM void Sleep(unsigned milliseconds) {
    if (!judge_skip(milliseconds * 1000000ull))
        nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, 0);
}

SHIM void _sleep(unsigned milliseconds) { Sleep(milliseconds); }
#endif
