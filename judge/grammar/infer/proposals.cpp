#include "grammar/infer/proposals.h"

namespace judge::infer {
namespace {

using Cursors = std::vector<Cursor>;

constexpr std::size_t most_single_values = 12;
constexpr std::int64_t longest_fixed_repeat = 26;
constexpr double cost_of_a_value = 0.1;

// Each count that the values so far could give.
std::vector<Count> counts_from(const Cursors& cursors, int values) {
  std::vector<int> usable;
  for (int value = values - 1; value >= 0 && usable.size() < 6; --value) {
    const auto place = static_cast<std::size_t>(value);
    const auto could_count = [&](const Cursor& at) {
      return place < at.numbers.size() && at.numbers[place] >= 0 && at.numbers[place] <= longest_list;
    };
    if (std::ranges::all_of(cursors, could_count)) usable.push_back(value);
  }
  std::vector<Count> counts;
  using enum Count::Kind;
  for (const int a : usable) {
    append(counts, {{linear, a},
                    {linear, a, 1, -1, 1, -1, 1},
                    {linear, a, 1, -1, 1, 1, 1.1},
                    {linear, a, 2, -1, 1, 0, 1.2},
                    {linear, a, 3, -1, 1, 0, 2},
                    {linear, a, 2, -1, 1, -1, 2},
                    {linear, a, 2, -1, 1, 1, 2},
                    {linear, a, 1, -1, 1, -2, 2},
                    {linear, a, 1, -1, 1, 2, 2},
                    {power_of_two, a, 1, -1, 1, 0, 2},
                    {power_of_two, a, 1, -1, 1, -1, 2.2},
                    {pairs, a, 1, -1, 1, 0, 2.5}});
    for (const int b : usable) {
      if (a <= b) counts.push_back({product, a, 1, b, 1, 0, 2});
      if (a < b)
        append(counts, {{linear, a, 1, b, 1, 0, 1.8}, {linear, a, 1, b, -1, 0, 2}, {linear, a, 1, b, -1, 1, 2.5}});
    }
  }
  return counts;
}

class LineProposer {
 public:
  std::vector<Proposal> run(const Cursors& cursors, int values) {
    Stage stage{.values = values};
    for (const Cursor& cursor : cursors) {
      if (cursor.line >= cursor.file->lines.size()) return {};
      stage.cursors.push_back(cursor);
      stage.rests.push_back(cursor.file->lines[cursor.line]);
      stage.left.push_back(cursor.file->widths[cursor.line]);
    }
    extend(stage);
    if (std::ranges::count(stage.left, stage.left.front()) < std::ssize(stage.left) || has_words(stage))
      found_.push_back({{.kind = Form::Kind::either, .value = values}, 3, values + 1});
    return std::move(found_);
  }

 private:
  struct Stage {
    Cursors cursors;
    std::vector<std::string_view> rests;
    std::vector<std::int64_t> left;
    std::vector<Field> fields;
    int values = 0;
    int arrays = 0;
    double cost = 1;
  };

  static bool has_words(const Stage& stage) {
    return std::ranges::any_of(stage.rests, [](std::string_view rest) {
      return rest.find_first_not_of("0123456789 .-") != std::string_view::npos;
    });
  }

  void offer(const Stage& stage, const std::vector<Field>& last, double cost) {
    Proposal& made = found_.emplace_back(
        Proposal{{.fields = stage.fields}, stage.cost + cost, stage.values + static_cast<int>(last.size())});
    append(made.form.fields, last);
  }

  void extend(Stage stage) {
    for (int singles = 0;; ++singles) {
      if (std::ranges::max(stage.left) == 0) offer(stage, {}, 0);
      if (singles <= 4) offer_arrays(stage);
      if (singles > 0 && singles <= 3 && stage.arrays < 3) try_inner_array(stage);
      if (singles <= 2 && stage.arrays == 0 && has_words(stage))
        offer(stage, {{.value = stage.values, .takes_rest = true}}, 3.5 - singles * 0.2);
      if (std::ranges::min(stage.left) == 0 || stage.fields.size() >= most_single_values) return;
      for (std::size_t i = 0; i < stage.cursors.size(); ++i) {
        stage.cursors[i].set(stage.values, number_of(take_word(stage.rests[i])));
        --stage.left[i];
      }
      stage.fields.push_back({stage.values++});
      stage.cost += cost_of_a_value;
    }
  }

  // An array that ends the line, or has one value after it.
  void offer_arrays(const Stage& stage) {
    std::vector<Count> counts = counts_from(stage.cursors, stage.values);
    if (stage.left.front() > 6 && stage.fields.empty()) counts.push_back({.constant = stage.left.front(), .cost = 0.4});
    for (const Count& count : counts) {
      const std::int64_t first = count(stage.cursors.front().numbers);
      const std::int64_t tail = stage.left.front() - first;
      bool fits = first >= 0 && (tail == 0 || tail == 1);
      for (std::size_t i = 1; i < stage.cursors.size() && fits; ++i)
        fits = count(stage.cursors[i].numbers) + tail == stage.left[i];
      if (fits && tail == 0) offer(stage, {{stage.values, count}}, count.cost + 1.5 * cost_of_a_value);
      if (fits && tail == 1) offer(stage, {{stage.values, count}, {stage.values + 1}}, count.cost + 1.5);
    }
  }

  // One that the value before it counts, with more after it.
  void try_inner_array(Stage stage) {
    const Count count{.first = stage.values - 1};
    for (std::size_t i = 0; i < stage.cursors.size(); ++i) {
      const std::int64_t length = count(stage.cursors[i].numbers);
      if (length < 0 || (stage.left[i] -= length) < 1) return;
      for (std::int64_t word = 0; word < length; ++word) take_word(stage.rests[i]);
      stage.cursors[i].set(stage.values, no_number);
    }
    stage.fields.push_back({stage.values++, count});
    stage.cost += 1.2;
    ++stage.arrays;
    extend(std::move(stage));
  }

  std::vector<Proposal> found_;
};

class Proposer {
 public:
  explicit Proposer(Matcher& matcher) : matcher_(matcher) {}

  [[nodiscard]] std::optional<Cursors> moved(Cursors cursors, const Form& form) const {
    matcher_.kinds.clear();
    const bool fits = std::ranges::all_of(cursors, [&](Cursor& cursor) { return matcher_.match(form, cursor); });
    return fits ? std::optional(std::move(cursors)) : std::nullopt;
  }

  // Repeats whose rounds are `height` lines. A height of 0 is a line and then a repeat of its own.
  [[nodiscard]] std::vector<Proposal> repeats(const Cursors& cursors, int values, const std::vector<Count>& counts,
                                              std::int64_t height) const {
    std::vector<Proposal> found;
    for (const Count& count : counts) {
      const Cursors rounds = some_rounds(cursors, count, values, height);
      for (Body& body : rounds.empty() ? std::vector<Body>{} : bodies(rounds, values + 1, height)) {
        Proposal made{{Form::Kind::repeat, {}, values, count, std::move(body.forms)},
                      body.cost + count.cost + (height == 1 ? 0.2 : 0.8),
                      body.values};
        if (moved(cursors, made.form)) found.push_back(std::move(made));
      }
    }
    return found;
  }

 private:
  struct Body {
    Forms forms;
    double cost = 0;
    int values = 0;
  };

  // Cursors at the starts of the first few rounds and the last.
  [[nodiscard]] Cursors some_rounds(const Cursors& cursors, const Count& count, int index, std::int64_t height) const {
    const std::int64_t most = height == 0 ? 1 : std::max<std::int64_t>(12 / std::ssize(cursors), 2);
    Cursors rounds;
    for (const Cursor& cursor : cursors) {
      const std::int64_t all = count(cursor.numbers);
      if (all < 0 || all * std::max<std::int64_t>(height, 1) + static_cast<std::int64_t>(cursor.line) >
                         std::ssize(cursor.file->lines))
        return {};
      for (std::int64_t i = 0; i < std::min(all, most); ++i) {
        const std::int64_t round = i + 1 == most && height > 0 ? all - 1 : i;
        rounds.push_back(cursor);
        rounds.back().line += static_cast<std::size_t>(round * height);
        rounds.back().set(index, round + 1);
      }
    }
    matcher_.lines_read += 60 * std::ssize(rounds);
    return rounds;
  }

  [[nodiscard]] std::vector<Body> bodies(const Cursors& rounds, int values, std::int64_t height) const {
    constexpr std::size_t most_bodies = 6;
    std::vector<Body> found;
    for (const Proposal& first : LineProposer().run(rounds, values)) {
      if (height == 1) found.push_back({{first.form}, first.cost, first.values});
      const std::optional<Cursors> next = height == 1 || first.cost >= 3 ? std::nullopt : moved(rounds, first.form);
      std::vector<Body> rests = next && height > 1 ? bodies(*next, first.values, height - 1) : std::vector<Body>{};
      if (next && height == 0) {
        std::vector<Count> counts = counts_from(*next, first.values);
        std::erase_if(counts, [](const Count& count) { return count.cost > 1; });
        for (Proposal& inner : repeats(*next, first.values, counts, 1))
          rests.push_back({{std::move(inner.form)}, inner.cost, inner.values});
      }
      for (Body& rest : rests) {
        rest.forms.insert(rest.forms.begin(), first.form);
        found.push_back({std::move(rest.forms), rest.cost + first.cost, rest.values});
      }
    }
    std::ranges::stable_sort(found, {}, &Body::cost);
    found.resize(std::min(found.size(), most_bodies));
    return found;
  }

  Matcher& matcher_;
};

}  // namespace

std::vector<Proposal> propose(const Cursors& cursors, int values, Tier tier, Matcher& matcher) {
  std::vector<Count> counts = counts_from(cursors, values);
  std::erase_if(counts, [tier](const Count& count) { return (count.cost > 0) != (tier == Tier::reckoned); });
  const Proposer proposer(matcher);
  if (tier == Tier::reckoned) {
    for (std::int64_t rounds = 3; rounds <= longest_fixed_repeat; ++rounds)
      counts.push_back({.constant = rounds, .cost = 2.5});
  }
  std::vector<Proposal> found = tier == Tier::plain ? LineProposer().run(cursors, values) : std::vector<Proposal>{};
  for (const std::int64_t height :
       tier == Tier::nested ? std::vector<std::int64_t>{2, 3, 0} : std::vector<std::int64_t>{1})
    append(found, proposer.repeats(cursors, values, counts, height));
  return found;
}

}  // namespace judge::infer
