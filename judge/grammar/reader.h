#pragma once

#include <set>

#include <functional>
#include "grammar/grammar.h"

namespace judge {

// The first place at which an input departs from its grammar.
struct Violation {
  std::int64_t line = 1;
  std::int64_t column = 1;
  std::string message;
};

// A case as a tree that can be edited: a value, an `either`'s choice, a list, or one round of a repeat.
struct Node {
  std::optional<Slot> variable;
  std::int64_t number = 0;
  std::string text;
  const List* list = nullptr;
  std::vector<Node> children;
};

struct Reading {
  std::optional<Violation> violation;
  std::vector<std::string_view> cases;  // Parts of the text that was read.
  std::vector<Node> trees;              // One for each case, if asked for.
  std::set<std::string> bounds_reached;
};

enum class Keep { cases, trees };

// Reads strictly: single spaces, no leading zeros, a line feed after each line.
Reading read_input(const Grammar& grammar, std::string_view text, Keep keep = Keep::cases);

// Whether `text` is one valid case. Rules about the whole file are not applied.
bool is_valid_case(const Grammar& grammar, std::string_view text);

// Every bound that a set of inputs could reach, named as in Reading::bounds_reached.
Strings declared_bounds(const Grammar& grammar);

// `input` without those of its cases that `accepts` refuses, as far as `most_questions` find them. Nothing if none is
// left.
std::optional<std::string> accepted_cases(const Grammar& grammar, const std::string& input,
                                          const std::function<bool(const std::string&)>& accepts, int most_questions);

}  // namespace judge
