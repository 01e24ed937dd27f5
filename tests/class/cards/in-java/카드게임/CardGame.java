// This is an example written for the tests, not by a student.
// 카드 게임: 네 캐릭터가 4라운드 동안 카드를 뽑아 점수를 겨룬다.
package 카드게임;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.function.ToIntFunction;

public class CardGame {
    // 캐릭터 한 명의 기록
    static class Player {
        final String name;
        int score;
        int wins;
        int card; // 이번 라운드에 뽑은 카드

        Player(String name) {
            this.name = name;
        }
    }

    private final Random random = new Random();
    private final List<Player> players = new ArrayList<>();
    private final List<Integer> deck = new ArrayList<>();
    private Player me;

    // 캐릭터를 고르고 카드 30장을 만든다.
    private void prepare() {
        for (String name : new String[] {"박신빈", "윤정원", "임담희", "김용현"}) {
            players.add(new Player(name));
        }
        Scanner in = new Scanner(System.in);
        while (me == null) {
            System.out.print("당신의 캐릭터 번호를 선택해주세요 (1,2,3,4) : ");
            String answer = in.nextLine().trim();
            if (answer.matches("[1-4]")) {
                me = players.get(Integer.parseInt(answer) - 1);
            }
        }
        for (int i = 0; i < 30; i++) {
            deck.add(random.nextInt(13) + 1);
        }
    }

    // 제목을 줄 사이에 출력한다.
    private static void banner(String title) {
        System.out.println("===========================");
        System.out.println("     " + title);
        System.out.println("===========================");
    }

    // 1라운드는 이름 순, 그 뒤로는 점수가 낮은 순으로 세운다.
    private void lineUp(int round) {
        if (round == 1) {
            players.sort((a, b) -> a.name.compareTo(b.name));
        } else {
            players.sort((a, b) -> a.score - b.score);
        }
        List<String> names = new ArrayList<>();
        for (Player p : players) {
            names.add(p.name);
        }
        System.out.println("게임은 " + String.join(",", names) + " 순으로 진행됩니다.\n");
    }

    // 덱을 섞고 맨 뒤에서 한 장씩 뽑은 뒤 점수를 준다.
    private void playRound(int round) {
        banner("ROUND " + round + " - START");
        lineUp(round);
        Collections.shuffle(deck, random);

        System.out.println("===========플레이어가 뽑은 카드============");
        int high = 1;
        int low = 13;
        for (Player p : players) {
            p.card = deck.remove(deck.size() - 1);
            high = Math.max(high, p.card);
            low = Math.min(low, p.card);
            System.out.println(">> " + p.name + " (현재 점수: " + p.score + ")");
            System.out.println(">> 뽑은 카드: " + p.card + "\n");
        }
        // 가장 큰 카드가 여러 장이면 모두 이긴다.
        for (Player p : players) {
            if (p.card == high) {
                p.score += high - low;
                p.wins++;
                System.out.println(">>>> " + p.name + "님이 " + (high - low) + " 점을 얻었습니다 \\^_^/ <<<<");
            }
        }

        banner("ROUND " + round + " - END");
        for (int i = 0; i < players.size(); i++) {
            System.out.println((i + 1) + ". " + players.get(i).name + " : " + players.get(i).score + "점");
        }
        System.out.println();
    }

    // 값이 큰 순서로, 같으면 이름 순으로 순위를 출력한다.
    private void printRanking(String title, ToIntFunction<Player> value) {
        banner("게임 순위 - " + title);
        players.sort(Comparator.comparingInt(value).reversed().thenComparing(p -> p.name));
        int rank = 1;
        for (Player p : players) {
            String name = p == me ? "*" + p.name + "*" : p.name;
            System.out.println(rank + "등 - " + name + " : " + value.applyAsInt(p) + "점");
            rank++;
        }
    }

    public static void main(String[] args) {
        CardGame game = new CardGame();
        game.prepare();
        for (int round = 1; round <= 4; round++) {
            game.playRound(round);
        }
        game.printRanking("점수", p -> p.score);
        game.printRanking("승리 횟수", p -> p.wins);
    }
}
