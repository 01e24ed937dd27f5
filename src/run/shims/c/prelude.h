/* Included ahead of every C and C++ source: what Visual Studio declares and GCC does not.
 * It includes no header unasked, so that it takes no name that a student may have used. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
struct _IO_FILE;
struct tm;
typedef int errno_t;
typedef __SIZE_TYPE__ rsize_t;
int scanf_s(const char *, ...);
int fscanf_s(struct _IO_FILE *, const char *, ...);
int sscanf_s(const char *, const char *, ...);
int printf_s(const char *, ...);
int fprintf_s(struct _IO_FILE *, const char *, ...);
int sprintf_s(char *, rsize_t, const char *, ...);
errno_t fopen_s(struct _IO_FILE **, const char *, const char *);
errno_t freopen_s(struct _IO_FILE **, const char *, const char *, struct _IO_FILE *);
rsize_t fread_s(void *, rsize_t, rsize_t, rsize_t, struct _IO_FILE *);
char *gets_s(char *, rsize_t);
char *gets(char *);
errno_t strcpy_s(char *, rsize_t, const char *);
errno_t strcat_s(char *, rsize_t, const char *);
errno_t strncpy_s(char *, rsize_t, const char *, rsize_t);
errno_t strncat_s(char *, rsize_t, const char *, rsize_t);
errno_t memcpy_s(void *, rsize_t, const void *, rsize_t);
char *strtok_s(char *, const char *, char **);
errno_t localtime_s(struct tm *, const long *);
int _stricmp(const char *, const char *);
char *_strdup(const char *);
char *_itoa(int, char *, int);
int _access(const char *, int);
long judge_clock_in_milliseconds(void);
extern void (*judge_flush_streams)(void);
#ifdef JUDGE_SMALL_RAND
__attribute__((weak)) int judge_rand_bits = 15;
#endif
#ifdef __cplusplus
}
#endif

#define _countof(array) (sizeof(array) / sizeof(*(array)))
#define _TRUNCATE ((rsize_t)-1)
#define __int64 long long
#define __cdecl

#ifdef JUDGE_SMALL_RAND
#include <stdlib.h>
#undef RAND_MAX
#define RAND_MAX 32767
#endif

#ifdef JUDGE_CLOCK_IN_MILLISECONDS
#include <time.h>
#define clock() judge_clock_in_milliseconds()
#endif

#ifdef __cplusplus
/* The forms that take the size from an array. */
template <rsize_t N> char *gets_s(char (&out)[N]) { return gets_s(out, N); }
template <rsize_t N> errno_t strcpy_s(char (&out)[N], const char *s) { return strcpy_s(out, N, s); }
template <rsize_t N> errno_t strcat_s(char (&out)[N], const char *s) { return strcat_s(out, N, s); }
template <rsize_t N, class... Values> int sprintf_s(char (&out)[N], const char *f, Values... v) {
    return sprintf_s(out, N, f, v...);
}

#ifdef JUDGE_UNSYNCED_STREAMS
#include <iostream>
static int judge_flushes_streams = (judge_flush_streams = [] { std::cout.flush(); }, 0);
#endif
#endif
