#pragma once

#include <unordered_map>

#include "grammar/rules.h"

namespace judge {

// The one walk through a grammar. Reading, generating, enumerating and repairing differ only in `Source`, the class
// derived from this one, which supplies:
//
//   std::int64_t number(const Item&, Range)       the next number or choice
//   std::string_view text(const Item&, Range)     the next text
//   std::size_t choose(const Statement&)          the alternative of an `either`
//   void literal(std::string_view), separator(char)
//
// and may replace `open` and `close`, which surround each list and each round of a repeat, and `play`, which walks a
// round.
template <typename Source>
class Walker {
 protected:
  explicit Walker(const Grammar& grammar) : grammar_(grammar) {
    values_.current.resize(grammar.variables.size());
    values_.columns.resize(grammar.variables.size());
    values_.sums.resize(grammar.sums.size());
    values_.latest_text.resize(grammar.variables.size());
    values_.is_open.resize(grammar.variables.size());
  }

  void walk_case() {
    values_.index = 0;
    if (!text_numbers_.empty()) text_numbers_ = {};
    values_.texts.clear();
    block(grammar_.lines);
  }

  void require_rules(const std::vector<std::size_t>& rules) const {
    for (const std::size_t rule : rules) require_rule(grammar_.rules[rule], grammar_, values_);
  }

  void open(const List* /*list, or null for a round*/, std::int64_t /*length*/) {}
  void close() {}
  template <typename Round>
  void play(const List& /*list*/, Round round) {
    round();
  }

  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only items that have a variable reach a Source.
  [[nodiscard]] static Slot slot_of(const Item& item) { return *item.variable; }
  [[nodiscard]] const Variable& variable_of(const Item& item) const { return grammar_.variables[slot_of(item)]; }

  // Equal texts get equal numbers, by which they stand in a column.
  std::int64_t number_of_text(std::string_view text) {
    const auto [entry, is_new] = text_numbers_.emplace(text, std::ssize(text_numbers_));
    if (is_new) values_.texts.emplace_back(entry->first);
    return entry->second;
  }

  const Grammar& grammar_;
  Values values_;

 private:
  Source& source() { return static_cast<Source&>(*this); }

  void require_all(const PendingChecks& pending) {
    require_rules(pending.rules);
    for (const Sweep& sweep : pending.sweeps) require_sweep(sweep, grammar_, values_);
  }

  void block(const Block& statements) {
    for (const Statement& statement : statements) {
      switch (statement.kind) {
        case Statement::Kind::line: line(statement); break;
        case Statement::Kind::either: block(statement.blocks[source().choose(statement)]); break;
        case Statement::Kind::repeat:
          list(statement.rounds, [&] {
            source().open(nullptr, 0);
            block(statement.blocks.front());
            source().close();
          });
      }
    }
  }

  void line(const Statement& statement) {
    bool first = true;
    const auto word = [&](const Item& item) {
      if (!std::exchange(first, false)) source().separator(item.array && values_.index > 1 ? item.separator : ' ');
      item.variable ? value(item) : source().literal(item.literal);
    };
    for (const Item& item : statement.items) item.array ? list(*item.array, [&] { word(item); }) : word(item);
    source().separator('\n');
  }

  template <typename Round>
  void list(const List& list, Round round) {
    const Wide length = count_of(list.length, list.written, values_);
    if (length < 0 || length > longest_list) {
      throw Broken{fmt::format(R"(the count "{}" is {}, but a list holds 0 to {} values)", list.written,
                               fixed_point(length, 0), longest_list)};
    }
    for (const Slot slot : list.variables) {
      values_.columns[slot].clear();
      values_.is_open[slot] = true;
    }
    for (const std::size_t sum : list.pending.sums) values_.sums[sum] = 0;
    const std::int64_t outer = std::exchange(values_.index, 1);
    source().open(&list, static_cast<std::int64_t>(length));
    for (; values_.index <= length; ++values_.index) source().play(list, round);
    source().close();
    values_.index = outer;
    for (const Slot slot : list.variables) {
      values_.is_open[slot] = false;
      std::erase_if(values_.aggregates, [slot](const auto& entry) { return std::get<0>(entry.first) == slot; });
    }
    require_all(list.pending);
  }

  void value(const Item& item) {
    const Slot slot = slot_of(item);
    const Variable& variable = grammar_.variables[slot];
    const Range range = range_of(variable, values_);
    if (range.empty())
      throw Broken{fmt::format(R"("{}" has no possible value here, as {} is {}..{})", variable.name, variable.written,
                               range.low, range.high)};
    if (variable.kind == Variable::Kind::text) {
      const std::string_view text = source().text(item, range);
      values_.current[slot] = std::ssize(text);
      if (variable.kept) values_.columns[slot].push_back(values_.latest_text[slot] = number_of_text(text));
    } else {
      values_.current[slot] = variable.meaning(source().number(item, range));
      if (variable.kept) values_.columns[slot].push_back(values_.current[slot]);
    }
    for (const std::size_t sum : item.pending.sums) values_.sums[sum] += term_of(grammar_.sums[sum], values_);
    require_all(item.pending);
  }

  std::unordered_map<std::string, std::int64_t> text_numbers_;
};

// A Walker that writes the text of what it is given.
template <typename Source>
class Writer : public Walker<Source> {
 public:
  void literal(std::string_view word) { written_ += word; }
  void separator(char c) {
    written_ += c;
    require_room_for(0);
  }

 protected:
  using Walker<Source>::Walker;

  std::int64_t write(const Variable& variable, std::int64_t number) {
    if (variable.kind == Variable::Kind::choice) {
      written_ += variable.choices[static_cast<std::size_t>(number)];
    } else if (variable.decimals > 0) {
      written_ += fixed_point(number, variable.decimals);
    } else {
      char digits[24];
      written_.append(digits, static_cast<std::size_t>(std::to_chars(digits, std::end(digits), number).ptr - digits));
    }
    return number;
  }

  // Writes `length` letters, each from `letter()`, and returns them once they have the variable's form.
  template <typename Letter>
  std::string_view write_text(const Variable& variable, Range lengths, std::int64_t length, Letter letter) {
    require_room_for(length);
    const std::size_t start = written_.size();
    written_.resize(start + static_cast<std::size_t>(length));
    std::generate(written_.begin() + static_cast<std::ptrdiff_t>(start), written_.end(), letter);
    if (variable.pattern || variable.long_range)
      written_.replace(start, written_.size() - start, variable.fitted(written_.substr(start), lengths));
    return std::string_view(written_).substr(start);
  }

  // Writes one case. It must not look like the line that ends the file.
  void write_case() {
    const std::size_t start = written_.size();
    this->walk_case();
    const std::string& last_line = this->grammar_.last_line;
    if (!last_line.empty() && std::string_view(written_).substr(start).starts_with(last_line))
      throw Broken{"the case starts with the line that ends the input"};
  }

  std::string written_;

 private:
  void require_room_for(std::int64_t more) const {
    if (more > largest_input.count - std::ssize(written_))
      throw InputError(nowhere, {"the input would be larger than {}, which is the limit", to_string(largest_input)},
                       "lower its sizes or its number of cases");
  }
};

}  // namespace judge
