#include "base/formats/date_words.h"

#include <unicode/dtfmtsym.h>
#include <unicode/normalizer2.h>
#include <unicode/smpdtfmt.h>
#include <unicode/uchar.h>

#include <memory>

#include "base/error.h"
#include "base/formats/timestamp.h"
#include "base/os/memo.h"
#include "base/text/strings.h"

namespace judge {
namespace {

using Role = DateWord::Role;
using Symbols = icu::DateFormatSymbols;

// What people and Moodle's language packs put between the fields, beyond the words of ICU's patterns.
constexpr std::string_view linking_words =
    "t st nd rd th of the on at by until due am den der um bis le er a de del el la las il alle ore o as em no dia "
    "om op e ste kl r en n";
constexpr std::string_view words_after_time = "h hs hrs uhr uur e tan";

std::string utf8_of(const icu::UnicodeString& text) {
  std::string converted;
  return text.toUTF8String(converted);
}

void require_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw Fault("cannot load ICU's data for dates: {}", u_errorName(status));
}

icu::Locale locale_named(const std::string& name) { return {replace_all(name, "-", "_").c_str()}; }

icu::UnicodeString pattern_of(icu::Locale locale, icu::DateFormat::EStyle date, icu::DateFormat::EStyle time) {
  UErrorCode status = U_ZERO_ERROR;
  locale.setKeywordValue("calendar", "gregorian", status);
  const std::unique_ptr<icu::DateFormat> format(icu::DateFormat::createDateTimeInstance(date, time, locale));
  icu::UnicodeString pattern;
  if (const auto* simple = dynamic_cast<const icu::SimpleDateFormat*>(format.get())) simple->toPattern(pattern);
  return pattern;
}

// A pattern's own words, with a digit for each letter of a field: 1 for the month, 2 for the weekday, 3 for the
// minute and 0 for the others. "d 'de' MMMM" gives 0, de, 1111.
std::vector<DateToken> outline_of(icu::UnicodeString pattern) {
  const icu::UnicodeString fields = u"MLEcm";
  bool quoted = false;
  for (int at = 0; at < pattern.length(); ++at) {
    const char16_t c = pattern[at];
    if (c == '\'') {
      quoted = !quoted;
      pattern.setCharAt(at, u'\u0301');  // An accent, which leaves no trace in the tokens.
    } else if (!quoted && c < 0x80 && is_letter(static_cast<char>(c))) {
      pattern.setCharAt(at, u"011223"[fields.indexOf(c) + 1]);
    }
  }
  return date_tokens(utf8_of(pattern));
}

// The letters that a pattern joins to a name, before and after it, as in Hebrew's "בMMMM" and Basque's "MMMM'ren'".
std::pair<std::string, std::string> affixes_of(const std::vector<DateToken>& outline, std::string_view field) {
  const auto name = std::ranges::find(outline, field, &DateToken::text);
  if (name == outline.end()) return {};
  return {name != outline.begin() && name->gap.empty() ? name[-1].text : "",
          name + 1 != outline.end() && name[1].gap.empty() ? name[1].text : ""};
}

icu::UnicodeString decomposed_and_folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = icu::Normalizer2::getInstance(nullptr, "nfkc_cf", UNORM2_DECOMPOSE, status);
  require_icu(status);
  return normaliser->normalize(icu::UnicodeString::fromUTF8(text), status);
}

void extend_key(std::string& key, const DateToken& token) {
  key += key.empty() ? "" : " ";
  key += token.number ? std::to_string(*token.number) : token.text;
}

}  // namespace

std::vector<DateToken> date_tokens(std::string_view text) {
  enum class Kind { gap, digit, letter, ideograph };
  const icu::UnicodeString plain = decomposed_and_folded(text);
  std::vector<DateToken> tokens;
  std::string gap;
  Kind last = Kind::gap;
  for (int at = 0; at < plain.length(); at = plain.moveIndex32(at, 1)) {
    const UChar32 c = plain.char32At(at);
    if (ublock_getCode(c) == UBLOCK_COMBINING_DIACRITICAL_MARKS) continue;
    Kind kind = (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) != 0 ? Kind::letter : Kind::gap;
    if (u_isdigit(c) != 0) kind = Kind::digit;
    if (u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC) != 0) kind = Kind::ideograph;
    if (kind != Kind::gap && (kind != last || kind == Kind::ideograph))
      tokens.push_back({std::exchange(gap, ""), "", {}});
    std::string& spelling = kind == Kind::gap ? gap : tokens.back().text;
    if (kind == Kind::digit) {
      spelling += static_cast<char>('0' + u_charDigitValue(c));
    } else {
      icu::UnicodeString(c).toUTF8String(spelling);
    }
    last = kind;
  }
  for (DateToken& token : tokens) {
    if (is_digit(token.text.front())) token.number = parse_number<int>(token.text.substr(0, 9));
  }
  return tokens;
}

DateWords::DateWords() {
  for (const std::string& word : words_of(linking_words)) add(word, Role::link);
  for (const std::string& word : words_of(words_after_time)) add(word, Role::after_time);
  for (const char* phrase : {"end of day", "EOD"}) add(phrase, Role::link);
  for (const char* word : {"am", "a.m."}) add(word, Role::half_day, 0);
  for (const char* word : {"pm", "p.m."}) add(word, Role::half_day, 12);
}

void DateWords::add(std::string_view phrase, Role role, int value) {
  const std::vector<DateToken> tokens = date_tokens(phrase);
  if (std::ranges::all_of(tokens, [](const DateToken& token) { return token.number.has_value(); })) return;
  std::string key;
  for (const DateToken& token : tokens) {
    extend_key(key, token);
    meanings_.try_emplace(key);  // So that `at` reads on past the start of a phrase.
  }
  meanings_[key].insert({role, value, tokens.size()});
}

void DateWords::add_locale(const std::string& name) {
  const icu::Locale locale = locale_named(name);
  const std::vector<DateToken> outline =
      outline_of(pattern_of(locale, icu::DateFormat::kFull, icu::DateFormat::kShort));
  bool after_field = false;
  bool past_minute = false;
  for (const DateToken& token : outline) {
    past_minute |= token.text.starts_with('3');
    add(token.text, token.gap.empty() && after_field ? Role::unit : Role::link);
    after_field = token.number.has_value();
    if (past_minute) add(token.text, Role::after_time);
  }
  UErrorCode status = U_ZERO_ERROR;
  const Symbols symbols(locale, status);
  require_icu(status);
  int count = 0;
  const auto add_names = [&](const icu::UnicodeString* names, Role role, int first, std::string_view field) {
    const auto [before, after] = affixes_of(outline, field);
    for (int i = 0; i < count; ++i) {
      add(utf8_of(names[i]), role, first + i);
      if (!before.empty() || !after.empty())
        add(fmt::format("{}{}{}", before, utf8_of(names[i]), after), role, first + i);
    }
  };
  for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
    for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
      add_names(symbols.getMonths(count, context, width), Role::month, 1, "1111");
      add_names(symbols.getWeekdays(count, context, width), Role::weekday, -1, "2222");  // The first name is empty.
    }
    add_names(symbols.getWeekdays(count, context, Symbols::SHORT), Role::weekday, -1, "");
  }
  const icu::UnicodeString* halves = symbols.getAmPmStrings(count);
  for (int i = 0; i < count; ++i) {
    add(utf8_of(halves[i]), Role::half_day, 12 * i);
    add(replace_all(utf8_of(halves[i]), ".", ""), Role::half_day, 12 * i);
  }
}

const DateWords& DateWords::neutral() {
  static const DateWords words;
  return words;
}

const DateWords& DateWords::of(const std::string& locale) {
  static Memo<DateWords> loaded;
  return loaded.get(locale, [&] {
    DateWords words;
    words.add_locale(locale);
    return words;
  });
}

const DateWords& DateWords::common() {
  static const DateWords loaded = [] {
    constexpr std::size_t shortest_cut = 3;
    DateWords words;
    for (const char* locale : {"en", "de", "de_AT", "fr", "es", "es_PE", "it", "pt", "nl"}) words.add_locale(locale);
    words.add("Mrz", Role::month, 3);  // As Windows writes it.
    for (const auto& [key, meanings] : std::map(words.meanings_)) {
      for (const DateWord& word : meanings) {
        if (word.role != Role::month && word.role != Role::weekday) continue;
        for (std::size_t size = shortest_cut; size < key.size(); ++size)
          words.add(key.substr(0, size), word.role, word.value);
      }
    }
    return words;
  }();
  return loaded;
}

const std::vector<const DateWords*>& DateWords::all() {
  static const std::vector<const DateWords*> loaded = [] {
    std::vector<const DateWords*> languages{&common()};
    int count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    for (const icu::Locale& locale : std::span(locales, static_cast<std::size_t>(count))) {
      if (*locale.getCountry() == '\0') languages.push_back(&of(locale.getName()));
    }
    return languages;
  }();
  return loaded;
}

std::vector<DateWord> DateWords::at(DateTokens tokens) const {
  std::vector<DateWord> found;
  std::string key;
  for (const DateToken& token : tokens) {
    extend_key(key, token);
    const auto entry = meanings_.find(key);
    if (entry == meanings_.end()) break;
    found.insert(found.end(), entry->second.begin(), entry->second.end());
  }
  return found;
}

bool is_locale(const std::string& name) {
  if (!std::ranges::all_of(name, [](char c) { return is_name_char(c) || c == '-'; })) return false;
  // ICU would take en-UK for en, which is American. With the likely script filled in, zh-TW equals zh-Hant-TW.
  const auto in_full = [](icu::Locale locale) {
    UErrorCode status = U_ZERO_ERROR;
    locale.addLikelySubtags(status);
    return locale;
  };
  const icu::Locale wanted = locale_named(name);
  int count = 0;
  const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
  return std::any_of(locales, locales + count, [&](const icu::Locale& known) {
    return std::string_view(known.getLanguage()) == wanted.getLanguage() && in_full(known) == in_full(wanted);
  });
}

std::optional<bool> writes_day_first(const std::string& locale) {
  if (lower(locale) == "en") return std::nullopt;  // ICU would say what holds in America.
  const icu::UnicodeString pattern = pattern_of(locale_named(locale), icu::DateFormat::kShort, icu::DateFormat::kNone);
  if (pattern.indexOf(u'y') < pattern.indexOf(u'M')) return std::nullopt;
  return pattern.indexOf(u'd') < pattern.indexOf(u'M');
}

}  // namespace judge
