#pragma once

#include "grammar/infer/form.h"

namespace judge::infer {

// A form that fits the text at some cursors. The simpler it is, the less it costs.
struct Proposal {
  Form form;
  double cost = 0;
  int values = 0;  // How many there are with it.
};

// Dearer forms are looked for only when the cheaper ones have led nowhere. Each costs at least its number.
enum class Tier { plain, reckoned, nested };

std::vector<Proposal> propose(const std::vector<Cursor>& cursors, int values, Tier tier, Matcher& matcher);

}  // namespace judge::infer
