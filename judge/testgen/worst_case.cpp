#include "explain/counterexample.h"
#include "grammar/reader.h"
#include "grammar/shrink/edits.h"
#include "judging/judging.h"
#include "judging/test_run.h"
#include "testgen/stress.h"

namespace judge {
namespace {

constexpr double least_gain = 1.05;  // Less may be noise.

// Sorts, reverses, repeats or levels a stretch of one variable's values.
template <typename Value>
void rearrange(std::span<Value> values, Random& random) {
  const std::size_t length = std::max<std::size_t>(values.size() >> random.below(4), 1);
  const std::span<Value> part = values.subspan(random.below(values.size() - length + 1), length);
  const std::size_t period = 1 + random.below(std::size_t{1} << random.below(8));
  const Value chosen = part[random.below(length)];
  switch (random.below(6)) {
    case 0: std::ranges::sort(part); break;
    case 1: std::ranges::sort(part, std::greater()); break;
    case 2: std::ranges::reverse(part); break;
    case 3: std::ranges::fill(part, random.below(2) == 0 ? std::ranges::min(values) : std::ranges::max(values)); break;
    case 4: std::ranges::fill(part, chosen); break;
    default:
      for (std::size_t i = period; i < length; ++i) part[i] = part[i - period];
  }
}

std::optional<std::string> edited_input(const Grammar& grammar, const std::string& input, Random& random) {
  Node file{.children = read_input(grammar, input, Keep::trees).trees};
  std::map<Slot, std::vector<Node*>> columns;
  for (const Leaf& leaf : leaves_of(file)) {
    if (!grammar.variables[leaf.slot].is_size) columns[leaf.slot].push_back(leaf.node);
  }
  if (columns.empty()) return std::nullopt;
  const auto& [slot, nodes] = *std::next(columns.begin(), random.within({0, std::ssize(columns) - 1}));
  Node& one = *nodes[random.below(nodes.size())];
  if (!one.text.empty()) {
    rearrange(std::span(one.text), random);
  } else if (nodes.size() == 1 || random.below(4) == 0) {
    const std::int64_t step = random.pick({INT64_MIN / 2, INT64_MAX / 2}, Fill::spread);
    for (Node* node : nodes) node->number = Range{INT64_MIN, INT64_MAX}.clamp(Wide{node->number} + step);
  } else {
    std::vector<std::int64_t> numbers;
    for (const Node* node : nodes) numbers.push_back(node->number);
    rearrange(std::span(numbers), random);
    for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i]->number = numbers[i];
  }
  return write_repaired(grammar, file.children);
}

class Climb {
 public:
  Climb(PreparedProblem& prepared, Program& program, std::uint64_t seed, Duration time, StressReport& report)
      : prepared_(prepared),
        program_(program),
        random_(seed),
        end_(std::chrono::steady_clock::now() + time),
        report_(report) {}

  void run() {
    const Grammar* grammar = prepared_.inputs.grammar();
    std::vector<PlannedTest> starts = grammar == nullptr ? std::vector<PlannedTest>{} : default_plan(*grammar, nowhere);
    std::erase_if(starts, [](const PlannedTest& test) { return test.style.sizes != Fill::high; });
    const std::vector<const Test*>& tests = prepared_.inputs.tests_by_size();
    for (const Test* test : std::span(tests).last(std::min<std::size_t>(tests.size(), 3))) {
      if (goes_on()) consider(open_data(test->input).content());
    }
    for (const PlannedTest* generator : prepared_.inputs.generators()) starts.push_back(*generator);
    for (const PlannedTest& start : starts) {
      if (goes_on()) consider(drawn_from(start));
    }
    while (goes_on()) {
      const std::optional<FailingInput>& worst = report_.result.counterexample;
      const bool edits = grammar != nullptr && worst && random_.below(5) != 0;
      consider(edits ? edited_input(*grammar, worst->input, random_)
                     : drawn_from(starts[random_.below(starts.size())]));
    }
  }

 private:
  [[nodiscard]] bool goes_on() const {
    return report_.result.verdict == Verdict::AC && std::chrono::steady_clock::now() < end_;
  }

  std::optional<std::string> drawn_from(const PlannedTest& start) {
    if (!start.run.empty())
      return prepared_.inputs.run_generator(start, random_.next(), random_.within({1, start.count}));
    try {
      return generate_input(*start.grammar, start.style, random_.next());
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void consider(const std::optional<std::string>& input) {
    if (!input || !fits_stated_grammar(prepared_.problem, *input) || !is_valid_input(prepared_, *input, nullptr))
      return;
    ++report_.inputs_tried;
    const bool is_batch = prepared_.problem.checking.is_batch();
    const TestResult tried =
        try_input(prepared_, program_, *input, is_batch ? std::nullopt : std::optional<std::string_view>(""),
                  prepared_.time_limit())
            .result;
    if (tried.verdict == Verdict::JE) throw Fault(tried.message);
    if (tried.verdict == Verdict::AC && report_.slowest && tried.cpu < scaled(*report_.slowest, least_gain)) return;
    const std::optional<std::string> answer = is_batch ? prepared_.inputs.answer_for(*input) : "";
    if (!answer) return;
    report_.slowest = tried.cpu;
    report_.result.counterexample = {*input, *answer, "", tried.message};
    report_.result.verdict = tried.verdict;
    report_.result.message = tried.message;
    report_.result.score = tried.verdict == Verdict::AC ? 1 : 0;
  }

  PreparedProblem& prepared_;
  Program& program_;
  Random random_;
  const std::chrono::steady_clock::time_point end_;
  StressReport& report_;
};

}  // namespace

StressReport climb_to_worst_case(Engine& engine, PreparedProblem& prepared, const Source& source, std::uint64_t seed,
                                 Duration time) {
  prepared.time_limit();
  require_inputs_to_try(prepared);
  TestSet no_tests(prepared, {});
  const Submission submission{&prepared, source, &no_tests};
  StressReport report{judge_all(engine, {submission}, {prepared.reuse}).front()};
  if (report.result.verdict != Verdict::AC) return report;
  engine.pool.run([&] {
    prepared.solution(*prepared.accepted().front());
    prepared.inputs.validators().compile();
    SubmissionProgram program(engine, submission);
    Climb(prepared, program.program(), seed, time, report).run();
  });
  return report;
}

}  // namespace judge
