/* `void main` leaves a stray number as the exit status, where Visual Studio gives 0. */
#ifdef __cplusplus
extern "C" {
#endif
void __real_main(int count, char **words);

int __wrap_main(int count, char **words) {
    __real_main(count, words);
    return 0;
}
#ifdef __cplusplus
}
#endif
