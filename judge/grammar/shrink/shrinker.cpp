#include "grammar/shrink/shrinker.h"

#include <map>

#include "base/store/hash.h"
#include "grammar/rules.h"
#include "grammar/shrink/edits.h"
#include "grammar/shrink/spans.h"

namespace judge {
namespace {

// With more values than this, an input is too long to read however small each becomes.
constexpr std::size_t most_lowered = 400;

class Shrinker {
 public:
  Shrinker(const Grammar& grammar, std::string input, const StillFails& fails, Effort& effort)
      : grammar_(grammar), input_(std::move(input)), fails_(fails), effort_(effort) {}

  Shrunk run(std::optional<std::int64_t> suspect) {
    if (suspect) isolate(static_cast<std::size_t>(*suspect));
    for (std::string before; before != input_ && !effort_.is_spent();) {
      before = input_;
      drop_cases();
      load_trees();
      for (std::size_t i = 0; i < leaves_.size() && !effort_.is_spent(); ++i) shorten(i);
      flatten();
      lower_together();
      if (leaves_.size() > most_lowered && input_.size() > before.size() / 4 * 3) break;
      for (std::size_t i = 0; i < leaves_.size() && leaves_.size() <= most_lowered && !effort_.is_spent(); ++i)
        lower_value(i);
    }
    return {input_, each_case_passes_alone()};
  }

 private:
  // Adopts a candidate that is smaller, valid and failing. Smaller means shorter, or else earlier in byte order.
  bool adopt(const std::string& candidate) {
    effort_.spend_on(candidate);
    const bool smaller = candidate.size() < input_.size() || (candidate.size() == input_.size() && candidate < input_);
    if (!smaller || !passing_.insert(digest_of(candidate)).second || read_input(grammar_, candidate).violation)
      return false;
    effort_.spend_runs(1);
    if (!fails_(candidate)) return false;
    input_ = candidate;
    return true;
  }

  void isolate(std::size_t number) {
    const std::string whole = input_;
    const std::vector<std::string_view> cases = read_input(grammar_, whole).cases;
    if (number == 0 || number > cases.size()) return;
    for (const std::size_t count : {std::size_t{1}, std::size_t{2}, number}) {
      const auto end = cases.begin() + static_cast<std::ptrdiff_t>(number);
      if (count <= number && adopt(grammar_.join({end - static_cast<std::ptrdiff_t>(count), end}))) return;
    }
  }

  void drop_cases() {
    const std::string whole = input_;
    std::vector<std::string_view> cases = read_input(grammar_, whole).cases;
    each_span(
        effort_, [&] { return cases.size(); },
        [&](Span span) {
          std::vector<std::string_view> rest = cases;
          const auto first = rest.begin() + static_cast<std::ptrdiff_t>(span.first);
          rest.erase(first, first + static_cast<std::ptrdiff_t>(span.count));
          if (!adopt(grammar_.join(rest))) return false;
          cases = rest;
          return true;
        });
  }

  bool each_case_passes_alone() {
    const std::vector<std::string_view> cases = read_input(grammar_, input_).cases;
    return cases.size() > 1 && cases.size() <= few_items && std::ranges::all_of(cases, [this](std::string_view one) {
             const std::string alone = grammar_.join({one});
             return !read_input(grammar_, alone).violation && !fails_(alone);
           });
  }

  void load_trees() {
    file_.children = read_input(grammar_, input_, Keep::trees).trees;
    leaves_ = leaves_of(file_);
  }

  // Tries the input that `edit` makes of a copy of the trees. It gets that copy's leaves.
  template <typename Edit>
  bool attempt(Edit edit) {
    if (effort_.is_spent()) return false;
    Node copy = file_;
    edit(leaves_of(copy));
    effort_.spend_on(input_);
    const std::optional<std::string> candidate = write_repaired(grammar_, copy.children);
    if (!candidate || !adopt(*candidate)) return false;
    load_trees();
    return true;
  }

  using Leaves = std::vector<Leaf>;
  [[nodiscard]] const Variable& variable_at(std::size_t i) const { return grammar_.variables[leaves_[i].slot]; }

  // An edit of leaf i leaves the leaves before it where they are, so its number stays good.
  void shorten(std::size_t i) {
    const Variable& variable = variable_at(i);
    const auto while_there = [&](auto size) {
      return [this, i, size] { return i < leaves_.size() ? static_cast<std::size_t>(size(leaves_[i])) : 0; };
    };
    if (variable.kind == Variable::Kind::text && !variable.low.has(Op::variable)) {
      each_span(effort_, while_there([](const Leaf& leaf) { return leaf.node->text.size(); }), [&](Span span) {
        return attempt([&](const Leaves& leaves) { leaves[i].node->text.erase(span.first, span.count); });
      });
    }
    if (variable.kind == Variable::Kind::text) {
      shorten_both_halves(
          effort_, [&] { return i < leaves_.size() ? leaves_[i].node->text : ""; },
          [&](const std::string& text) {
            return attempt([&](const Leaves& leaves) {
              leaves[i].node->text = text;
              for (const Leaf& leaf : leaves) {
                if (variable.low.is_variable(leaf.slot) && leaf.parent == leaves[i].parent)
                  leaf.node->number = std::ssize(text);
              }
            });
          });
    }
    if (!variable.is_size || variable.kind != Variable::Kind::number) return;
    each_span(effort_, while_there([this](const Leaf& leaf) { return edge_count(grammar_, leaf); }), [&](Span span) {
      return attempt([&](const Leaves& leaves) { contract_edges(grammar_, leaves[i], span); });
    });
    const Range countable{0, std::ssize(input_)};
    each_span(
        effort_, while_there([countable](const Leaf& leaf) {
          return countable.holds(leaf.node->number) ? leaf.node->number : 0;
        }),
        [&](Span span) { return attempt([&](const Leaves& leaves) { remove_positions(grammar_, leaves[i], span); }); });
  }

  void simplify(const Leaf& leaf) const {
    const Variable& variable = grammar_.variables[leaf.slot];
    if (variable.is_size) return;
    leaf.node->number = 0;
    if (variable.kind == Variable::Kind::text) std::ranges::fill(leaf.node->text, variable.alphabet.front());
  }

  void flatten() {
    each_span(
        effort_, [this] { return leaves_.size(); },
        [&](Span span) {
          return attempt([&](const Leaves& leaves) {
            for (std::size_t i = span.first; i < span.first + span.count; ++i) simplify(leaves[i]);
          });
        });
    for (std::size_t spared = 0; spared < leaves_.size() && leaves_.size() <= 2 * few_items; ++spared) {
      attempt([&](const Leaves& leaves) {
        for (const Leaf& leaf : leaves) {
          if (leaf.slot == leaves[spared].slot && leaf.node != leaves[spared].node) simplify(leaf);
        }
      });
    }
  }

  // For failures that depend on how values compare, which lowering one at a time would upset.
  void lower_together() {
    for (std::size_t tree = 0; tree < file_.children.size(); ++tree) {
      for (Slot slot = 0; slot < grammar_.variables.size(); ++slot) {
        const Variable& variable = grammar_.variables[slot];
        if (variable.kind != Variable::Kind::number || variable.is_size) continue;
        attempt([&](const Leaves& leaves) {
          for (const Leaf& leaf : leaves) {
            if (leaf.slot == slot && leaf.parent->list != nullptr && leaf.node == &leaf.parent->children.front())
              compress_values(*leaf.parent, slot, first_number(variable));
          }
        });
      }
    }
    for (std::size_t i = 0; i < leaves_.size() && leaves_.size() <= 2 * few_items; ++i) {
      std::vector<std::size_t> equals;
      for (std::size_t j = 0; j < leaves_.size(); ++j) {
        if (leaves_[j].node->number == leaves_[i].node->number && variable_at(j).kind == Variable::Kind::number &&
            !variable_at(j).is_size)
          equals.push_back(j);
      }
      if (equals.size() > 1 && equals.front() == i) lower_number(equals);
    }
  }

  void lower_value(std::size_t i) {
    const Variable& variable = variable_at(i);
    if (variable.kind == Variable::Kind::number) return lower_number({i});
    for (std::int64_t choice = 0; choice < std::ssize(variable.choices); ++choice) {
      attempt([&](const Leaves& leaves) { leaves[i].node->number = choice; });
    }
    if (variable.kind != Variable::Kind::text) return;
    each_span(
        effort_, [&] { return leaves_[i].node->text.size(); },
        [&](Span span) {
          return attempt([&](const Leaves& leaves) {
            leaves[i].node->text.replace(span.first, span.count, span.count, variable.alphabet.front());
          });
        });
  }

  // Bisects toward zero. Many failures depend on a remainder, so it first moves in steps that keep the common ones.
  void lower_number(const std::vector<std::size_t>& places) {
    const auto current = [&] { return Wide{leaves_[places.front()].node->number}; };
    const auto move_to = [&](Wide value) {
      return places.back() < leaves_.size() && attempt([&](const Leaves& leaves) {
               for (const std::size_t place : places)
                 leaves[place].node->number = Range{INT64_MIN, INT64_MAX}.clamp(value);
             });
    };
    if (current() == 0 || move_to(0)) return;
    if (current() < 0) move_to(-current());
    const int sign = current() < 0 ? -1 : 1;
    for (int small = 1; small <= 3 && small < current() * sign; ++small) {
      if (move_to(Wide{small} * sign)) return;
    }
    for (const int stride : {60, 6, 1}) {
      const Wide start = current();
      Wide taken = 0;
      for (Wide refused = start * sign / stride + 1; refused - taken > 1;) {
        // A long stride has done the bulk, so a shorter one starts from close by.
        const Wide steps = stride == 60 ? (taken + refused) / 2 : std::min((taken + refused) / 2, taken * 2 + 8);
        (move_to(start - steps * stride * sign) ? taken : refused) = steps;
      }
    }
    for (int step = 2; step <= 5 && step < current() * sign; ++step) move_to(current() - Wide{step} * sign);
  }

  const Grammar& grammar_;
  std::string input_;
  const StillFails& fails_;
  Effort& effort_;
  std::set<Digest> passing_;
  Node file_;
  Leaves leaves_;
};

}  // namespace

Shrunk shrink(const Grammar& grammar, const std::string& input, std::optional<std::int64_t> suspect,
              const StillFails& fails, Effort& effort) {
  return Shrinker(grammar, input, fails, effort).run(suspect);
}

}  // namespace judge
