#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace judge {

struct ExampleInput {
  std::string text;
  std::optional<std::int64_t> cases;  // As the labels of its answer show.
  std::int64_t answer_lines = 0;
};

// Whether the package's validators take an input.
using Validates = std::function<bool(const std::string& input)>;

// The simplest `input:` section that explains all the inputs, as YAML with remarks; nothing if none is found.
// `validates`, if there is one, is asked how far down each bound goes and whether each rule is one of its own. The
// first list of `names` that has one for each value is used.
std::optional<std::string> infer_grammar(const std::vector<ExampleInput>& inputs, const Validates& validates = {},
                                         const std::vector<Strings>& names = {});

// With single spaces between words and none at the ends of lines.
std::string with_plain_spacing(std::string_view input);

}  // namespace judge
