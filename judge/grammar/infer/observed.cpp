#include "grammar/infer/observed.h"

namespace judge::infer {

void Observed::add(std::string_view word, const Numbers& earlier) {
  constexpr std::size_t few = 12;
  ++times;
  lengths.add(std::ssize(word));
  for (const char c : word) letters.set(static_cast<unsigned char>(c));
  if (few_words.size() <= few) few_words.insert(word);

  const std::int64_t number = is_number ? number_of(word) : no_number;
  if (number != no_number) {
    numbers.add(number);
    largest_file_sum = std::max(largest_file_sum, file_sum += number);
  } else if (is_small_number = false; is_number) {
    const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
    const std::string_view whole = digits.substr(0, digits.find('.'));
    const std::string_view fraction = digits.substr(std::min(whole.size() + 1, digits.size()));
    is_number = !whole.empty() && std::ranges::all_of(whole, is_digit) && std::ranges::all_of(fraction, is_digit) &&
                !digits.ends_with('.') && (whole.size() == 1 || whole.front() != '0') &&
                (digits == word || digits.find_first_not_of("0.") != std::string_view::npos);
    decimals = std::max(decimals, fraction.size());
    const Wide size = parse_number<std::int64_t>(whole).value_or(INT64_MAX);
    for (const Wide near : {size, size + static_cast<int>(fraction.find_first_not_of('0') != std::string_view::npos)})
      numbers.add(digits == word ? near : -near);
  }
  is_ever_negative |= word.starts_with('-');

  relations.resize(std::max(relations.size(), earlier.size()));
  for (std::size_t other = 0; other < earlier.size(); ++other) {
    if (earlier[other] == no_number) continue;
    Relation& relation = relations[other];
    ++relation.times;
    relation.difference.add(Wide{number} - earlier[other]);
    relation.of_length.add(Wide{std::ssize(word)} - earlier[other]);
    relation.is_ever_equal |= number == earlier[other];
  }
}

Observations observe(const Layout& layout, const std::vector<Lines>& files) {
  Observations seen;
  std::vector<Observed*> plain(static_cast<std::size_t>(layout.values));
  Numbers earlier;
  Matcher matcher([&](int value, std::string_view word, const Cursor& cursor, std::string_view kind, int place) {
    Observed*& known = plain[static_cast<std::size_t>(value)];
    if (known == nullptr || place > 0) known = &seen.values[{value, kind, place}];
    earlier.assign(cursor.numbers.begin(), cursor.numbers.begin() + value);
    known->add(word, earlier);
  });
  for (const Lines& file : files) {
    for (auto& [key, value] : seen.values) value.file_sum = 0;
    matcher.match_file(layout, file);
    seen.most_cases = std::max(seen.most_cases, matcher.cases);
  }
  seen.kinds = std::move(matcher.kinds);
  return seen;
}

}  // namespace judge::infer
