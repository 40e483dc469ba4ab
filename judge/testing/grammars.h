#pragma once

#include "grammar/grammar.h"
#include "testing/workspace.h"

namespace judge {

inline Grammar grammar_of(const std::string& input) { return Grammar::read(Yaml::parse(input, "judge.yaml")); }

// Between them, these use every part of the grammar.
inline const Strings sample_grammars{
    R"(cases: T
lines:
  - n m q
  - weight[n]
  - repeat: m
    line: u v
  - repeat: q
    either: [ADD at amount, FIND word]
where:
  T: 1..100
  n: 2..10^5
  m: n-1..2*10^5
  q: 1..1000
  weight: -10^18..10^18
  u: 1..n
  v: 1..n
  at: 1..n
  amount: {one_of: [1, 5, 10]}
  word: {chars: a-z, length: 1..20}
also:
  - sum(n) <= 2*10^5
  - sum(m) <= 4*10^5
  - u != v
  - connected(n, u, v)
)",
    R"y({lines: [n, {repeat: n-1, line: u v}], where: {n: 1..99, u: 1..n, v: 1..n}, also: ["tree(n, u, v)"]})y",
    R"y({lines: [n m, {repeat: m, line: u v}], where: {n: 1..9, m: 0..99, u: 0..n-1, v: 0..n-1}, also: ["simple(u, v)", u < v]})y",
    R"y({cases: {until: eof}, lines: [n, "p[n]", "s[n]"], where: {n: 1..50, p: 1..n, s: -60..60}, also: [permutation(p), sorted(s), distinct(s)]})y",
    R"y({cases: {until: "0"}, lines: [n, "a[n]"], where: {n: 0..20, a: 1..100}, also: [sum(a) <= 50]})y",
    R"y({lines: [h w, {repeat: h, line: row}], where: {h: 1..9, w: 1..9, row: {chars: ".#", length: w}}, also: [h * w <= 30]})y",
    R"y({lines: [n, "parent[n-1]", {repeat: n, lines: [k, "x[k]"]}], where: {n: 1..9, parent: 1..i, k: 0..3, x: {real: -1..1, decimals: 2}}})y"};

}  // namespace judge
