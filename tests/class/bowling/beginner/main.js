// This is an example written for the tests, not by a student.
// 볼링 점수 계산
var readline = require("readline");
var rl = readline.createInterface({ input: process.stdin });

rl.once("line", function (line) {
  var text = line.trim();

  // 글자를 쓰러뜨린 핀 개수로 바꾸기
  var pins = [];
  for (var i = 0; i < text.length; i++) {
    if (text[i] == "S") {
      pins.push(10);
    } else if (text[i] == "P") {
      pins.push(10 - pins[i - 1]);
    } else if (text[i] == "-") {
      pins.push(0);
    } else {
      pins.push(Number(text[i]));
    }
  }

  // 열 프레임 더하기
  var total = 0;
  var now = 0;
  for (var frame = 1; frame <= 10; frame++) {
    if (pins[now] == 10) {
      // 스트라이크는 다음 공 두 개도 더함
      total = total + 10 + pins[now + 1] + pins[now + 2];
      now = now + 1;
    } else if (pins[now] + pins[now + 1] == 10) {
      // 스페어는 다음 공 하나도 더함
      total = total + 10 + pins[now + 2];
      now = now + 2;
    } else {
      total = total + pins[now] + pins[now + 1];
      now = now + 2;
    }
  }
  console.log(String(total));
  rl.close();
});
