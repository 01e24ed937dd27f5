/* Stands in for Visual Studio's generic text names, as they are in a project without Unicode. */
#pragma once
#pragma GCC system_header

typedef char TCHAR, _TCHAR;

#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _tprintf_s printf_s
#define _ftprintf fprintf
#define _tscanf scanf
#define _tscanf_s scanf_s
#define _tfopen fopen
#define _tfopen_s fopen_s
#define _tsystem system
#define _gettchar getchar
#define _puttchar putchar
