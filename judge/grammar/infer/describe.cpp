// Names the values of a layout, gives each its range, and lists the rules that are worth trying.
#include "grammar/infer/draft.h"

namespace judge::infer {
namespace {

constexpr std::int64_t enough_evidence = 8;

// 99871 was probably drawn from up to 10^5.
Wide rounded_up(Wide number) {
  if (number < 0) return number;
  Wide unit = 1;
  while (unit * 10 <= number) unit *= 10;
  const Wide round = (number + unit - 1) / unit * unit;
  return number > 100 && (round - number) * 10 <= round && round - number != 1 && round <= INT64_MAX ? round : number;
}

std::string spelt(Wide number) {
  if (number < 0) return "-" + spelt(-number);
  std::string digits = fixed_point(number, 0);
  if (digits.size() < 5 || digits.find_first_not_of('0', 1) != std::string::npos) return digits;
  return fmt::format("{}10^{}", digits.front() == '1' ? "" : digits.substr(0, 1) + "*", digits.size() - 1);
}

// Runs become ranges, and a dash goes last.
std::string alphabet_of(std::bitset<256> letters) {
  const bool has_dash = letters['-'];
  letters.reset('-');
  std::string text;
  for (std::size_t first = 0; first < letters.size(); ++first) {
    std::size_t last = first;
    while (letters[first] && last + 1 < letters.size() && letters[last + 1]) ++last;
    if (letters[first]) text += static_cast<char>(first);
    if (last < first + 2) continue;
    text += {'-', static_cast<char>(last)};
    first = last;
  }
  return has_dash ? text + "-" : text;
}

class Describer {
 public:
  Describer(const Layout& layout, const Observations& seen, const Strings& given)
      : layout_(layout), seen_(seen), given_(given) {}

  Draft run() {
    note_counts(layout_.forms);
    note_ceilings();
    if (layout_.cases == Grammar::Cases::counted) {
      const std::string count = fresh("T");
      draft_.cases = count;
      draft_.where.push_back({count, "1", spelt(rounded_up(seen_.most_cases)), {}, "", guess});
    } else if (layout_.cases != Grammar::Cases::one) {
      draft_.cases = YamlOut().set("until", layout_.cases == Grammar::Cases::until_end ? "eof" : layout_.last_line);
    }
    for (const Form& form : layout_.forms) draft_.lines.push_back(statement(form, false));
    return std::move(draft_);
  }

 private:
  static constexpr const char* guess = "a guess, from the tests";

  // A whole number that is in a line, for the rules.
  struct Named {
    std::string name;
    const Observed* seen;
    int value;
    std::string nodes;  // The count that bounds it, if one does.
  };

  void note_counts(const Forms& forms) {
    for (const Form& form : forms) {
      if (form.kind == Form::Kind::repeat) counts_.insert({form.rounds.first, form.rounds.second});
      for (const Field& field : form.fields) {
        if (field.length) counts_.insert({field.length->first, field.length->second});
      }
      note_counts(form.body);
    }
  }

  // A value that bounds the many values of a list counts something too, such as a graph's nodes.
  void note_ceilings() {
    for (const auto& [key, seen] : seen_.values) {
      for (std::size_t other = 0; other < seen.relations.size(); ++other) {
        const Relation& relation = seen.relations[other];
        const bool bounds_it = seen.is_small_number ? relation.difference.most == 0
                                                    : relation.of_length.most == 0 && relation.of_length.least == 0;
        if (relation.times > 0 && bounds_it && seen.times > 2 * seen_of(static_cast<int>(other)).times)
          counts_.insert(static_cast<int>(other));
      }
    }
  }

  std::string fresh(std::string_view choices) {
    if (taken_.size() < given_.size()) return *taken_.insert(given_[taken_.size()]).first;
    const Strings names = words_of(choices);
    for (int suffix = 1;; ++suffix) {
      for (const std::string& name : names) {
        if (std::string full = suffix == 1 ? name : name + std::to_string(suffix); taken_.insert(full).second)
          return full;
      }
    }
  }

  [[nodiscard]] std::string count_text(const Count& count) const {
    return count.text([this](int value) { return names_.at(value); });
  }

  [[nodiscard]] const Observed& seen_of(int value) const {
    static const Observed never = [] {
      Observed zero;
      zero.add("0", {});
      return zero;
    }();
    const auto found = seen_.values.find({value, "", 0});
    return found == seen_.values.end() ? never : found->second;
  }

  YamlOut statement(const Form& form, bool is_repeated) {
    if (form.kind == Form::Kind::line) return line(form, is_repeated);
    if (form.kind == Form::Kind::either) return YamlOut().set("either", kinds_of(form));
    YamlOut repeat = YamlOut().set("repeat", YamlOut::plain(count_text(form.rounds)));
    const std::map<int, std::string> outer = names_;

    names_[form.value] = "i";
    std::vector<YamlOut> body;
    body.reserve(form.body.size());
    const bool is_either = form.body.size() == 1 && form.body[0].kind == Form::Kind::either;
    for (const Form& inner : form.body) body.push_back(is_either ? kinds_of(inner) : statement(inner, true));
    names_ = outer;
    if (is_either) return repeat.set("either", body.front());
    return body.size() == 1 ? repeat.set("line", body.front()) : repeat.set("lines", YamlOut::list(body));
  }

  YamlOut kinds_of(const Form& form) {
    std::vector<YamlOut> lines;
    for (const auto& [kind, width] :
         seen_.kinds.contains(form.value) ? seen_.kinds.at(form.value) : decltype(seen_.kinds)::mapped_type{}) {
      Strings words{std::ranges::all_of(kind, is_digit) ? std::string(kind) : fmt::format("'{}'", kind)};
      std::vector<Named> numbers;
      for (int place = 1; place < width; ++place)
        words.push_back(variable(seen_.values.at({form.value, kind, place}), -1, "x y z w", numbers));
      if (numbers.size() > 1)
        add_claim(numbers[0].name + " <= " + numbers[1].name, numbers[0].seen->times >= enough_evidence);
      lines.emplace_back(join(words, " "));
    }
    return YamlOut::list(lines);
  }

  YamlOut line(const Form& form, bool is_repeated) {
    Strings words;
    std::vector<Named> singles;
    for (const Field& field : form.fields) {
      const Observed& seen = seen_of(field.value);
      std::vector<Named> elements;
      const char* names = field.length ? "a b c d e" : (counts_.contains(field.value) ? "n m k q" : "x y z w");
      const std::string length = field.length ? "[" + count_text(*field.length) + "]" : "";
      const std::map<int, std::string> known = names_;
      if (field.length)
        std::erase_if(names_, [](const auto& entry) { return entry.second == "i"; });  // It has an i of its own.
      const std::string name = variable(seen, field.length ? -1 : field.value, names, field.length ? elements : singles,
                                        is_repeated && !field.length);
      if (field.length) names_ = known;
      words.push_back(name + length);
      if (field.length || (is_repeated && form.fields.size() == 1)) add_list_claims(name, seen);
    }
    if (is_repeated && singles.size() > 1) add_row_claims(singles);
    return YamlOut::plain(join(words, " "));
  }

  // The earlier value, less 0 or 1, that `spread` shows to be its largest.
  [[nodiscard]] std::optional<std::pair<int, Wide>> ceiling_of(const Observed& seen, Spread Relation::*spread) const {
    std::optional<std::pair<int, Wide>> best;
    for (const auto& [other, name] : names_) {
      if (static_cast<std::size_t>(other) >= seen.relations.size()) continue;
      const Relation& relation = seen.relations[static_cast<std::size_t>(other)];
      const Wide most = (relation.*spread).most;
      const bool varies = name == "i" || seen_of(other).numbers.least < seen_of(other).numbers.most;
      const bool is_exact = (relation.*spread).least == most;
      const bool is_likely =
          spread == &Relation::of_length ? is_exact : seen.numbers.least >= 0 && (most == 0 || seen.numbers.least == 0);
      const bool is_better = !best || (!counts_.contains(best->first) && counts_.contains(other));
      if (relation.times == seen.times && seen.times > 2 && (varies || is_exact) && is_likely &&
          (most == 0 || most == -1) && is_better && (name != "i" || seen.times >= 2 * enough_evidence))
        best = {other, most};
    }
    return best;
  }

  [[nodiscard]] std::string text_of(std::pair<int, Wide> bound) const {
    return names_.at(bound.first) + (bound.second < 0 ? "-1" : "");
  }

  std::string variable(const Observed& seen, int value, std::string_view names, std::vector<Named>& numbers,
                       bool is_row = false) {
    const auto exact_length = ceiling_of(seen, &Relation::of_length);
    const bool is_digit_string = exact_length && seen.lengths.most > 3 && seen.lengths.least < seen.lengths.most;
    if (!seen.is_number || (is_digit_string && !counts_.contains(value)))
      return text_variable(seen, exact_length, is_row);
    Draft::Entry entry{.low = spelt(seen.numbers.least < 0 ? -rounded_up(-seen.numbers.least) : seen.numbers.least),
                       .high = spelt(rounded_up(seen.numbers.most)),
                       .remark = guess};
    if (seen.decimals > 0) {
      const bool fits =
          seen.decimals + fixed_point(std::max(seen.numbers.most, -seen.numbers.least), 0).size() < most_decimals;
      entry.rest = YamlOut().set("real", "").set("decimals", fits ? YamlOut(seen.decimals) : YamlOut("any"));
      entry.range_key = "real";
    } else if (!seen.is_small_number) {
      entry.high = fmt::format("10^{}", fixed_point(std::max<Wide>(seen.lengths.most, 19), 0));
      entry.low = seen.is_ever_negative ? "-" + entry.high : spelt(std::min<Wide>(seen.numbers.least, 1));
    }
    const auto ceiling = seen.is_small_number ? ceiling_of(seen, &Relation::difference) : std::nullopt;
    const bool is_node = ceiling && is_row && names == "x y z w";
    if (ceiling && !is_row && counts_.contains(value)) entry.plain_high = entry.high;
    if (ceiling) entry.high = text_of(*ceiling);
    entry.name = fresh(is_node ? "u v" : names);
    if (seen.is_small_number) {
      numbers.push_back(
          {entry.name, &seen, value, ceiling && names_.at(ceiling->first) != "i" ? names_.at(ceiling->first) : ""});
      add_order_claims(numbers.back(), ceiling ? ceiling->first : -1, is_row);
      if (value >= 0) names_[value] = entry.name;
    }
    draft_.where.push_back(entry);
    return entry.name;
  }

  std::string text_variable(const Observed& seen, std::optional<std::pair<int, Wide>> exact_length, bool is_row) {
    constexpr std::size_t most_choices = 6;
    const bool has_spaces = seen.letters[' '] || seen.lengths.least == 0;
    const bool is_choice = !has_spaces && !exact_length && seen.few_words.size() <= most_choices &&
                           seen.times >= 3 * std::ssize(seen.few_words);
    Draft::Entry entry{.name = fresh(is_choice ? "op kind word" : (exact_length && is_row ? "row" : "s t")),
                       .remark = guess};
    if (is_choice) {
      entry.rest = YamlOut().set("one_of", Strings(seen.few_words.begin(), seen.few_words.end()));
    } else {
      entry.low = exact_length ? text_of(*exact_length) : spelt(seen.lengths.least);
      entry.high = exact_length ? entry.low : spelt(rounded_up(seen.lengths.most));
      entry.rest = YamlOut().set("chars", alphabet_of(seen.letters));
      entry.range_key = "length";
    }
    draft_.where.push_back(entry);
    if (exact_length && is_row && seen.letters.count() <= enough_evidence) add_cell_claims(entry.name, seen);
    return entry.name;
  }

  void add_claim(std::string rule, bool is_worth_trying, Strings implies = {}) {
    if (is_worth_trying) draft_.to_try.push_back({std::move(rule), "holds in every test", std::move(implies)});
  }

  void add_cell_claims(const std::string& name, const Observed& seen) {
    for (char c = '!'; c <= '~'; ++c)
      add_claim(fmt::format("count({}, '{}') == 1", name, c),
                seen.letters[static_cast<std::size_t>(c)] && c != '\'' && seen.letters.count() > 1);
  }

  void add_list_claims(const std::string& name, const Observed& seen) {
    const bool is_enough = seen.times >= 2 * enough_evidence && seen.few_words.size() > 3;
    add_claim("permutation(" + name + ")", is_enough, {"distinct(" + name + ")"});
    add_claim("sorted(" + name + ")", is_enough);
    add_claim("distinct(" + name + ")", is_enough);
  }

  void add_row_claims(const std::vector<Named>& row) {
    const bool is_enough = row[0].seen->times >= enough_evidence;
    const std::string ends = row[0].name + ", " + row[1].name;
    const std::string& nodes = row[0].nodes.empty() ? row[1].nodes : row[0].nodes;
    const Strings of_simple{row[0].name + " != " + row[1].name, "distinct(" + ends + ")"};
    if (!nodes.empty()) {
      Strings of_tree{fmt::format("connected({}, {})", nodes, ends), "simple(" + ends + ")"};
      append(of_tree, of_simple);
      add_claim(fmt::format("tree({}, {})", nodes, ends), true, of_tree);
      add_claim(of_tree[0], is_enough);
      add_claim(of_tree[1], is_enough, of_simple);
      add_claim(of_simple[0], is_enough);
    }
    add_claim("sorted(" + row[0].name + ")",
              row[0].seen->times >= 2 * enough_evidence && row[0].seen->few_words.size() > 3);
    add_claim("distinct(" + row[0].name + ")", is_enough && nodes.empty(), {of_simple[1]});
    add_claim(of_simple[1], is_enough);
  }

  // Against the earlier values whose range it shares.
  void add_order_claims(const Named& own, int ceiling, bool is_row) {
    const Observed& seen = *own.seen;
    for (const auto& [other, name] : names_) {
      if (other == ceiling || name == "i" || static_cast<std::size_t>(other) >= seen.relations.size()) continue;
      const Relation& relation = seen.relations[static_cast<std::size_t>(other)];
      const Spread& its = seen_of(other).numbers;
      if (seen.times < enough_evidence || (own.value < 0 && !relation.is_ever_equal) ||
          (is_row && seen_of(other).times != seen.times && !relation.is_ever_equal))
        continue;
      add_claim(name + (relation.is_ever_equal ? " <= " : " < ") + own.name,
                relation.difference.least >= 0 && its.most > seen.numbers.least, {name + " != " + own.name});
      add_claim(own.name + (relation.is_ever_equal ? " <= " : " < ") + name,
                relation.difference.most <= 0 && its.least < seen.numbers.most, {name + " != " + own.name});
    }
    const Wide sum = rounded_up(seen.largest_file_sum);
    add_claim(fmt::format("sum({}) <= {}", own.name, spelt(sum)),
              counts_.contains(own.value) && own.value >= 0 && !is_row &&
                  sum * 4 < seen.numbers.most * seen_.most_cases &&
                  contains(spelt(sum) + " ", sum < 10'000 ? "00 " : "^"));
  }

  const Layout& layout_;
  const Observations& seen_;
  const Strings& given_;
  Draft draft_;
  std::set<int> counts_;
  std::map<int, std::string> names_;  // Of the whole numbers that are known at this point.
  std::set<std::string> taken_;
};

}  // namespace

Draft describe(const Layout& layout, const Observations& seen, const Strings& names) {
  return Describer(layout, seen, names).run();
}

}  // namespace judge::infer
