#include "judging/prompts.h"

#include "base/text/unicode.h"
#include "check/dialogue.h"
#include "judging/output_check.h"
#include "judging/run_verdict.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr std::size_t longest_transcript = 1200;

// Its time is not judged: it has been, and now each word costs system calls.
std::optional<Dialogue> talk_to(Program& program, const TestJob& job, Duration time_limit, const Fd& input,
                                Console console = Console::typed) {
  const RunLimits limits(time_limit * 2 + 3s, job.rules->memory, job.rules->output, program.language().allowance);
  const Fd output = output_file(limits.judged.output);
  Outcome outcome = BatchRun{job, limits.enforced, limits.judged.memory, console}(program, input, output);
  if (outcome.ending.stop == Stop::starved) throw Fault("the program {}", describe(outcome.ending));
  if (!outcome.ending.exited_with(job.exit_code.value)) return std::nullopt;
  return Dialogue{input.content(), output.content(), std::move(outcome.pauses), job.rules->streams.values_only};
}

// Some runtimes hold their output back unless it goes to a terminal. Others would send colours to one, so that is only
// tried when nothing was printed in time.
std::optional<Dialogue> clearest_dialogue(Program& program, const TestJob& job, Duration time_limit, const Fd& input) {
  std::optional<Dialogue> plain = talk_to(program, job, time_limit, input);
  if (!plain || !plain->pauses.empty() || !program.language().unbuffered.empty()) return plain;
  std::optional<Dialogue> shown = talk_to(program, job, time_limit, input, Console::terminal);
  return shown && shown->output == plain->output ? shown : plain;
}

// Whether the output has the answer's words in order, with text before them that could be a prompt.
bool is_answer_among_questions(const std::string& answer, const Dialogue& dialogue, const StreamRules& streams) {
  Strings wanted = words_of(lower(answer));
  if (streams.values_only)
    std::erase_if(wanted, [](const std::string& word) { return std::ranges::none_of(word, is_digit); });
  const std::string output = lower(dialogue.output);
  std::string rest;
  std::size_t at = 0;
  for (const std::string& word : wanted) {
    std::size_t found = output.find(word, at);
    while (found != std::string::npos && (splits_a_word(output, found) || splits_a_word(output, found + word.size())))
      found = output.find(word, found + 1);
    if (found == std::string::npos) return false;
    rest += output.substr(at, found - at);
    at = found + word.size();
  }
  return rest.find_first_of(":?>=") != std::string::npos || std::ranges::any_of(first_line(rest), is_letter);
}

// An answer file may hold the accepted solution's prompts. Only that solution can show where they are.
Strings readings_of_answer(PreparedProblem& prepared, const TestJob& job, Duration time_limit, const Fd& input,
                           const Fd& answer) {
  const std::string given = answer.content();
  if (prepared.accepted().empty()) return {given};
  Cache& cache = prepared.engine.cache;
  const Digest key = key_for(prepared.engine.digest(), job, digest_of(input), given);
  std::vector<NamedFile> readings;
  if (const std::optional<std::string> known = cache.get("prompts", key)) {
    readings = unpack_files(*known);
  } else {
    const Example& own = *prepared.accepted().front();
    const std::optional<Dialogue> dialogue = clearest_dialogue(prepared.solution(own), job, time_limit * 2, input);
    if (!dialogue)
      throw Fault("{} fails when its input is typed, so its prompts cannot be told; run `judge verify`", own.name);
    const bool is_its_output =
        check_by(job, prepared, input, answer, Fd::in_memory(dialogue->output)).verdict == Verdict::AC;
    for (std::string& text : is_its_output ? dialogue->careful_readings() : Strings{})
      readings.push_back({"answer", std::move(text)});
    cache.put("prompts", key, pack_files(readings));
  }
  Strings texts;
  for (const NamedFile& reading : readings) texts.push_back(reading.content);
  if (!has(texts, given)) texts.push_back(given);
  return texts;
}

const std::string& barest_of(const Strings& readings) {
  return *std::ranges::min_element(readings, {}, &std::string::size);
}

}  // namespace

std::string answer_without_prompts(PreparedProblem& prepared, const Test& test) {
  return barest_of(readings_of_answer(prepared, prepared.job_for(test), prepared.time_limit(), open_data(test.input),
                                      open_data(test.answer)));
}

std::optional<Check> check_without_prompts(PreparedProblem& prepared, Program& program, const TestJob& job,
                                           Duration time_limit, const Fd& input, const Fd& answer) {
  const std::optional<Dialogue> dialogue = clearest_dialogue(program, job, time_limit, input);
  if (!dialogue) return std::nullopt;
  const Strings answers = readings_of_answer(prepared, job, time_limit, input, answer);
  const auto check = [&](const std::string& expected, const std::string& got) {
    return check_by(job, prepared, input, Fd::in_memory(expected), Fd::in_memory(got));
  };
  Strings outputs = dialogue->all_readings();
  if (!has(outputs, dialogue->output)) outputs.push_back(dialogue->output);
  for (const std::string& output : outputs) {
    for (const std::string& expected : answers) {
      if (Check made = check(expected, output); made.verdict != Verdict::WA) return made;
    }
  }
  Check wrong = check(barest_of(answers), dialogue->careful_readings().back());
  wrong.transcript = dialogue->transcript(longest_transcript);
  const bool may_hold_output_back = dialogue->pauses.empty() && program.language().unbuffered.empty();
  if (may_hold_output_back && is_answer_among_questions(barest_of(answers), *dialogue, job.rules->streams))
    wrong.mismatch = Mismatch::unseen_prompt;
  return wrong;
}

}  // namespace judge
