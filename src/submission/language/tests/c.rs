use super::*;

#[test]
fn a_visual_studio_program_runs_untouched() {
    let source = r#"
#include <Stdio.h>
#include <WINDOWS.H>
#include <conio.h>
#include <math.h>
int random(int n) { return n; }
void main() {
    char hand[5], letter, line[20];
    int n, unset;
    FILE *out;
    printf("손: ");
    scanf_s("%s %c %d", hand, 5, &letter, 1, &n);
    printf("%d %c %g %d", strcmp(hand, "가위"), letter, sqrt(n), random(unset));
    fflush(stdin);
    Sleep(1000);
    printf("a"); system("cls"); printf("b"); usleep(2000); system("pause");
    getchar(); rewind(stdin);
    gets(line);
    fopen_s(&out, "result.txt", "w");
    fprintf(out, "%s", line);
    printf("%s%c", line, _getch());
}
"#;
    let program = try_build(&[("a.c", &cp949(&source.replace('\n', "\r\n")))]).unwrap();
    assert_eq!(
        play(
            converse(&program, 1, &[]),
            &["가위 x 9 junk", "", "more junk", "보", "k"]
        ),
        "손: {가위 x 9 junk}0 x 3 0<slept 1000>a<cleared>b<slept 2>\
         Press any key to continue . . . {}{more junk}{보}{k}보k<exit 0>"
    );
}

#[test]
fn more_habits_from_windows_are_harmless_in_a_batch() {
    let program = build(
        "a.c",
        r#"#include "stdafx.h"
#include <stdlib.h>
#include <tchar.h>
int _tmain() {
    bool fits = true;
    int first, second;
    for (int i = 0; i < 100; i++) fits &= (unsigned)(int)(6.0 * rand() / (RAND_MAX + 1)) < 6;
    scanf("%d", &first); fflush(stdin); system("pause");
    scanf("%d", &second);
    _tprintf(_T("%d %d"), fits, max(first, second));
    _fcloseall();
}"#,
    );
    assert_eq!(shown(&batch(&program, 1, "1 junk\n2\n").output), "1 2");
}

#[test]
fn steered_rand_serves_remainders_and_scaling() {
    let program = build(
        "a.c",
        r#"#include <stdio.h>
#include <stdlib.h>
int main() {
    for (int i = 0; i < 300; i++) {
        int r = i % 2 ? rand() : random();
        if (r % 25 != i % 25 || (int)(r / (RAND_MAX + 1.0) * 25) != i % 25) return 1;
    }
    return rand() == rand();
}"#,
    );
    let indices: Vec<_> = (0..300).map(|at| at % 25).collect();
    assert_eq!(
        play(converse(&program, 1, &steer(25, &indices)), &[]),
        "<exit 0>"
    );
}

#[test]
fn steered_rand_stays_within_rand_max() {
    let source = r#"#include <stdio.h>
#include <stdlib.h>
int main() { int r = rand(); printf("%d %d", r >= 0 && r <= LARGEST, r % RANGE); }"#;
    // Naming `RAND_MAX + 1` gives a program the small one of Windows.
    let (usual, small) = ("RAND_MAX", "(RAND_MAX + 1) - 1");
    for (largest, range, expected) in [
        (usual, 1_000_000, "1 999999"),
        (small, 1_000, "1 999"),
        (small, 100_000, "1 32767"),
    ] {
        let source = source.replace("LARGEST", largest);
        let program = build("a.c", &source.replace("RANGE", &range.to_string()));
        let played = play(converse(&program, 1, &steer(range, &[range - 1])), &[]);
        assert_eq!(played, format!("{expected}<exit 0>"));
    }
}

#[test]
fn the_clock_follows_the_seed_and_moves() {
    let program = build(
        "a.c",
        r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main() {
    time_t start = time(0);
    srand(start);
    printf("%d", rand());
    if (getchar() == EOF) return 0;
    printf("typing %d ", time(0) > start);
    start = time(0);
    sleep(5);
    printf("%ld", time(0) - start);
    for (clock_t from = clock(); clock() - from < CLOCKS_PER_SEC;) {}
}"#,
    );
    assert_seeded(&program);
    let transcript = play(converse(&program, 1, &[]), &[""]);
    assert!(
        transcript.ends_with("{}typing 1 <slept 5000>5<slept 1001><exit 0>"),
        "{transcript}"
    );
}

#[test]
fn the_entry_is_built_with_the_files_it_needs() {
    let program = try_build(&[
        ("main.c", b"#include \"lib\\Sum.H\"\n#include \"one.c\"\nint main() { return sum(one(), two()); }"),
        ("lib/sum.h", b"int sum(int, int);"),
        ("lib/sum.c", b"#include \"sum.h\"\nint sum(int a, int b) { return a + b; }"),
        ("one.c", b"int one() { return 1; }"),
        ("two.c", b"int two() { return 2; }\nint main() { return 9; }"),
        ("draft.c", b"int main() { return 7; }"),
        ("notes.c", b"to do"),
    ]);
    assert_eq!(batch(&program.unwrap(), 1, "").ending, Ending::Exited(3));
}

#[test]
fn build_errors_are_the_same_every_time() {
    let errors = [0, 1].map(|_| {
        try_build(&[("a.c", b"int main() { missing(); }")])
            .err()
            .unwrap()
    });
    assert_eq!(errors[0], errors[1]);
    assert!(
        errors[0].detail.as_ref().unwrap().contains("missing"),
        "{errors:?}"
    );
}

#[test]
fn loops_at_the_end_of_input_and_crashes_are_named() {
    let program = build(
        "a.c",
        r#"#include <stdio.h>
int main() {
    int mode, n = 0;
    scanf("%d", &mode);
    if (mode == 1) while (n != 5) { printf("again: "); scanf("%d", &n); }
    if (mode == 2) while (getchar() != 'q') {}
    return *(int *)0;
}"#,
    );
    for (input, expected) in [("1", "more input"), ("2", "more input"), ("3", "SIGSEGV")] {
        let failure = failure(batch(&program, 1, input));
        assert!(
            failure.message.en.contains(expected),
            "{input}: {failure:?}"
        );
    }
}
