#include <set>

#include "base/store/hash.h"
#include "grammar/shrink/spans.h"

namespace judge {
namespace {

class TextShrinker {
 public:
  TextShrinker(const std::string& input, const StillFails& fails, Effort& effort)
      : input_(input), fails_(fails), effort_(effort) {
    for (const std::string_view line : lines_of(input)) rows_.push_back(words_of(line));
  }

  std::string run() {
    for (std::string before; before != input_ && !effort_.is_spent();) {
      before = input_;
      drop_lines();
      for (std::size_t row = 0; row < rows_.size() && row < few_items; ++row) drop_words(row);
      for (std::size_t row = 0; row < rows_.size() && row < few_items; ++row) {
        for (std::size_t word = 0; word < rows_[row].size() && word < few_items; ++word) simplify(row, word);
      }
    }
    return input_;
  }

 private:
  using Rows = std::vector<Strings>;

  bool adopt(const Rows& rows) {
    std::string candidate;
    for (const Strings& row : rows) candidate += join(row, " ") + "\n";
    effort_.spend_on(candidate);
    if (effort_.is_spent() || std::pair(candidate.size(), candidate) >= std::pair(input_.size(), input_) ||
        !tried_.insert(digest_of(candidate)).second)
      return false;
    effort_.spend_runs(1);
    if (!fails_(candidate)) return false;
    std::tie(input_, rows_) = std::pair(candidate, rows);
    return true;
  }

  // Something that is `size` long has lost `count`. One of the first numbers, or one just before it, probably counts
  // it.
  bool adopt_recounted(const Rows& rows, std::size_t row, std::size_t size, std::size_t count) {
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (const std::size_t at : std::set<std::size_t>{0, row == 0 ? 0 : row - 1, row}) {
      for (std::size_t word = 0; at < rows.size() && word < std::min<std::size_t>(rows[at].size(), 3); ++word) {
        const std::size_t number = parse_number<std::size_t>(rows[at][word]).value_or(0);
        if (number >= count && number <= size + 1 && number * 3 >= size && (at != row || word == 0))
          places.emplace_back(at, word);
      }
    }
    const auto adopts = [&](const auto& place) {
      Rows recounted = rows;
      std::string& number = recounted[place.first][place.second];
      number = std::to_string(std::stoull(number) - count);
      return adopt(recounted);
    };
    return std::ranges::any_of(places, adopts) || (places.empty() && adopt(rows));
  }

  template <typename List>
  static void erase(List& list, Span span) {
    const auto first = list.begin() + static_cast<std::ptrdiff_t>(span.first);
    list.erase(first, first + static_cast<std::ptrdiff_t>(span.count));
  }

  void drop_lines() {
    each_span(
        effort_, [this] { return rows_.size(); },
        [this](Span span) {
          Rows rows = rows_;
          erase(rows, span);
          return !rows.empty() && (adopt_recounted(rows, 1, rows_.size(), span.count) || adopt(rows));
        });
  }

  void drop_words(std::size_t row) {
    each_span(
        effort_, [&] { return rows_[row].size() > 2 ? rows_[row].size() : 0; },
        [&](Span span) {
          Rows rows = rows_;
          erase(rows[row], span);
          return adopt_recounted(rows, row, rows_[row].size(), span.count);
        });
  }

  void simplify(std::size_t row, std::size_t word) {
    const auto becomes = [&](const std::string& text) {
      Rows rows = rows_;
      rows[row][word] = text;
      return adopt(rows);
    };
    if (std::optional<std::int64_t> number = parse_number<std::int64_t>(rows_[row][word])) {
      if (becomes("0") || becomes("1") || becomes("2")) return;
      while (becomes(std::to_string(*number / 2))) *number /= 2;
      return;
    }
    shorten_both_halves(
        effort_, [&] { return rows_[row][word]; },
        [&](const std::string& text) {
          Rows rows = rows_;
          rows[row][word] = text;
          return !text.empty() &&
                 adopt_recounted(rows, row, rows_[row][word].size(), rows_[row][word].size() - text.size());
        });
    each_span(
        effort_, [&] { return rows_[row][word].size(); },
        [&](Span span) {
          Rows rows = rows_;
          erase(rows[row][word], span);
          return !rows[row][word].empty() && adopt_recounted(rows, row, rows_[row][word].size(), span.count);
        });
  }

  std::string input_;
  const StillFails& fails_;
  Effort& effort_;
  Rows rows_;
  std::set<Digest> tried_;
};

}  // namespace

std::string shrink_text(const std::string& input, const StillFails& fails, Effort& effort) {
  return TextShrinker(input, fails, effort).run();
}

}  // namespace judge
