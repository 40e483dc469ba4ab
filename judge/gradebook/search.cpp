#include "gradebook/search.h"

#include "base/text/unicode.h"
#include "base/verdict.h"

namespace judge {

Searchable::Searchable(const Strings& texts, const Strings& verdict_codes) : verdicts(verdict_codes) {
  const std::string all = join(texts, " ") + " " + join(verdict_codes, " ");
  text = is_ascii(all) ? lower(all) : case_folded(all) + " " + without_accents(all);
}

bool Searchable::matches(std::string_view search) const {
  return std::ranges::all_of(words_of(search), [this](const std::string& word) {
    return verdict_from(word) ? has(verdicts, word) : contains(text, without_accents(word));
  });
}

}  // namespace judge
