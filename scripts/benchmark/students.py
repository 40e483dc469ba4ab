"""A made-up class: 40 distinct solutions to "count the different values, and sum them", in the styles of students."""

import random

from measure import require, write

# Each is the headers that it needs beside iostream and vector, and code that sets `kinds` and `total` from `a`.
CONTAINER_METHODS = [
    ("algorithm", "sort(a.begin(), a.end());\na.erase(unique(a.begin(), a.end()), a.end());\n"
     "kinds = a.size();\nfor (int x : a) total += x;"),
    ("set", "set<int> s(a.begin(), a.end());\nkinds = s.size();\nfor (int x : s) total += x;"),
    ("map", "map<int, int> seen;\nfor (int x : a) seen[x]++;\nfor (auto& p : seen) { kinds++; total += p.first; }"),
    ("unordered_set", "unordered_set<int> s;\nfor (int x : a) if (s.insert(x).second) { kinds++; total += x; }"),
    ("queue algorithm", "priority_queue<int> q(a.begin(), a.end());\n"
     "for (int last = -1; !q.empty(); q.pop()) if (q.top() != last) { last = q.top(); kinds++; total += last; }"),
    ("string algorithm", "vector<bool> seen(*max_element(a.begin(), a.end()) + 1);\n"
     "for (int x : a) if (!seen[x]) { seen[x] = true; kinds++; total += x; }"),
]

WITH_STREAMS = """{includes}
using namespace std;
typedef long long ll;

void solve{n}(int tc) {{
int n;
cin >> n;
vector<int> a(n);
for (int i = 0; i < n; i++) cin >> a[i];
ll kinds = 0, total = 0;
{method}
cout << "Case #" << tc << ": " << kinds << " " << total << endl;
}}

int main() {{
ios::sync_with_stdio(false);
int t;
cin >> t;
for (int tc = 1; tc <= t; tc++) solve{n}(tc);
}}
"""

WITH_STDIO = """#include <cstdio>
int seen{n}[1000001];
int main() {{
int t, n, x;
scanf("%d", &t);
for (int tc = 1; tc <= t; tc++) {{
long long kinds = 0, total = 0;
for (scanf("%d", &n); n--;) {{
scanf("%d", &x);
if (seen{n}[x] != tc) seen{n}[x] = tc, kinds++, total += x;
}}
printf("Case #%d: %lld %lld\\n", tc, kinds, total);
}}
}}
"""

# By solution: a piece of it, and the mistake that takes its place. They are spread over the styles as the class is.
FAULTS = {
    0: ("sort(a.begin(), a.end());", ""),
    1: ("ll kinds = 0, total = 0;", "int kinds = 0, total = 0;"),
    2: ("ll kinds = 0, total = 0;", "static ll kinds = 0, total = 0;"),
    3: ('"Case #"', '"Case "'),
    4: ("last = -1", "last = q.top()"),
    5: ("if (!seen[x])", "if (x && !seen[x])"),
    20: ("total += p.first;", "total += p.first * p.second;"),
    21: ("s.insert(x)", "s.insert(x % 1000)"),
    22: ("<< tc <<", "<< tc - 1 <<"),
    23: ("cin >> n;", 'cin >> n;\nif (n > 100) cout << "n = " << n << endl;'),
    34: ("kinds++,", "kinds = kinds % 100 + 1,"),
    6: ("kinds = a.size();", "kinds = a.size();\ntotal += a.at(5) * 0;"),  # These two crash.
    25: ("kinds = s.size();", "kinds = s.size();\nif (a[0] % (n - 15) < 0) kinds = 0;"),
    7: ("cin >> t;", "cin >> t"),
    8: ("for (int x : a) seen[x]++;",  # It takes quadratic time.
        "for (int i = 0; i < n; i++) if (count(a.begin(), a.begin() + i, a[i]) == 0) seen[a[i]]++;"),
    28: ("for (int last = -1; !q.empty(); q.pop())", "for (volatile int last = -1; !q.empty();)"),
}

JAVA_READERS = [("Scanner in = new Scanner(System.in);", "in.nextInt()"),
                ("StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));",
                 "(in.nextToken() == 0 ? 0 : (int) in.nval)")]

JAVA = """import java.io.*;
import java.util.*;
class Main {{
public static void main(String[] arguments{n}) throws IOException {{
{reader}
for (int tc = 1, t = {number}; tc <= t; tc++) {{
Set<Integer> seen = new {kind}<>();
long total = 0;
for (int n = {number}; n > 0; n--) {{
int x = {number};
if (seen.add(x)) total += x;
}}
System.out.println("Case #" + tc + ": " + seen.size() + " " + total);
}}
}}
}}
"""

PYTHON = """for case{n} in range(1, int(input()) + 1):
    input()
    seen = set(map(int, input().split()))
    print(f"Case #{{case{n}}}: {{len(seen)}} {{sum(seen)}}")
"""


def solution(index: int, name: int) -> str:
    if index >= 34:
        return WITH_STDIO.format(n=name)
    needs, method = CONTAINER_METHODS[index % len(CONTAINER_METHODS)]
    headers = ["bits/stdc++.h"] if index < 20 else ["iostream", "vector", *needs.split()]
    return WITH_STREAMS.format(includes="\n".join(f"#include <{header}>" for header in headers), method=method, n=name)


def write_class(generation: int) -> None:
    """Each generation's sources are new to the judge."""
    for index in range(40):
        write(f"class/s{index:02}.cpp", solution(index, generation * 100 + index))


def write_real_class(generation: int) -> None:
    write_class(generation)
    for index, (right, wrong) in FAULTS.items():
        text = solution(index, generation * 100 + index)
        require(right in text, f"solution {index} has no place for its fault")
        write(f"class/s{index:02}.cpp", text.replace(right, wrong))


def write_java_class(generation: int) -> None:
    for index in range(40):
        reader, number = JAVA_READERS[index % 2]
        kind = ("HashSet", "TreeSet")[index // 2 % 2]
        write(f"class/s{index:02}.java", JAVA.format(n=generation * 100 + index, reader=reader, number=number, kind=kind))


def write_python_class(generation: int) -> None:
    for index in range(40):
        write(f"class/s{index:02}.py", PYTHON.format(n=generation * 100 + index))


def write_test(name: str, cases: list[list[int]]) -> None:
    lines = [f"{len(a)}\n{' '.join(map(str, a))}\n" for a in cases]
    write(f"{name}.in", f"{len(cases)}\n{''.join(lines)}")
    write(f"{name}.ans", "".join(f"Case #{number}: {len(set(a))} {sum(set(a))}\n" for number, a in enumerate(cases, 1)))


def write_problem(folder: str, tests: int) -> None:
    write(f"{folder}/problem.yaml", "limits: {time_limit: 2, memory: 256}\n")
    for test in range(tests):
        cases = [[(test + 1) * (case + i * i) % 1000 for i in range(5 + 10 * (test % 20))] for case in range(10)]
        write_test(f"{folder}/data/secret/{test}", cases)


def write_real_problem(folder: str) -> None:
    """Seventeen small tests and three large ones, with a grammar and a solution."""
    write_problem(folder, 17)
    write(f"{folder}/problem.yaml", "limits: {time_limit: 0.5, memory: 256}\n")
    write(f"{folder}/judge.yaml", 'input: {cases: T, lines: [n, "a[n]"], where: {T: 1..10, n: 1..10^5, a: 0..10^6}}\n')
    write(f"{folder}/submissions/accepted/a.cpp", solution(39, 0))
    numbers = random.Random(1)
    for test in range(17, 20):
        write_test(f"{folder}/data/secret/{test}", [[numbers.randrange(10**6) for _ in range(10**5)]])
