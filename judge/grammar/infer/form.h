#pragma once

// A guess at how an input is laid out in lines and words, with no bounds yet. Values are numbered as they come.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text/strings.h"
#include "grammar/grammar.h"

namespace judge::infer {

constexpr std::int64_t no_number = INT64_MIN;

using Numbers = std::vector<std::int64_t>;  // The latest of each value, or no_number.

// The length of a list.
struct Count {
  enum class Kind { linear, product, power_of_two, pairs };

  Kind kind = Kind::linear;
  int first = -1;
  int factor = 1;
  int second = -1;
  int sign = 1;
  std::int64_t constant = 0;
  double cost = 0;

  [[nodiscard]] std::int64_t operator()(const Numbers& numbers) const;  // Negative if there is none.
  [[nodiscard]] std::string text(const std::function<std::string(int)>& name_of) const;
};

struct Field {
  int value = 0;
  std::optional<Count> length;  // Of an array.
  bool takes_rest = false;      // The rest of the line, with its spaces.
};

struct Form {
  enum class Kind { line, repeat, either };  // The first word of an `either` says how many follow.

  Kind kind = Kind::line;
  std::vector<Field> fields;
  int value = 0;  // A repeat's index, or what stands for an `either`.
  Count rounds;
  std::vector<Form> body;
};

using Forms = std::vector<Form>;

struct Layout {
  Grammar::Cases cases = Grammar::Cases::one;
  std::string last_line;
  Forms forms;
  int values = 0;
};

struct Lines {
  Lines(std::string_view text, std::optional<std::int64_t> known_cases);

  std::vector<std::string_view> lines;
  std::vector<std::int64_t> widths;  // In words.
  std::optional<std::int64_t> cases;
};

// Takes the next word off the front.
std::string_view take_word(std::string_view& line);

// A whole number as it is usually written, or no_number.
std::int64_t number_of(std::string_view word);

struct Cursor {
  const Lines* file = nullptr;
  std::size_t line = 0;
  Numbers numbers;

  void set(int value, std::int64_t number);
};

// Moves cursors over forms.
class Matcher {
 public:
  // `kind` is the first word of an `either`'s line, and `place` counts the words after it.
  using Visit = std::function<void(int value, std::string_view word, const Cursor&, std::string_view kind, int place)>;

  explicit Matcher(Visit visit = {}) : visit_(std::move(visit)) {}

  bool match(const Form& form, Cursor& cursor);
  bool match(const Forms& forms, Cursor& cursor);
  bool match_file(const Layout& layout, const Lines& file);

  std::int64_t lines_read = 0;
  std::int64_t cases = 0;                                         // In the latest file.
  std::map<int, std::map<std::string_view, std::int64_t>> kinds;  // For each `either`, its lines' widths.

 private:
  bool match_line(const Form& form, Cursor& cursor);
  bool match_either(const Form& form, Cursor& cursor);

  Visit visit_;
};

}  // namespace judge::infer
