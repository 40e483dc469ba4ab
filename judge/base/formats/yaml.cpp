#include "base/formats/yaml.h"

#include "base/formats/yaml_writer.h"
#include "base/text/unicode.h"

namespace judge {

const Yaml& Yaml::operator[](std::string_view key) const {
  static const Yaml absent;
  const auto found = std::ranges::find(entries(), key, &Yaml::key_);
  return found == children_.end() ? absent : *found;
}

const Yaml& Yaml::required(std::string_view key, std::string_view example) const {
  const Yaml& value = (*this)[key];
  if (!value) fail({R"("{}" is missing)", key}, {R"(add it, as in "{}: {}")", key, example});
  return value;
}

const std::vector<Yaml>& Yaml::entries() const {
  if (*this && !is_map()) fail_expecting(R"(keys with values, as in "key: value" (with a space after the colon))");
  return children_;
}

const std::vector<Yaml>& Yaml::items() const {
  if (*this && !is_list()) fail_expecting("a list", R"(start each item with "- ")");
  return children_;
}

void Yaml::allow_only(const Strings& keys) const {
  for (const Yaml& entry : entries()) {
    if (has(keys, entry.key_)) continue;
    if (!entry && std::ranges::all_of(entry.key_, is_digit)) {
      entry.fail({R"(a comma splits the value before "{}")", entry.key_}, "write a decimal point, as in 0.5");
    }
    entry.fail({R"(unknown key "{}")", entry.key_}, suggestion(entry.key_, keys));
  }
}

const std::string& Yaml::text() const {
  if (!is_text()) fail_expecting("one value", "quote it if it holds a colon or brackets");
  return text_;
}

Strings Yaml::texts() const {
  if (is_text()) return {text_};
  Strings all;
  for (const Yaml& item : items()) all.push_back(item.text());
  return all;
}

Strings Yaml::words() const { return is_text() ? words_of(text_) : texts(); }

bool Yaml::flag(bool fallback) const {
  return *this ? choice({"false", "true", "no", "yes", "off", "on"}) % 2 == 1 : fallback;
}

double Yaml::number(double least, double most) const {
  const auto value = parse_number<double>(text());
  if (!value || !(*value >= least && *value <= most)) {
    fail_expecting(fmt::format("a number from {} to {}, with no unit{}", least, most,
                               contains(text_, ",") ? " and with a decimal point, not a comma" : ""));
  }
  return *value;
}

std::int64_t Yaml::integer(std::int64_t least, std::int64_t most) const {
  const auto value = parse_number<std::int64_t>(text());
  if (!value || *value < least || *value > most)
    fail_expecting(fmt::format("a whole number from {} to {}", least, most));
  return *value;
}

std::size_t Yaml::choice(const Strings& choices) const {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (same_ignoring_case(text(), choices[i])) return i;
  }
  fail({R"("{}" is not a value of "{}")", text_, key_}, suggestion(text_, choices));
}

std::string Yaml::canonical() const { return YamlOut(*this).text(0); }

Place Yaml::Document::place_at(int line, int column) const {
  constexpr std::size_t reach = 60;
  Place place(file, line + 1);
  const std::string_view text = line < std::ssize(lines) ? lines[static_cast<std::size_t>(line)] : std::string_view();
  if (trim(text).empty()) return place;
  const std::size_t at = std::min(static_cast<std::size_t>(column), text.size());
  const std::string before = at > reach ? "..." : printable_line(text.substr(0, at));
  place.excerpt = fmt::format("    {}{}\n    {}^", before, clipped(printable_line(text.substr(at)), reach),
                              std::string(display_width(before), ' '));
  return place;
}

Place Yaml::place() const { return document_ ? document_->place_at(line_, column_) : nowhere; }

void Yaml::fail(Message message, Message cure) const { throw InputError(place(), std::move(message), std::move(cure)); }

void Yaml::fail_expecting(std::string_view expected, std::string_view cure) const {
  const std::string subject = key_.empty() ? "this" : '"' + key_ + '"';
  if (is_text()) fail({R"({} is "{}", but must be {})", subject, clipped(text_, 60), expected}, std::string(cure));
  fail({"{} must be {}", subject, expected}, std::string(cure));
}

double read_percent(const Yaml& value) {
  const std::string_view text = value.text();
  const auto percent = text.ends_with('%') || text == "0"
                           ? parse_number<double>(replace_all(trim(text.substr(0, text.find('%'))), ",", "."))
                           : std::nullopt;
  if (!percent || !(*percent >= 0 && *percent <= 100))
    value.fail({R"("{}" is "{}", but must be a share with its percent sign, as in 10%)", value.key(), text});
  return *percent / 100;
}

}  // namespace judge
