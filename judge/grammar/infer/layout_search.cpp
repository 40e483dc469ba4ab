// A best-first search. A guess grows by one form at a time, each of which fits the first case of some files. It is
// done when it fits every case of every file.
#include "grammar/infer/layout_search.h"

#include "grammar/infer/proposals.h"

namespace judge::infer {
namespace {

constexpr std::size_t most_forms = 10;
constexpr std::size_t most_files_sampled = 12;
constexpr std::int64_t most_steps = 12'000;
constexpr std::size_t most_open_guesses = 30'000;
constexpr std::int64_t most_lines_read = 20'000'000;

struct Guess {
  Layout layout;
  double cost = 0;
  Tier tier = Tier::plain;  // Of the forms to try next.
};

bool has_free_text(const Forms& forms) {
  return std::ranges::any_of(forms, [](const Form& form) {
    return has_free_text(form.body) || std::ranges::any_of(form.fields, &Field::takes_rest);
  });
}

class LayoutSearch {
 public:
  explicit LayoutSearch(const std::vector<Lines>& files) : files_(files) {}

  void start(Grammar::Cases cases, double cost, std::string_view last_line = "") {
    open_.emplace(cost, Guess{{cases, std::string(last_line)}, cost});
  }

  std::optional<Layout> run() {
    for (std::int64_t step = 0; !open_.empty() && step < most_steps && matcher_.lines_read < most_lines_read; ++step) {
      Guess guess = std::move(open_.extract(open_.begin()).mapped());
      if (guess.tier == Tier::plain && is_whole(guess.layout)) return std::move(guess.layout);
      if (guess.layout.forms.size() < most_forms) grow(std::move(guess));
    }
    return std::nullopt;
  }

 private:
  // Lines of any text up to the end would fit any file, and so say nothing.
  bool is_whole(const Layout& layout) {
    const bool is_catch_all =
        layout.cases == Grammar::Cases::until_end && !files_.front().cases && has_free_text(layout.forms);
    matcher_.kinds.clear();
    return !layout.forms.empty() && !is_catch_all &&
           std::ranges::all_of(files_, [&](const Lines& file) { return matcher_.match_file(layout, file); });
  }

  // After the guess's forms, in the first case of files of all sizes.
  std::vector<Cursor> cursors_after(const Layout& layout) {
    std::vector<Cursor> cursors;
    matcher_.kinds.clear();
    const std::size_t sampled = std::min(files_.size(), most_files_sampled);
    for (std::size_t i = 0; i < sampled; ++i) {
      const Lines& file = files_[i * files_.size() / sampled];
      const bool is_counted = layout.cases == Grammar::Cases::counted;
      if (file.lines.size() == 1 && (is_counted || layout.cases == Grammar::Cases::until_line)) continue;
      Cursor cursor{&file, is_counted ? 1U : 0U, Numbers(static_cast<std::size_t>(layout.values), no_number)};
      if (!matcher_.match(layout.forms, cursor)) return {};
      cursors.push_back(std::move(cursor));
    }
    return cursors;
  }

  void grow(Guess guess) {
    const std::vector<Cursor> cursors = cursors_after(guess.layout);
    if (cursors.empty()) return;
    std::vector<Proposal> proposals = propose(cursors, guess.layout.values, guess.tier, matcher_);
    matcher_.lines_read += 100 * std::ssize(proposals);  // About what keeping one costs.
    for (Proposal& next : proposals) {
      Guess longer{guess.layout, guess.cost + next.cost};
      longer.layout.forms.push_back(std::move(next.form));
      longer.layout.values = next.values;
      open_.emplace(longer.cost, std::move(longer));
      if (open_.size() > most_open_guesses) open_.erase(std::prev(open_.end()));
    }
    if (guess.tier == Tier::nested) return;
    guess.tier = guess.tier == Tier::plain ? Tier::reckoned : Tier::nested;
    const double least = guess.cost + (guess.tier == Tier::reckoned ? 2.2 : 2.9);
    open_.emplace(least, std::move(guess));
  }

  const std::vector<Lines>& files_;
  Matcher matcher_;
  std::multimap<double, Guess> open_;
};

}  // namespace

std::optional<Layout> find_layout(const std::vector<Lines>& files, bool answers_follow_count) {
  const auto all = [&](auto holds) { return std::ranges::all_of(files, holds); };
  const bool is_labelled = files.front().cases.has_value();
  const bool starts_with_count = all([](const Lines& file) {
    const std::int64_t stated = number_of(trim(file.lines.front()));
    return stated >= 0 && stated < std::ssize(file.lines) && stated == file.cases.value_or(stated);
  });
  const std::string_view last = files.front().lines.back();
  const bool looks_like_an_end = !last.empty() && (last.find_first_not_of("0-1 ") == std::string_view::npos ||
                                                   (last.size() < 8 && !is_digit(last.back())));

  LayoutSearch search(files);
  if (all([](const Lines& file) { return file.cases.value_or(1) == 1; }))
    search.start(Grammar::Cases::one, is_labelled ? 3 : 0);
  if (starts_with_count) search.start(Grammar::Cases::counted, is_labelled || answers_follow_count ? 0 : 1.6);
  if (is_labelled && starts_with_count) return search.run();
  if (looks_like_an_end && all([&](const Lines& file) { return file.lines.back() == last; }))
    search.start(Grammar::Cases::until_line, 1, last);
  search.start(Grammar::Cases::until_end, is_labelled ? 2 : 5);
  return search.run();
}

}  // namespace judge::infer
