#include "grammar/generate/generator.h"

#include <set>

#include "grammar/generate/grids.h"
#include "grammar/generate/prebuilt_columns.h"
#include "grammar/walker.h"

namespace judge {
namespace {

constexpr int tries_for_a_value = 100;
constexpr int tries_for_a_round = 30;
constexpr int tries_for_a_case = 200;
constexpr int tries_for_a_file = 20;
constexpr Bytes most_wasted = mebibytes(24);

class Generator : public Writer<Generator> {
 public:
  Generator(const Grammar& grammar, std::uint64_t seed)
      : Writer(grammar),
        random_(seed),
        narrowing_(grammar, values_),
        prebuilt_(grammar, values_, narrowing_, random_),
        seen_(grammar.rules.size()) {}

  std::string file(const Style& style) {
    for (int attempt = 1;; ++attempt) {
      try {
        if (attempt > 1) shortfall_.of_sizes = shortfall_.of_values = true;
        return cases(
            attempt == 1
                ? style
                : Style{.size_reach = style.size_reach, .value_reach = style.value_reach, .enough = style.enough});
      } catch (const Broken& broken) {
        shortfall_.rule = broken.message;
        if ((wasted_ += bytes(written_.size())) > most_wasted || attempt == tries_for_a_file || stuck_) {
          throw InputError(nowhere, {"no valid input turned up: {}", broken.message},
                           "loosen that, or write a generator (run:)");
        }
      }
    }
  }

  std::int64_t number(const Item& item, Range range) {
    const Variable& variable = variable_of(item);
    const auto is_granted = [&](std::int64_t wish) { return narrowing_.accepts(item, wish) && is_new(item, wish); };
    if (const auto value = prebuilt_.next(slot_of(item));
        value && range.holds(*value) && (!prebuilt_.is_a_wish(slot_of(item)) || is_granted(*value)))
      return write(variable, *value);
    if (const auto value = single_wish(item, range); value && range.holds(*value) && is_granted(*value))
      return write(variable, *value);
    if (const auto value = member_for(item); value && range.holds(*value) && variable.kind == Variable::Kind::number)
      return write(variable, *value);
    std::int64_t value = 0;
    draw(item, range, variable.is_size,
         [&](std::int64_t drawn, int /*attempt*/) { return is_new(item, variable.meaning(value = drawn)); });
    return write(variable, value);
  }

  std::string_view text(const Item& item, Range range) {
    const Variable& variable = variable_of(item);
    const std::size_t start = written_.size();
    if (const std::optional<std::string_view> word = use_prebuilt_ ? prebuilt_text(item, range) : std::nullopt) {
      written_ += *word;
      return std::string_view(written_).substr(start);
    }
    // A second text of the same length would hold no place to search for the first.
    if (style_.motif != Motif::none && lengths_.empty() && texts_in_case_++ > 0)
      range.high = range.clamp(range.high / 2);
    draw(item, range, !variable.long_range, [&](std::int64_t length, int attempt) {
      const Range all{0, std::ssize(variable.alphabet) - 1};
      const Range letters = attempt == 0 ? all.near_simplest(style_.value_reach) : all;
      const Fill fill = attempt == 0 ? style_.values : Fill::random;
      written_.resize(start);
      const std::string shaped = attempt == 0 ? motif_text(style_.motif, variable.alphabet, length,
                                                           lengths_.empty() ? 0 : values_.index - 1, random_)
                                              : "";
      prebuilt_.has_used_motif |= !shaped.empty();
      const std::string_view bound = shaped.empty() ? bound_for(variable, fill) : shaped;
      std::size_t at = 0;
      const std::string_view word = write_text(variable, range, bound.empty() ? length : std::ssize(bound), [&] {
        return bound.empty() ? variable.alphabet[static_cast<std::size_t>(random_.pick(letters, fill))] : bound[at++];
      });

      return !variable.kept || is_new(item, number_of_text(word));
    });
    return std::string_view(written_).substr(start);
  }

  // Empty unless it is a long number that is to be at a bound.
  std::string_view bound_for(const Variable& variable, Fill fill) {
    if (!variable.long_range || style_.value_reach != INT64_MAX || fill == Fill::random || fill == Fill::spread)
      return {};
    const bool is_high = fill == Fill::edges ? random_.below(2) == 0 : fill == Fill::high;
    return is_high ? variable.long_range->high : variable.long_range->low;
  }

  std::size_t choose(const Statement& either) { return random_.below(either.blocks.size()); }

  void open(const List* list, std::int64_t length) {
    lengths_.push_back(list != nullptr ? length : lengths_.back());
    if (list == nullptr) return;
    // Growing by doubling would copy a long list's text many times. Pages that go unused cost nothing.
    constexpr std::int64_t usual_round = 12;
    if (length > 100'000 && written_.size() < 1000)
      written_.reserve(std::min(Bytes{length * usual_round}, largest_input).size());
    for (const std::size_t rule : list->pending.rules) seen_[rule].clear();
    if (use_prebuilt_) prebuilt_.build(*list, length, style_);
  }

  void close() { lengths_.pop_back(); }

  // Under distinct(u, v), some u may have no new v left. Then that round is drawn again, and not the whole case.
  template <typename Round>
  void play(const List& list, Round round) {
    const auto is_on_rows = [this](std::size_t rule) {
      return grammar_.rules[rule].kind == Rule::Kind::distinct && grammar_.rules[rule].columns.size() > 1;
    };
    if (std::ranges::none_of(list.pending.rules, is_on_rows)) return round();
    const std::size_t start = written_.size();
    const std::vector<Wide> sums = values_.sums;
    const Fill fill = style_.values;
    for (int attempt = 1;; ++attempt) {
      repeated_ = false;
      round();
      style_.values = fill;
      if (!repeated_) return;
      if (attempt == tries_for_a_round)
        throw Broken{fmt::format(R"(the rule "{}" is broken)",
                                 grammar_.rules[*std::ranges::find_if(list.pending.rules, is_on_rows)].written)};
      written_.resize(start);
      values_.sums = sums;
      for (const Slot slot : list.variables)
        values_.columns[slot].resize(
            std::min(values_.columns[slot].size(), static_cast<std::size_t>(values_.index - 1)));
      style_.values = Fill::random;
    }
  }

  [[nodiscard]] Shortfall shortfall(const Style& style) const {
    const auto is_most = [&](std::size_t part) { return part * 2 > size_of_cases_; };
    return {style.motif != Motif::none && !prebuilt_.has_used_motif,
            style.sizes != Fill::random && (shortfall_.of_sizes || is_most(with_other_sizes_)),
            (style.values != Fill::random || style.motif != Motif::none) &&
                (shortfall_.of_values || is_most(with_other_values_)),
            shortfall_.rule};
  }

 private:
  // What the style wants of a value that is in no list: a graph's number of edges, or a motif's number.
  std::optional<std::int64_t> single_wish(const Item& item, Range range) {
    const Variable& variable = variable_of(item);
    if (!lengths_.empty() || variable.kind != Variable::Kind::number || variable.decimals > 0) return std::nullopt;
    if (const Rule* graph = style_.is_in_order ? graph_with_edges_counted_by(slot_of(item)) : nullptr) {
      const Wide nodes =
          (graph->counts_nodes() ? graph->expression : grammar_.variables[graph->columns[0]].high)(values_);
      const Wide edges = style_.shape == Shape::lattice ? nodes * 15 / 8 - 8
                                                        : (style_.shape == Shape::fan ? nodes * 2 - 3 : nodes - 1);
      return range.clamp(edges);
    }
    if (!is_arithmetic(style_.motif) || variable.is_size) return std::nullopt;
    std::vector<std::int64_t>& known = arithmetic_[{range.low, range.high}];
    if (known.empty()) known = motif_numbers(style_.motif, range, 20, false, random_);
    prebuilt_.has_used_motif |= !known.empty();
    return known.empty() ? std::nullopt : std::optional(known[singles_wished_++ % known.size()]);
  }

  [[nodiscard]] const Rule* graph_with_edges_counted_by(Slot count) const {
    const Rule* found = nullptr;
    each_statement(grammar_.lines, [&](const Statement& statement) {
      for (const Rule& rule : grammar_.rules) {
        const bool is_it = rule.is_graph() && statement.rounds.length.is_variable(count) &&
                           has(statement.rounds.variables, rule.columns[0]);
        if (is_it && !rule.expression.mentions(count) && !grammar_.variables[rule.columns[0]].high.mentions(count))
          found = &rule;
      }
    });
    return found;
  }

  // Under subset(a, b), one of b's values.
  std::optional<std::int64_t> member_for(const Item& item) {
    if (!variable_of(item).kept || !use_prebuilt_) return std::nullopt;
    for (const Rule& rule : grammar_.rules) {
      if (rule.kind != Rule::Kind::subset || rule.columns[0] != slot_of(item)) continue;
      const std::vector<std::int64_t>& all = values_.columns[rule.columns[1]];
      for (int attempt = 0; attempt < tries_for_a_value && !all.empty(); ++attempt) {
        if (const std::int64_t value = all[random_.below(all.size())]; is_new(item, value)) return value;
      }
    }
    return std::nullopt;
  }

  std::optional<std::string_view> prebuilt_text(const Item& item, Range range) {
    const Slot slot = slot_of(item);
    if (const auto number = member_for(item); number && *number < std::ssize(values_.texts)) {
      if (const std::string_view word = values_.texts[static_cast<std::size_t>(*number)]; range.holds(std::ssize(word)))
        return word;
    }
    if (!variable_of(item).kept || !has_cell_rules(grammar_, slot)) return std::nullopt;
    const std::size_t row = lengths_.empty() ? 0 : values_.columns[slot].size();
    Strings& grid = grids_[slot];
    if (row == 0)
      grid = build_grid(grammar_, slot, lengths_.empty() ? 1 : lengths_.back(),
                        random_.pick(range.near_simplest(style_.size_reach), style_.sizes), values_, random_);
    return row < grid.size() && range.holds(std::ssize(grid[row])) ? std::optional<std::string_view>(grid[row])
                                                                   : std::nullopt;
  }

  std::string cases(const Style& style) {
    const std::vector<Wide> least = least_terms();
    Range counts = usual_case_counts(grammar_);
    for (std::size_t i = 0; i < least.size(); ++i) {
      const Sum& sum = grammar_.sums[i];
      if (sum.over_file && sum.at_most && least[i] > 0) counts.high = counts.clamp((*sum.at_most)(values_) / least[i]);
    }
    const std::int64_t planned = values_.current[grammar_.count] = random_.pick(counts, style.cases);
    std::int64_t made = 0;
    for (; made < planned && (made < counts.low || bytes(written_.size()) < style.enough); ++made) {
      const std::int64_t left = style.share_sums ? planned - made : std::max<std::int64_t>(counts.low - made, 1);
      if (!divide_file_sums(least, left, style) && made >= counts.low) break;
      const std::size_t start = written_.size();
      one_case(style);
      size_of_cases_ += written_.size() - start;
      with_other_sizes_ += style_.sizes != style.sizes ? written_.size() - start : 0;
      with_other_values_ += style_.values != style.values || style_.motif != style.motif ? written_.size() - start : 0;
    }
    values_.current[grammar_.count] = made;
    require_rules(grammar_.file_rules);
    if (grammar_.cases == Grammar::Cases::counted) written_.insert(0, std::to_string(made) + "\n");
    written_ += grammar_.last_line;
    return std::move(written_);
  }

  // What the smallest case adds to each sum.
  std::vector<Wide> least_terms() {
    std::vector<Wide> least(grammar_.sums.size());
    values_.current[grammar_.count] = grammar_.case_counts().clamp(1);
    values_.sums = least;
    for (std::size_t i = 0; i < least.size(); ++i) narrowing_.share(i) = {};
    if (!grammar_.file_rules.empty()) one_case({.sizes = Fill::low, .values = Fill::low});
    std::swap(least, values_.sums);
    written_.clear();
    return least;
  }

  // Returns whether another case fits.
  bool divide_file_sums(const std::vector<Wide>& least, std::int64_t cases_left, const Style& style) {
    bool fits = true;
    for (std::size_t i = 0; i < least.size(); ++i) {
      if (!grammar_.sums[i].over_file) continue;
      const std::int64_t shared_greed = style.sizes == Fill::high ? 1 : 2;
      narrowing_.divide(i, cases_left, least[i], INT64_MAX, style.share_sums ? shared_greed : cases_left);
      if (narrowing_.share(i).high >= least[i]) continue;
      narrowing_.share(i) = {};  // So that the rule itself is what gets named.
      fits = false;
    }
    return fits;
  }

  void one_case(const Style& style) {
    const std::size_t start = written_.size();
    const std::vector<Wide> sums = values_.sums;
    style_ = style;
    for (int attempt = 1;; ++attempt) {
      try {
        use_prebuilt_ = attempt % 4 != 0;  // Bounds that depend on the index may make a rule hold by themselves.
        prebuilt_.clear();
        lengths_.clear();
        texts_in_case_ = 0;
        return write_case();
      } catch (const Broken& broken) {
        shortfall_.rule = broken.message;
        wasted_ += bytes(written_.size() - start);
        stuck_ = attempt == tries_for_a_case || (wasted_ > most_wasted && attempt > 4);
        if (stuck_) throw;
      }
      written_.resize(start);
      values_.sums = sums;
      style_.values = attempt % 2 == 0 ? Fill::spread : Fill::random;
      if (attempt > 2) style_.motif = Motif::none;
      if (attempt > 4) style_.sizes = attempt % 3 == 0 ? Fill::random : Fill::spread;
      if (attempt > 20) style_.size_reach = style_.value_reach = INT64_MAX;
    }
  }

  // Offers values to `take` until it takes one. If none will do, the walk goes on to name the broken rule.
  template <typename Take>
  void draw(const Item& item, Range range, bool is_size, Take take) {
    const Fill fill = is_size ? style_.sizes : style_.values;
    const std::int64_t reach = is_size ? style_.size_reach : style_.value_reach;
    divide_list_sums(item, range);
    std::int64_t value = random_.pick(range.near_simplest(reach), fill);
    if (narrowing_.accepts(item, value) && take(value, 0)) return;
    range = narrowing_.narrow(item, range);
    for (int attempt = 0; attempt < tries_for_a_value; ++attempt) {
      constexpr int tries_in_style = 8;
      const int inward = fill == Fill::low ? attempt : fill == Fill::high ? -attempt : 0;
      value = attempt < tries_in_style ? range.clamp(Wide{random_.pick(range.near_simplest(reach), fill)} + inward)
                                       : random_.within(range);
      if (narrowing_.accepts(item, value) && take(value, attempt + 1)) return;
    }
    repeated_ |= !take(value, tries_for_a_value);
  }

  void divide_list_sums(const Item& item, Range range) {
    for (const std::size_t sum : item.pending.sums) {
      if (grammar_.sums[sum].over_file) continue;
      const auto term_at = [&](std::int64_t value) {
        values_.current[slot_of(item)] = variable_of(item).meaning(value);
        return grammar_.sums[sum].term(values_);
      };
      const Wide terms[] = {term_at(range.low), term_at(range.simplest()), term_at(range.high)};
      narrowing_.divide(sum, lengths_.back() - values_.index + 1, std::ranges::min(terms), std::ranges::max(terms), 2);
    }
  }

  // For the `distinct` rules that no value covers: those on texts, on choices and on several variables.
  bool is_new(const Item& item, std::int64_t value) {
    if (!variable_of(item).kept) return true;
    for (std::size_t i = 0; i < grammar_.rules.size(); ++i) {
      const Rule& rule = grammar_.rules[i];
      if (rule.kind != Rule::Kind::distinct || !has(rule.columns, slot_of(item))) continue;
      const std::size_t index = values_.columns[slot_of(item)].size();
      std::vector<std::int64_t> row{value};
      for (const Slot slot : rule.columns) {
        if (index < values_.columns[slot].size()) row.push_back(values_.columns[slot][index]);
      }
      if (row.size() == rule.columns.size() && !seen_[i].insert(row).second) return false;
    }
    return true;
  }

  Random random_;
  RangeNarrowing narrowing_;
  PrebuiltColumns prebuilt_;
  std::map<Slot, Strings> grids_;
  Style style_;
  bool use_prebuilt_ = true;
  bool stuck_ = false;
  bool repeated_ = false;  // A value had to be taken although it breaks a `distinct` rule.
  Bytes wasted_;
  Shortfall shortfall_;
  std::size_t size_of_cases_ = 0;  // In bytes, as are the next two.
  std::size_t with_other_sizes_ = 0;
  std::size_t with_other_values_ = 0;
  std::size_t texts_in_case_ = 0;
  std::size_t singles_wished_ = 0;
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::int64_t>> arithmetic_;  // By range.
  std::vector<std::int64_t> lengths_;                                                      // Of the open lists.
  std::vector<std::set<std::vector<std::int64_t>>> seen_;                                  // By rule.
};

}  // namespace

std::string generate_input(const Grammar& grammar, const Style& style, std::uint64_t seed, Shortfall* shortfall) {
  Grammar steered = with_implied_rules(grammar);
  const bool has_presets = style.motif != Motif::none || style.shape >= Shape::lattice;
  each_statement(steered.lines, [&](const Statement& statement) {
    std::vector<Slot> listed = statement.rounds.variables;
    for (const Item& item : statement.items) append(listed, item.array ? item.array->variables : std::vector<Slot>{});
    for (const Slot slot : listed)
      steered.variables[slot].kept |= has_presets && steered.variables[slot].kind == Variable::Kind::number;
  });
  Generator generator(steered, seed);
  std::string input = generator.file(style);
  if (shortfall != nullptr) *shortfall = generator.shortfall(style);
  return input;
}

}  // namespace judge
