/* Stands in for the console functions of Windows compilers. */
#pragma once
#pragma GCC system_header
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int getch(void);
int _getch(void);
int getche(void);
int _getche(void);
int kbhit(void);
int _kbhit(void);
#ifdef __cplusplus
}
#endif

#define putch putchar
#define _putch putchar
#define _cprintf printf
