#include "check/compare.h"

#include <fmt/core.h>

#include "base/text/unicode.h"
#include "check/label.h"
#include "check/shortcuts.h"
#include "check/tokens.h"

namespace judge {
namespace {

constexpr std::size_t longest_shown = 60;

std::string shown(std::string_view text) { return clipped(trim(text), longest_shown); }

struct Difference {
  Mismatch kind = Mismatch::none;
  std::string text;
};

Difference differing_tokens(std::string_view expected, std::string_view got) {
  if (is_space(expected.front()) || is_space(got.front()))
    return {Mismatch::value, "the spacing differs from the answer's"};
  const Mismatch kind = same_ignoring_case(expected, got) ? Mismatch::letter_case : Mismatch::value;
  const auto common = static_cast<std::size_t>(std::ranges::mismatch(expected, got).in1 - expected.begin());
  if (common < longest_shown) return {kind, fmt::format("expected {}, got {}", shown(expected), shown(got))};
  const std::size_t from = common - longest_shown / 4;
  return {kind, fmt::format("expected ...{}, got ...{}", shown(expected.substr(from)), shown(got.substr(from)))};
}

// Compares tokens, which it must be shown in order. A tolerance never applies to a case's number.
class TokenMatcher {
 public:
  explicit TokenMatcher(const Rules& rules) : rules_(rules) {}

  bool same(const Tokens& answer, const Tokens& output) {
    if (rules_.tolerant() && answer.line() != line_ && !is_space(answer.token().front())) {
      line_ = answer.line();
      if (is_letter(answer.token().front()))
        label_end_ = answer.offset() + static_cast<std::int64_t>(sure_label_length(answer.rest_of_line()));
    }
    return answer.offset() < label_end_ ? rules_.same_text(answer.token(), output.token())
                                        : rules_.same_value(answer.token(), output.token());
  }

 private:
  const Rules& rules_;
  std::int64_t line_ = 0;
  std::int64_t label_end_ = 0;
};

Check compare_unlabelled(Tokens& answer, Tokens& output, const Rules& rules) {
  TokenMatcher matcher(rules);
  const bool silent = output.at_end();
  for (; !answer.at_end() && !output.at_end(); answer.advance(), output.advance()) {
    if (answer.continues() != output.continues() || !matcher.same(answer, output)) break;
  }
  if (answer.at_end() && output.at_end()) return {};
  Difference difference;
  if (answer.at_end()) {
    difference = {Mismatch::extra, fmt::format(R"(extra output "{}")", shown(output.rest_of_line()))};
  } else if (output.at_end()) {
    difference = {
        silent ? Mismatch::no_output : Mismatch::missing,
        fmt::format("expected {}, but {}", shown(answer.token()), silent ? "there is no output" : "the output ends")};
  } else {
    difference = differing_tokens(answer.token(), output.token());
  }
  return {.verdict = Verdict::WA,
          .mismatch = difference.kind,
          .message = fmt::format("Line {}: {}", (output.at_end() ? answer : output).line(), difference.text)};
}

// Walks both files case by case. The output passes exactly when a plain walk over the tokens would pass it.
class CaseWalk {
 public:
  CaseWalk(Tokens& answer, Tokens& output, const Rules& rules, const LabelStyle& style)
      : answer_(answer), output_(output), rules_(rules), matcher_(rules), style_(style), silent_(output.at_end()) {}

  Check run() {
    for (number_ = 1; !answer_.at_end(); ++number_) {
      failed_ = false;
      if (find_in_output()) compare_case();
      skip_answer_case();
      if (answer_.at_end() && !output_.at_end()) fail(Mismatch::extra, [&] { return extra_text(); });
      ++cases_.total;
      if (!failed_) ++cases_.passed;
    }
    check_.cases = cases_;
    return check_;
  }

 private:
  [[nodiscard]] std::optional<LabelStyle::Found> label_at(const Tokens& tokens) const {
    return !tokens.at_end() && style_.may_start(tokens.token().front()) ? style_.at(tokens.rest_of_line())
                                                                        : std::nullopt;
  }
  [[nodiscard]] bool ends_case() const {
    const auto label = label_at(answer_);
    return label && label->number == number_ + 1;
  }
  void skip_answer_case() {
    while (!answer_.at_end() && !ends_case()) answer_.advance();
  }
  void skip_to_label(Tokens& tokens) const {
    while (!tokens.at_end() && !label_at(tokens)) tokens.advance();
  }
  void skip_case(Tokens& tokens) const {
    tokens.advance();
    skip_to_label(tokens);
  }

  // `text` is called only for the first failure.
  template <typename Text>
  void fail(Mismatch kind, Text text) {
    failed_ = true;
    if (cases_.first_wrong) return;
    cases_.first_wrong = number_;
    check_ = {.verdict = Verdict::WA, .mismatch = kind, .message = style_.name(number_) + ": " + text()};
  }
  [[nodiscard]] std::string extra_text() const {
    return fmt::format(R"(extra output "{}")", shown(output_.rest_of_line()));
  }
  void fail_label(Mismatch kind) {
    fail(kind, [&] {
      const auto label = label_at(output_);
      return fmt::format(R"(wrong label: expected "{}", got "{}")", style_.label(number_),
                         shown(label ? label->text : output_.rest_of_line()));
    });
  }

  // The number of the output's label after the current one; 0 if there is none.
  std::int64_t following_number() {
    if (looked_from_ != output_.offset()) {
      looked_from_ = output_.offset();
      Tokens ahead = output_;
      skip_case(ahead);
      const auto label = label_at(ahead);
      following_ = label ? label->number : 0;
    }
    return following_;
  }

  // Moves the output to this case's label. If it has none, fails the case and returns false.
  bool find_in_output() {
    if (!output_.at_end() && !label_at(output_)) {  // Only the first case can start so.
      Tokens ahead = output_;
      skip_to_label(ahead);
      if (ahead.at_end()) fail_label(Mismatch::label);
      fail(Mismatch::extra, [&] { return extra_text() + " before the label"; });
      skip_to_label(output_);
    }
    for (; const auto label = label_at(output_); skip_case(output_)) {
      from_zero_ |= number_ == 1 && label->number == 0;
      if (label->number == number_ && !from_zero_) return true;
      if (!from_zero_ && following_number() == number_) {
        fail(Mismatch::extra, [&] { return extra_text() + " before the label"; });
        continue;
      }
      if (!from_zero_ && label->number > number_ && following_number() != number_ + 1) break;  // It was left out.
      fail_label(from_zero_ ? Mismatch::numbered_from_zero : Mismatch::label);
      skip_case(output_);
      return false;
    }
    fail(silent_ ? Mismatch::no_output : Mismatch::missing,
         [&] { return std::string(silent_ ? "missing: there is no output" : "missing from the output"); });
    return false;
  }

  void compare_case() {
    const std::int64_t label_end = answer_.offset() + std::ssize(label_at(answer_)->text);
    const std::string got_label(label_at(output_)->text);
    int values = 0;
    for (bool first = true; !answer_.at_end() && (first || !ends_case()); first = false) {
      const bool in_label = answer_.offset() < label_end;  // A tolerance never applies to a case's number.
      values += static_cast<int>(!in_label && !is_space(answer_.token().front()));
      const bool same =
          !output_.at_end() && answer_.continues() == output_.continues() &&
          (in_label ? rules_.same_text(answer_.token(), output_.token()) : matcher_.same(answer_, output_));
      if (!same) {
        fail_inside_case(in_label, got_label, values);
        return first ? skip_case(output_) : skip_to_label(output_);
      }
      answer_.advance();
      output_.advance();
    }
    if (output_.at_end() || label_at(output_)) return;
    fail(Mismatch::extra, [&] { return extra_text(); });
    skip_to_label(output_);
  }

  void fail_inside_case(bool in_label, const std::string& got_label, int values) {
    if (in_label) {
      const bool lacks_space = got_label == style_.label(number_);
      fail(Mismatch::label, [&] {
        return lacks_space ? fmt::format(R"(wrong label: a space must follow "{}")", got_label)
                           : fmt::format(R"(wrong label: expected "{}", got "{}")", style_.label(number_), got_label);
      });
    } else if (output_.at_end() || label_at(output_)) {
      fail(Mismatch::missing,
           [&] { return fmt::format("expected {}, but the case's output ends", shown(answer_.token())); });
    } else if (!cases_.first_wrong) {
      const Difference difference = differing_tokens(answer_.token(), output_.token());
      fail(difference.kind, [&] {
        return difference.text +
               (values > 1 ? fmt::format(" (value {} of the case, on line {})", values, output_.line()) : "");
      });
    }
    failed_ = true;
  }

  Tokens& answer_;
  Tokens& output_;
  const Rules& rules_;
  TokenMatcher matcher_;
  const LabelStyle& style_;
  const bool silent_;
  std::int64_t number_ = 1;
  bool failed_ = false;
  bool from_zero_ = false;
  std::int64_t looked_from_ = -1;
  std::int64_t following_ = 0;
  Cases cases_;
  Check check_;
};

// Labels count up from 1, so the last one gives the total. Nothing if none starts a line near the end.
std::optional<std::int64_t> last_case_number(const Fd& answer, const LabelStyle& style) {
  char buffer[4096];
  const std::int64_t from = std::max<std::int64_t>(answer.size().count - std::ssize(buffer), 0);
  const std::vector<std::string_view> lines = lines_of(answer.read_at(from, buffer));
  for (std::size_t i = lines.size(); i-- > (from > 0 ? 1U : 0U);) {
    const auto label = style.at(trim(lines[i]));
    if (!label) continue;
    const bool more_on_line = contains(lines[i], style.label(label->number + 1));
    return more_on_line ? std::nullopt : std::optional(label->number);
  }
  return std::nullopt;
}

}  // namespace

Check compare(const Fd& answer, const Fd& output, const Rules& rules) {
  Tokens expected(answer, rules.space_change_sensitive);
  const auto style = LabelStyle::of(expected.rest_of_line());
  if (same_bytes(answer, output) || (!rules.space_change_sensitive && same_but_for_spacing(answer, output))) {
    if (!style) return {};
    if (const auto total = last_case_number(answer, *style)) return {.cases = Cases{*total, *total}};
  }
  Tokens got(output, rules.space_change_sensitive);
  return style ? CaseWalk(expected, got, rules, *style).run() : compare_unlabelled(expected, got, rules);
}

}  // namespace judge
