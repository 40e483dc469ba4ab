#pragma once

#include "grammar/shrink/edits.h"
#include "grammar/shrink/shrinker.h"

namespace judge {

constexpr std::size_t few_items = 24;  // A list this short gets every span tried, and each value on its own.

// Offers ever shorter spans of a list to `edit`, which says whether it took one. It gives up on a long list once the
// spans are so short that many in a row are refused.
template <typename Size, typename Edit>
void each_span(const Effort& effort, Size size, Edit edit) {
  for (std::size_t count = size(); count > 0; count = count > 8 ? (count + 1) / 2 : count - 1) {
    std::size_t refused = 0;
    for (std::size_t end = size(); end >= count && !effort.is_spent();) {
      const bool taken = edit(Span{end - count, count});
      if (!taken && ++refused > few_items) return;
      end = std::min(size(), end - (taken || size() > few_items ? count : 1));
      if (end > 0 && end < count && size() > few_items && size() >= count && !edit(Span{0, count})) break;
    }
  }
}

// A validator may demand that one half of a text repeats or mirrors the other. If `text()` does, this offers `take`
// texts that have lost the same stretch of both.
template <typename Text, typename Take>
void shorten_both_halves(const Effort& effort, Text text, Take take) {
  const std::string whole = text();
  const bool mirrors = std::equal(whole.begin(), whole.end(), whole.rbegin());
  if (!mirrors && !whole.ends_with(whole.substr(0, whole.size() / 2))) return;
  each_span(
      effort, [&] { return text().size() / 2; },
      [&](Span span) {
        std::string shorter = text();
        shorter.erase(mirrors ? shorter.size() - span.first - span.count : (shorter.size() + 1) / 2 + span.first,
                      span.count);
        return take(shorter.erase(span.first, span.count));
      });
}

}  // namespace judge
