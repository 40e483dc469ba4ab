#include "grammar/pattern.h"

#include <bitset>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text/strings.h"

namespace judge {
namespace {

constexpr std::size_t most_states = 4000;

using CharSet = std::bitset<128>;

CharSet chars_between(char first, char last) {
  CharSet set;
  for (char c = first; c <= last; ++c) set.set(static_cast<std::size_t>(c));
  return set;
}

// Builds Thompson's automaton. Each part is given the node that it starts from, and returns the one that it ends in.
class PatternParser {
 public:
  struct Node {
    CharSet chars;
    std::size_t after_char = 0;
    std::vector<std::size_t> free;
  };

  explicit PatternParser(std::string_view text) : text_(text) {
    if (!std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) refuse("it must be printable ASCII");
    take('^');
    last = choices(add());
    if (at_ < text_.size()) refuse("a ) has no (");
  }

  void close(std::set<std::size_t>& reached) const {
    for (std::vector<std::size_t> open(reached.begin(), reached.end()); !open.empty();) {
      const std::size_t node = open.back();
      open.pop_back();
      std::ranges::copy_if(nodes[node].free, std::back_inserter(open),
                           [&](std::size_t to) { return reached.insert(to).second; });
    }
  }

  std::vector<Node> nodes;
  std::size_t last = 0;

 private:
  [[noreturn]] static void refuse(const char* why) {
    throw InputError(nowhere, {"in the pattern, {}", why}, "it takes . [a-z] \\d \\w ( | ) * + ? and {2,5}");
  }

  std::size_t add(std::optional<std::size_t> from = {}) {
    if (nodes.size() == 5 * most_states) refuse(R"(a count is too large; write + and give a "length")");
    if (from) nodes[*from].free.push_back(nodes.size());
    nodes.emplace_back();
    return nodes.size() - 1;
  }

  bool take(char c) { return at_ < text_.size() && text_[at_] == c && ++at_ > 0; }

  char next() {
    if (at_ == text_.size()) refuse("the end comes too soon");
    return text_[at_++];
  }

  std::size_t choices(std::size_t from) {
    const std::size_t end = add();
    do {
      std::size_t node = add(from);
      while (at_ < text_.size() && text_[at_] != '|' && text_[at_] != ')') {
        if (at_ + 1 < text_.size() || !take('$')) node = repeated(node);
      }
      nodes[node].free.push_back(end);
    } while (take('|'));
    return end;
  }

  std::size_t count() {
    std::size_t number = 0;
    while (at_ < text_.size() && is_digit(text_[at_]))
      number = std::min<std::size_t>(number * 10 + (next() - '0'), 10 * most_states);
    return number;
  }

  // The atom is parsed once for each copy of it.
  std::size_t repeated(std::size_t from) {
    const std::size_t start = at_;
    std::size_t first = add(from);
    std::size_t node = atom(first);
    std::pair<std::size_t, std::size_t> times{1, 1};
    if (take('*') || take('+') || take('?')) {
      times = {text_[at_ - 1] == '+' ? 1 : 0, text_[at_ - 1] == '?' ? 1 : SIZE_MAX};
    } else if (take('{')) {
      times.second = times.first = count();
      if (take(',')) times.second = text_.substr(at_).starts_with('}') ? SIZE_MAX : count();
      if (!take('}') || times.second < std::max<std::size_t>(times.first, 1))
        refuse("a count is not like {3} or {2,5}");
    }
    const std::size_t after = at_;
    const std::size_t end = add();
    if (times.first == 0) nodes[from].free.push_back(end);
    for (std::size_t made = 1; made < (times.second == SIZE_MAX ? times.first : times.second); ++made) {
      if (made >= times.first) nodes[node].free.push_back(end);
      at_ = start;
      node = atom(first = add(node));
    }
    if (times.second == SIZE_MAX) nodes[node].free.push_back(first);
    nodes[node].free.push_back(end);
    at_ = after;
    return end;
  }

  std::size_t atom(std::size_t from) {
    if (take('(')) {
      const std::size_t end = choices(from);
      if (!take(')')) refuse("a ( has no )");
      return end;
    }
    if (contains("*+?{", text_.substr(at_, 1))) refuse("a count follows nothing");
    const CharSet chars = take('[') ? bracketed() : (take('.') ? chars_between(' ', '~') : single());
    const std::size_t end = add();
    nodes[from].chars = chars;
    nodes[from].after_char = end;
    return end;
  }

  CharSet single() {
    const bool is_escaped = take('\\');
    const char c = next();
    if (!is_escaped || !is_letter(c)) return chars_between(c, c);
    if (c != 'd' && c != 'w') refuse("a letter follows \\");
    return chars_between('0', '9') |
           (c == 'd' ? CharSet() : chars_between('a', 'z') | chars_between('A', 'Z') | chars_between('_', '_'));
  }

  CharSet bracketed() {
    const bool is_negated = take('^');
    CharSet set;
    do {
      set |= single();
      const char first = text_[at_ - 1];
      if (!text_.substr(at_).starts_with("-]") && take('-')) set |= chars_between(first, next());
    } while (!take(']'));
    return is_negated ? chars_between(' ', '~') & ~set : set;
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

// The states from which one more character leads into `later`.
std::vector<bool> one_step_before(const Pattern& pattern, const std::vector<bool>& later) {
  std::vector<bool> earlier;
  earlier.reserve(pattern.states.size());
  for (const Pattern::State& state : pattern.states)
    earlier.push_back(std::ranges::any_of(
        state.next, [&](int to) { return to != Pattern::dead && later[static_cast<std::size_t>(to)]; }));
  return earlier;
}

// For each number of characters, the states from which so many make a match. The sets soon repeat.
class Endings {
 public:
  Endings(const Pattern& pattern, std::size_t most) : sets_(1) {
    for (const Pattern::State& state : pattern.states) sets_[0].push_back(state.accepts);
    std::map<std::vector<bool>, std::size_t> seen{{sets_[0], 0}};
    while (sets_.size() <= most) {
      const auto [place, is_new] = seen.emplace(one_step_before(pattern, sets_.back()), sets_.size());
      loop_ = place->second;
      if (!is_new) break;
      sets_.push_back(place->first);
    }
  }

  [[nodiscard]] bool allow(int state, std::size_t length) const {
    const std::size_t place = length < sets_.size() ? length : loop_ + (length - loop_) % (sets_.size() - loop_);
    return state != Pattern::dead && sets_[place][static_cast<std::size_t>(state)];
  }

 private:
  std::vector<std::vector<bool>> sets_;
  std::size_t loop_ = 0;
};

}  // namespace

Pattern Pattern::parse(std::string_view expression) {
  const PatternParser parser(expression);
  std::vector<std::set<std::size_t>> sets{{0}};
  parser.close(sets[0]);
  std::map<std::set<std::size_t>, int> numbers{{sets[0], 0}};
  Pattern pattern;
  while (pattern.states.size() < sets.size()) {
    if (sets.size() > most_states)
      throw InputError(nowhere, {"the pattern needs more than {} states, which is the limit", most_states},
                       "simplify it");
    const std::set<std::size_t> from = sets[pattern.states.size()];
    State& state = pattern.states.emplace_back(State{.accepts = from.contains(parser.last)});
    for (std::size_t c = 0; c < state.next.size(); ++c) {
      std::set<std::size_t> to;
      for (const std::size_t node : from) {
        if (parser.nodes[node].chars[c]) to.insert(parser.nodes[node].after_char);
      }
      parser.close(to);
      if (!to.empty() && numbers.emplace(to, static_cast<int>(sets.size())).second) sets.push_back(to);
      state.next[c] = to.empty() ? dead : numbers.at(to);
    }
  }
  if (pattern.alphabet().empty())
    throw InputError(nowhere, "the pattern matches no character", "write one as in [a-z]+");
  return pattern;
}

bool Pattern::matches(std::string_view text) const {
  int state = 0;
  for (const char c : text) {
    if (c < ' ' || c > '~' ||
        (state = states[static_cast<std::size_t>(state)].next[static_cast<unsigned char>(c)]) == dead)
      return false;
  }
  return states[static_cast<std::size_t>(state)].accepts;
}

std::string Pattern::alphabet() const {
  std::string all;
  for (char c = ' '; c <= '~'; ++c) {
    if (std::ranges::any_of(states,
                            [c](const State& state) { return state.next[static_cast<unsigned char>(c)] != dead; }))
      all += c;
  }
  return all;
}

std::pair<std::size_t, std::optional<std::size_t>> Pattern::lengths() const {
  const Endings endings(*this, 2 * states.size());
  std::vector<std::size_t> possible;
  for (std::size_t length = 0; length <= 2 * states.size(); ++length) {
    if (endings.allow(0, length)) possible.push_back(length);
  }
  if (possible.empty()) throw InputError(nowhere, "the pattern matches nothing", "write one as in [a-z]+");
  return {possible.front(), possible.back() < states.size() ? std::optional(possible.back()) : std::nullopt};
}

std::optional<std::string> Pattern::spell(std::size_t length, const Chooser& choose) const {
  const Endings endings(*this, length);
  if (!endings.allow(0, length)) return std::nullopt;
  const std::string letters = alphabet();
  std::string text;
  std::string allowed;
  for (const State* state = states.data(); text.size() < length;) {
    allowed.clear();
    std::ranges::copy_if(letters, std::back_inserter(allowed), [&](char c) {
      return endings.allow(state->next[static_cast<unsigned char>(c)], length - text.size() - 1);
    });
    text += choose(text.size(), allowed);
    state = &states[static_cast<std::size_t>(state->next[static_cast<unsigned char>(text.back())])];
  }
  return text;
}

}  // namespace judge
