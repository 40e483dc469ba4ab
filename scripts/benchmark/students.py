"""A made-up class: 40 distinct solutions to "count the different values, and sum them", in the styles of students."""

from measure import write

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
int seen{n}[1001];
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


def write_problem(folder: str, tests: int) -> None:
    write(f"{folder}/problem.yaml", "limits: {time_limit: 2, memory: 256}\n")
    for test in range(tests):
        cases = [[(test + 1) * (case + i * i) % 1000 for i in range(5 + 10 * (test % 20))] for case in range(10)]
        lines = [f"{len(a)}\n{' '.join(map(str, a))}\n" for a in cases]
        write(f"{folder}/data/secret/{test}.in", f"{len(cases)}\n{''.join(lines)}")
        answers = [f"Case #{number}: {len(set(a))} {sum(set(a))}\n" for number, a in enumerate(cases, 1)]
        write(f"{folder}/data/secret/{test}.ans", "".join(answers))
