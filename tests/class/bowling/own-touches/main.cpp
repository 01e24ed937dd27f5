// This is an example written for the tests, not by a student.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// Turns each character into the number of pins knocked down.
vector<int> toPins(const string &line)
{
    vector<int> pins;
    for (char ball : line) {
        if (ball == 'S') pins.push_back(10);
        else if (ball == 'P' && !pins.empty()) pins.push_back(10 - pins.back());
        else if (ball == '-') pins.push_back(0);
        else if (ball >= '1' && ball <= '9') pins.push_back(ball - '0');
    }
    return pins;
}

// Adds up ten frames. A strike or a spare counts three balls.
int totalScore(vector<int> pins)
{
    pins.resize(24, 0);
    int total = 0, at = 0;
    for (int frame = 0; frame < 10; frame++) {
        int two = pins[at] + pins[at + 1];
        total += two >= 10 ? two + pins[at + 2] : two;
        at += pins[at] == 10 ? 1 : 2;
    }
    return total;
}

int main()
{
    string line;
    getline(cin, line);
    int total = totalScore(toPins(line));
    cout << total << endl;
    return 0;
}
