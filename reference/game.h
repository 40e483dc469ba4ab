// Solves finite two-player games of perfect information by search. C++17, and nothing but the standard library.
#pragma once

#include <algorithm>
#include <cassert>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace reference {

// For the player who is about to move.
enum class Outcome { lose, draw, win };

constexpr Outcome opposite(Outcome outcome) { return static_cast<Outcome>(2 - static_cast<int>(outcome)); }

// What becomes of a player who cannot move: in normal play they lose, and in misere play they win.
enum class Play { normal, misere };

// `Game` describes the rules:
//
//   using Position = ...;                                   ordered by <; it says whose turn it is, if that matters
//   std::vector<Position> moves(const Position&) const;
//   std::optional<Outcome> result(const Position&) const;   optional: ends the game there, whatever moves are left
//
// Precondition: no position can follow from itself.
template <typename Game>
class Solver {
 public:
  using Position = typename Game::Position;

  explicit Solver(Game game = {}, Play play = Play::normal) : game_(std::move(game)), play_(play) {}

  // Each position is searched once over the solver's life, in O(moves * log positions). The depth of the game is
  // limited only by memory.
  Outcome solve(const Position& start) {
    std::vector<Visit> path;
    std::optional<Outcome> answer = enter(start, path);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (answer) visit.best = std::max(visit.best, opposite(*answer));
      if (visit.best == Outcome::win || visit.untried.empty()) {
        answer = visit.place->second = visit.best;
        path.pop_back();
        continue;
      }
      const Position next = std::move(visit.untried.back());
      visit.untried.pop_back();
      answer = enter(next, path);
    }
    return answer.value_or(Outcome::draw);
  }

 private:
  using Known = std::map<Position, std::optional<Outcome>>;
  struct Visit {
    typename Known::iterator place;
    std::vector<Position> untried;
    Outcome best = Outcome::lose;
  };

  // The outcome if it is plain without searching; otherwise the position joins the path.
  std::optional<Outcome> enter(const Position& position, std::vector<Visit>& path) {
    if (const std::optional<Outcome> over = result_in(game_, position, 0)) return over;
    const auto [place, is_new] = known_.try_emplace(position);
    assert((is_new || place->second) && "a position follows from itself");
    if (!is_new) return place->second;
    std::vector<Position> moves = game_.moves(position);
    if (moves.empty()) return place->second = play_ == Play::normal ? Outcome::lose : Outcome::win;
    path.push_back({place, std::move(moves)});
    return std::nullopt;
  }

  template <typename Rules>
  static auto result_in(const Rules& rules, const Position& position, int /*preferred*/)
      -> decltype(rules.result(position)) {
    return rules.result(position);
  }
  static std::optional<Outcome> result_in(const Game& /*rules*/, const Position& /*position*/, long /*fallback*/) {
    return std::nullopt;
  }

  Game game_;
  Play play_;
  Known known_;
};

}  // namespace reference
