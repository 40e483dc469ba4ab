#pragma once

#include <optional>

#include <memory>
#include "base/formats/yaml.h"
#include "grammar/expression.h"
#include "grammar/long_number.h"
#include "grammar/pattern.h"

namespace judge {

constexpr Bytes largest_input = mebibytes(512);
constexpr std::int64_t longest_list = 100'000'000;

struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool holds(Wide value) const { return low <= value && value <= high; }
  [[nodiscard]] Wide size() const { return Wide{high} - low + 1; }
  [[nodiscard]] std::int64_t clamp(Wide value) const {
    return static_cast<std::int64_t>(std::clamp<Wide>(value, low, high));
  }
  [[nodiscard]] std::int64_t simplest() const { return clamp(0); }
  // The part within `reach` of the simplest value.
  [[nodiscard]] Range near_simplest(std::int64_t reach) const {
    return {clamp(Wide{simplest()} - reach), clamp(Wide{simplest()} + reach)};
  }
};

// A named value of the input. Its bounds are on the number, on a text's length, or on the place among the choices.
struct Variable {
  enum class Kind { number, text, choice };

  std::string name;
  Place place;
  std::string written;  // Its entry under `where`.
  Kind kind = Kind::number;
  Expression low;
  Expression high;
  int decimals = 0;
  bool any_decimals = false;  // It may have more than `decimals`, which are cut off.
  std::string alphabet;
  std::shared_ptr<const Pattern> pattern;  // That a text must match,
  std::optional<LongRange> long_range;     // or the range of the number that it spells.
  Strings choices;
  std::vector<std::int64_t> choice_numbers;  // If every choice is a whole number.
  bool is_size = false;                      // It says how many of something there are.
  bool kept = false;                         // A rule or a bound needs its column.

  // The text as it is, if it has the variable's form, and else one like it. Throws Broken if there is none.
  [[nodiscard]] std::string fitted(std::string_view text, Range lengths) const;

  [[nodiscard]] bool is_numeric() const { return kind == Kind::number || !choice_numbers.empty(); }
  [[nodiscard]] std::int64_t meaning(std::int64_t drawn) const {
    return choice_numbers.empty() ? drawn : choice_numbers[static_cast<std::size_t>(drawn)];
  }
};

// One entry of `also`.
struct Rule {
  enum class Kind {
    condition,
    connected,
    simple,
    tree,
    distinct,
    sorted,
    permutation,
    subset,
    general,
    convex,
    polygon,
    region
  };

  Kind kind = Kind::condition;
  std::string written;
  Place place;
  Expression expression;      // The condition, or a graph's number of nodes.
  std::vector<Slot> columns;  // What a named rule is about.
  std::string cells;          // The characters of a grid that must form one region.
  bool is_path = false;       // A tree in which no node has three edges.
  bool implied = false;       // It follows from another, and only steers the generator.

  [[nodiscard]] bool is_graph() const { return kind == Kind::connected || kind == Kind::simple || kind == Kind::tree; }
  [[nodiscard]] bool is_on_points() const {
    return kind == Kind::general || kind == Kind::convex || kind == Kind::polygon;
  }
  [[nodiscard]] bool counts_nodes() const { return kind == Kind::connected || kind == Kind::tree; }
};

struct Sum {
  Expression term;
  std::string written;
  bool over_file = false;
  // From rules that bound it directly.
  std::optional<Expression> at_least;
  std::optional<Expression> at_most;
};

// A rule that is checked for each i, from 1 to the length of the longest of some lists that have ended.
struct Sweep {
  std::size_t rule = 0;
  std::vector<Slot> lists;
};

// What is due after a value has been read, or after a whole list of them.
struct PendingChecks {
  std::vector<std::size_t> sums;  // A value adds to them; a list starts them afresh.
  std::vector<std::size_t> rules;
  std::vector<Sweep> sweeps;
};

// The elements of an array, or the rounds of a repeat.
struct List {
  Expression length;
  std::string written;
  std::vector<Slot> variables;  // Those that take one value in each round.
  PendingChecks pending;
};

// One word of a line: a literal, a value or an array.
struct Item {
  std::optional<Slot> variable;
  std::string literal;
  std::optional<List> array;
  char separator = ' ';  // Between the array's elements.
  PendingChecks pending;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind { line, repeat, either };

  Kind kind = Kind::line;
  std::string written;
  Place place;
  std::vector<Item> items;
  List rounds;
  std::vector<Block> blocks;  // A repeat's body, or the alternatives.
};

// The `input:` section of judge.yaml.
struct Grammar {
  enum class Cases { one, counted, until_end, until_line };

  static Grammar read(const Yaml& input);
  // With each variable of the map `where` held to its bounds there as well, and with the rules of `also`.
  [[nodiscard]] Grammar narrowed(const Yaml& where, const Yaml& also = {}) const;

  Cases cases = Cases::one;
  Slot count = 0;  // The variable for the number of cases. It has no name unless the file states it.
  std::string last_line;

  Block lines;
  std::vector<Variable> variables;
  std::vector<Rule> rules;
  std::vector<Sum> sums;
  std::vector<std::size_t> file_rules;
  std::string written;

  [[nodiscard]] std::optional<Slot> find(std::string_view name) const;
  [[nodiscard]] Strings names() const;
  [[nodiscard]] bool has_rule(Rule::Kind kind, Slot column) const;
  [[nodiscard]] Range case_counts() const;
  // The file that holds these cases.
  [[nodiscard]] std::string join(const std::vector<std::string_view>& parts) const;
};

// Calls `visit` on each statement of `block`, and on those inside them.
template <typename AnyBlock, typename Visit>
void each_statement(AnyBlock& block, const Visit& visit) {
  for (auto& statement : block) {
    visit(statement);
    for (auto& inner : statement.blocks) each_statement(inner, visit);
  }
}

}  // namespace judge
