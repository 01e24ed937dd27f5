# This is an example written for the tests, not by a student.
# 과제 2 초안 (미완성)
import random


def roll_dice():
    return [random.choice([1, 2, 3, 4, 5, 6]) for i in range(5)]


def calc_score(dice_set, sel):
    if sel == 'C':
        return sum(dice_set)
    # TODO: 나머지 칸, 점수판, 컴퓨터


dice = roll_dice()
print(dice, calc_score(dice, 'C'))
