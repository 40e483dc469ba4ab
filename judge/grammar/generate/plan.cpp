#include "grammar/generate/plan.h"

#include "base/store/hash.h"

namespace judge {
namespace {

constexpr std::int64_t most_files_of_a_test = 1000;
constexpr std::size_t most_enumerated_cases = 200'000;

const Strings fill_names{"random", "low", "high", "edges", "spread"};

Style read_style(const Yaml& entry) {
  Style style;
  if (entry["cases"]) style.cases = static_cast<Fill>(entry["cases"].choice(fill_names));
  if (entry["sizes"]) style.sizes = static_cast<Fill>(entry["sizes"].choice(fill_names));
  Strings kinds = fill_names;
  kinds.insert(kinds.end(), motif_names.begin() + 1, motif_names.end());
  const std::size_t values = entry["values"] ? entry["values"].choice(kinds) : 0;
  if (values < fill_names.size()) style.values = static_cast<Fill>(values);
  if (values >= fill_names.size()) style.motif = static_cast<Motif>(values - fill_names.size() + 1);
  if (entry["shape"]) style.shape = static_cast<Shape>(entry["shape"].choice(shape_names));
  style.is_in_order = style.shape > Shape::binary;
  if (style.cases == Fill::high) style.enough = largest_input;
  return style;
}

void require_small_ranges(const Grammar& grammar) {
  for (const Variable& variable : grammar.variables) {
    const bool is_plain =
        &variable != &grammar.variables[grammar.count] && variable.low.is_constant() && variable.high.is_constant();
    if (is_plain && variable.high.number - variable.low.number >= Wide{most_enumerated_cases}) {
      throw InputError(
          nowhere,
          {R"("{}" alone has more than the {} values that can be enumerated)", variable.name, most_enumerated_cases},
          "give it a small range here");
    }
  }
}

PlannedTest read_planned_test(const Yaml& entry, const std::optional<Grammar>& grammar) {
  entry.allow_only({"name", "count", "where", "also", "enumerate", "run", "cases", "sizes", "values", "shape"});
  PlannedTest test{.name = entry.required("name", "random").text(), .place = entry.place(), .style = read_style(entry)};
  if (!is_test_name(test.name))
    entry["name"].fail({R"("{}" cannot name a file)", test.name}, "use letters, digits, - and _");
  if (entry["count"]) test.count = entry["count"].integer(1, most_files_of_a_test);
  if (entry["run"]) {
    entry.allow_only({"name", "count", "run"});
    test.kind = PlannedTest::Kind::program;
    test.run = entry["run"].words();
    if (test.run.empty()) entry["run"].fail(R"(name the generator, as in "generators/big.cpp {seed}")");
    return test;
  }
  if (!grammar) entry.fail("this test needs a grammar", R"(add an "input:" section, or a generator under "run:")");
  if (entry["enumerate"]) {
    entry.allow_only({"name", "enumerate", "also"});
    test.kind = PlannedTest::Kind::enumerated;
  }
  test.grammar = grammar->narrowed(entry["enumerate"] ? entry["enumerate"] : entry["where"], entry["also"]);
  return test;
}

}  // namespace

bool is_test_name(const std::string& name) {
  return std::ranges::all_of(split(name, '/'), [](std::string_view part) {
    return !part.empty() && is_name_char(part.front()) &&
           std::ranges::all_of(part, [](char c) { return is_name_char(c) || c == '-' || c == '.'; });
  });
}

std::uint64_t PlannedTest::seed(std::int64_t number) const {
  return std::stoull(Hasher().add(name).add(number).digest().substr(0, 16), nullptr, 16);
}

std::string PlannedTest::file_name(std::size_t number, std::size_t of) const {
  return of == 1 ? name : fmt::format("{}-{:02}", name, number);
}

std::string PlannedTest::description() const {
  if (kind == Kind::program)
    return "run " + join(run, " ") + (grammar ? ", with other seeds, if it fits the group" : "");
  if (kind != Kind::drawn) return kind == Kind::enumerated ? "every case within its ranges" : "every small case";
  Strings parts;
  for (const auto& [key, fill] : {std::pair("cases", style.cases), {"sizes", style.sizes}, {"values", style.values}}) {
    const bool has_one_case = grammar->cases == Grammar::Cases::one && key == std::string_view("cases");
    if (fill != Fill::random && !has_one_case)
      parts.push_back(fmt::format("{}: {}", key, fill_names.at(static_cast<std::size_t>(fill))));
  }
  if (style.motif != Motif::none) parts.push_back("values: " + motif_names.at(static_cast<std::size_t>(style.motif)));
  if (style.shape != Shape::random) parts.push_back("shape: " + shape_names.at(static_cast<std::size_t>(style.shape)));
  if (style.size_reach != INT64_MAX) parts.push_back(fmt::format("sizes up to about {}", style.size_reach));
  return parts.empty() ? "random" : join(parts, ", ");
}

Strings PlannedTest::inputs(std::int64_t attempt, Shortfall* shortfall) const {
  if (!grammar || kind == Kind::program) return {};
  try {
    if (kind == Kind::small_cases) return small_case_inputs(*grammar, 8);
    if (kind == Kind::enumerated) {
      require_small_ranges(*grammar);
      const std::optional<Strings> all = enumerate_inputs(*grammar, most_enumerated_cases);
      if (!all || std::ssize(*all) > most_files_of_a_test) {
        throw InputError(
            nowhere,
            {"it has more than {} cases or {} files, which is the limit", most_enumerated_cases, most_files_of_a_test},
            "give every variable a small range");
      }
      if (all->empty()) throw InputError(nowhere, "no case within these ranges meets the rules", "widen them");
      return *all;
    }
    Strings drawn;
    for (std::int64_t number = 1; number <= count; ++number)
      drawn.push_back(generate_input(*grammar, style, seed(number + attempt * most_files_of_a_test), shortfall));
    return drawn;
  } catch (const InputError& error) {
    throw error.at(place, fmt::format(R"(test "{}": )", name));
  }
}

std::vector<PlannedTest> read_plan(const Yaml& tests, const std::optional<Grammar>& grammar) {
  std::vector<PlannedTest> plan;
  for (const Yaml& entry : tests.items()) {
    const bool is_default = entry.is_text() && lower(entry.text()) == "default";
    if (is_default && !grammar) entry.fail("the judge's own plan needs a grammar", R"(add an "input:" section)");
    for (PlannedTest& test :
         is_default ? default_plan(*grammar, entry.place()) : std::vector{read_planned_test(entry, grammar)}) {
      if (std::ranges::count(plan, test.name, &PlannedTest::name) > 0)
        entry.fail({R"(two tests are named "{}")", test.name}, "rename one");
      plan.push_back(std::move(test));
    }
  }
  return plan;
}

std::vector<PlannedTest> default_plan(const Grammar& grammar, const Place& place) {
  std::vector<PlannedTest> plan;
  const auto add = [&](const char* name, const Style& style, std::int64_t count = 1) {
    plan.push_back({.name = name, .place = place, .count = count, .grammar = grammar, .style = style});
  };
  const std::int64_t several = grammar.cases == Grammar::Cases::one ? 3 : 1;
  const Bytes modest = kibibytes(256);
  add("1-smallest", {.cases = Fill::low, .sizes = Fill::low, .values = Fill::low});
  plan.push_back({.name = "2-every-small", .place = place, .kind = PlannedTest::Kind::small_cases, .grammar = grammar});
  add("3-random-small", {.cases = Fill::high, .size_reach = 8, .value_reach = 10, .enough = modest}, several);
  add("4-bounds", {.cases = Fill::high, .values = Fill::edges, .size_reach = 8, .enough = modest}, several);
  add("5-random-medium", {.values = Fill::spread, .size_reach = 200, .enough = modest}, several);
  add("6-random-large", {.cases = Fill::spread, .enough = mebibytes(2)}, 2);
  if (grammar.cases != Grammar::Cases::one)
    add("7-most-cases", {.cases = Fill::high, .sizes = grammar.file_rules.empty() ? Fill::low : Fill::high});
  add("8-largest", largest_style(Fill::random));
  add("8-largest-high", largest_style(Fill::high));
  add("8-largest-low", largest_style(Fill::low));
  if (std::ranges::any_of(grammar.rules, &Rule::is_graph)) {
    add("9-path", largest_style(Fill::random, Shape::path));
    add("9-star", largest_style(Fill::random, Shape::star));
  }
  append(plan, hard_plan(grammar, place));
  for (PlannedTest& test : plan) test.is_the_judges = true;
  return plan;
}

std::vector<PlannedTest> group_plan(const Grammar& bounds, const std::string& prefix, const Place& place) {
  const Style largest = largest_style(Fill::random);
  const Style highest = largest_style(Fill::high);
  return {{.name = prefix + "random",
           .place = place,
           .count = 2,
           .grammar = bounds,
           .style = {.cases = Fill::spread, .enough = mebibytes(1)}},
          {.name = prefix + "largest", .place = place, .grammar = bounds, .style = largest},
          {.name = prefix + "largest-high", .place = place, .grammar = bounds, .style = highest}};
}

Strings small_case_inputs(const Grammar& grammar, std::size_t most_files) {
  constexpr std::size_t most_cases = 2000;
  const std::size_t room = std::min(most_cases, most_files * static_cast<std::size_t>(std::min<std::int64_t>(
                                                                 usual_case_counts(grammar).high, most_cases)));
  Strings best;
  for (std::int64_t reach = 0; reach <= static_cast<std::int64_t>(most_cases); reach += 1 + reach / 4) {
    std::optional<Strings> inputs = enumerate_inputs(grammar, room, reach);
    if (!inputs || inputs->size() > most_files) break;
    best = std::move(*inputs);
  }
  return best;
}

Style hunting_style(std::int64_t round) {
  // Sizes double every few rounds. Then the hunt starts again from small ones, which show more bugs for their cost.
  constexpr std::int64_t rounds_in_a_sweep = 100;
  constexpr Fill fills[] = {Fill::random, Fill::spread, Fill::edges, Fill::random, Fill::random};
  const std::int64_t step = round % rounds_in_a_sweep;
  const std::int64_t reach = step < 80 ? 2 + step / 4 + (std::int64_t{1} << (step / 7)) : INT64_MAX;
  const bool extreme = step >= 90;
  return {
      .cases = Fill::high,
      .sizes = extreme ? Fill::high : (step >= 80 ? Fill::spread : Fill::random),
      .values = extreme && step % 5 == 4 ? Fill::high : fills[step % 5],
      .shape = static_cast<Shape>(round / 5 % 4),
      .size_reach = reach,
      .value_reach = step % 5 == 0 ? 2 + step / 10 : (step % 5 == 3 || step < 5 ? reach : INT64_MAX),
      .share_sums = !extreme,
      .enough = kibibytes(16 + step),
      .motif = round >= 40 && step % 5 == 1 ? static_cast<Motif>(round / 5 % std::ssize(motif_names)) : Motif::none};
}

}  // namespace judge
