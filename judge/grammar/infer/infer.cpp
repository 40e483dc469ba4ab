#include "grammar/infer/infer.h"

#include "grammar/generate/generator.h"
#include "grammar/infer/draft.h"
#include "grammar/infer/layout_search.h"
#include "grammar/reader.h"
#include "grammar/shrink/edits.h"

namespace judge {
namespace {

using infer::Draft;

bool accepts_all(const std::optional<Grammar>& grammar, const Strings& texts) {
  return grammar && std::ranges::none_of(texts, [&](const std::string& text) {
           return read_input(*grammar, text).violation.has_value();
         });
}

// Each rule is tried alone, as most fail on the first few files.
void add_rules_that_hold(Draft& draft, const Strings& texts) {
  Draft alone = draft;
  Strings implied;
  for (const Draft::Claim& claim : draft.to_try) {
    alone.also = {claim};
    if (has(implied, claim.rule) || !accepts_all(alone.grammar(), texts)) continue;
    draft.also.push_back(claim);
    append(implied, claim.implies);
  }
}

// Puts inputs of our own making to the validator.
class Interview {
 public:
  Interview(Draft& draft, const std::string& smallest, const Validates& validates)
      : draft_(draft), smallest_(smallest), validates_(validates) {}

  void drop_accidental_rules() {
    for (std::size_t i = draft_.also.size(); i-- > 0;) {
      Draft without = draft_;
      without.also.erase(without.also.begin() + static_cast<std::ptrdiff_t>(i));
      take_if_allowed(without);
    }
    for (std::size_t i = 0; i < draft_.where.size(); ++i) {
      Draft without = draft_;
      without.where[i].high = without.where[i].plain_high;
      if (!without.where[i].high.empty()) take_if_allowed(without);
    }
  }

  // Twice, as one bound may hold another up.
  void lower_bounds() {
    const bool is_counted = draft_.grammar()->cases == Grammar::Cases::counted;
    for (bool is_first = true, has_moved = false; is_first || has_moved; has_moved &= std::exchange(is_first, false)) {
      for (Draft::Entry& entry : std::span(draft_.where).subspan(is_counted ? 1 : 0))
        has_moved |= lower_bound_of(entry);
    }
  }

 private:
  // If the validator takes an input that only the looser draft does.
  void take_if_allowed(const Draft& looser) {
    const std::optional<Grammar> strict = draft_.grammar();
    const std::optional<Grammar> loose = looser.grammar();
    int asked = 0;
    for (std::uint64_t seed = 0; seed < 40 && asked < 4 && strict && loose; ++seed) {
      const std::optional<std::string> input = drawn(*loose, seed, 2 + static_cast<std::int64_t>(seed % 4));
      if (!input || !read_input(*strict, *input).violation) continue;
      if (++asked; !validates_(*input)) continue;
      draft_ = looser;
      return;
    }
  }

  // Returns whether it has moved.
  bool lower_bound_of(Draft::Entry& entry) {
    const std::int64_t floor = entry.range_key == "length" ? 1 : 0;
    const std::int64_t start = parse_number<std::int64_t>(entry.low).value_or(0);
    if (entry.range_key == "real" || start <= floor) return false;
    std::int64_t taken = start;
    was_refused_ = false;
    for (std::int64_t refused = floor - 1; taken - refused > 1;) {
      const std::int64_t next = refused < 2 ? refused + 1 : refused + (taken - refused) / 2;
      (is_allowed(entry, next) ? taken : refused) = next;
    }
    entry.low = std::to_string(taken);
    entry.remark = was_refused_ ? "the validator refused what was tried below; the top is a guess"
                                : "nothing lower could be tried; the top is a guess";
    return taken != start;
  }

  static std::optional<std::string> drawn(const Grammar& grammar, std::uint64_t seed, std::int64_t reach) {
    try {
      return generate_input(
          grammar, {.cases = Fill::low, .size_reach = reach, .value_reach = reach, .enough = kibibytes(1)}, seed);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  // The smallest test with that value in one place, and else inputs that are drawn with it everywhere.
  bool is_allowed(Draft::Entry& entry, std::int64_t value) {
    entry.low = std::to_string(value);
    const std::optional<Grammar> grammar = draft_.grammar();
    const std::optional<Slot> slot = grammar ? grammar->find(entry.name) : std::nullopt;
    if (!grammar || !slot) return false;
    const auto shows_it = [&](const std::optional<std::string>& input) {
      Node file{.children = input ? read_input(*grammar, *input, Keep::trees).trees : std::vector<Node>{}};
      const auto has_it = [&](const Leaf& leaf) {
        return leaf.slot == slot &&
               (leaf.node->number == value || (entry.range_key == "length" && std::ssize(leaf.node->text) == value));
      };
      if (!input || std::ranges::none_of(leaves_of(file), has_it)) return false;
      const bool is_valid = validates_(*input);
      was_refused_ |= !is_valid;
      return is_valid;
    };
    Node file{.children = read_input(*grammar, smallest_, Keep::trees).trees};
    const std::vector<Leaf> leaves = leaves_of(file);
    if (const auto leaf = std::ranges::find(leaves, *slot, &Leaf::slot); leaf != leaves.end()) {
      leaf->node->number = value;
      leaf->node->text.resize(std::min(leaf->node->text.size(), static_cast<std::size_t>(value)));
      if (shows_it(write_repaired(*grammar, file.children))) return true;
    }
    Grammar pinned = *grammar;
    pinned.variables[*slot].high =
        Expression::apply(Op::min, {pinned.variables[*slot].high, Expression::constant(value)});
    return shows_it(drawn(pinned, 0, 0)) || shows_it(drawn(pinned, 1, 3));
  }

  Draft& draft_;
  const std::string& smallest_;
  const Validates& validates_;
  bool was_refused_ = false;
};

// `texts` are in order of size.
std::optional<Draft> draft_for(const Strings& texts, const std::vector<const ExampleInput*>& inputs, bool uses_labels,
                               const std::vector<Strings>& names) {
  std::vector<infer::Lines> files;
  bool answers_follow_count = true;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const infer::Lines& file = files.emplace_back(texts[i], uses_labels ? inputs[i]->cases : std::nullopt);
    if (file.lines.empty()) return std::nullopt;
    answers_follow_count &= infer::number_of(file.lines.front()) == inputs[i]->answer_lines;
  }
  const std::optional<infer::Layout> layout = infer::find_layout(files, answers_follow_count);
  if (!layout) return std::nullopt;
  const infer::Observations seen = infer::observe(*layout, files);
  Draft draft = infer::describe(*layout, seen);
  for (const Strings& given : names) {
    if (given.size() != draft.where.size()) continue;
    if (Draft named = infer::describe(*layout, seen, given); accepts_all(named.grammar(), texts)) return named;
  }
  return accepts_all(draft.grammar(), texts) ? std::optional(std::move(draft)) : std::nullopt;
}

}  // namespace

std::string with_plain_spacing(std::string_view input) {
  std::string plain;
  for (std::string_view line : lines_of(input)) {
    for (bool first = true; !(line = trim(line)).empty(); first = false)
      plain.append(first ? "" : " ").append(infer::take_word(line));
    plain += '\n';
  }
  return plain;
}

std::optional<std::string> infer_grammar(const std::vector<ExampleInput>& inputs, const Validates& validates,
                                         const std::vector<Strings>& names) {
  std::vector<const ExampleInput*> ordered;
  ordered.reserve(inputs.size());
  for (const ExampleInput& input : inputs) ordered.push_back(&input);
  std::ranges::stable_sort(ordered, {}, [](const ExampleInput* input) { return input->text.size(); });
  if (inputs.empty()) return std::nullopt;
  Strings texts;
  for (const ExampleInput* input : ordered) texts.push_back(input->text);

  const bool is_labelled =
      std::ranges::all_of(inputs, [](const ExampleInput& input) { return input.cases.has_value(); });
  std::optional<Draft> draft = draft_for(texts, ordered, is_labelled, names);
  bool is_respaced = false;
  for (std::size_t i = 0; i < texts.size() && !draft; ++i) {
    std::string plain = with_plain_spacing(texts[i]);
    while (plain.ends_with("\n\n")) plain.pop_back();
    is_respaced |= std::exchange(texts[i], plain) != plain;
  }
  if (is_respaced) draft = draft_for(texts, ordered, is_labelled, names);
  if (!draft && is_labelled) draft = draft_for(texts, ordered, false, names);
  if (!draft) return std::nullopt;

  add_rules_that_hold(*draft, texts);
  if (validates && validates(texts.front())) {
    Interview interview(*draft, texts.front(), validates);
    interview.drop_accidental_rules();
    interview.lower_bounds();
  }
  return (is_respaced
              ? "# Some tests have stray spaces or blank lines, which no grammar takes. `judge verify` names them.\n"
              : "") +
         draft->text();
}

}  // namespace judge
