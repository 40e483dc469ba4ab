#include "course/hosted/draft_checks.h"

#include <thread>

#include "base/os/process.h"
#include "base/text/unicode.h"
#include "course/hosted/typed_problem.h"

namespace judge {
namespace {

using DraftTask = DraftChecks::Task;
using StepState = DraftChecks::Step::State;

constexpr std::chrono::seconds longest_step = 10min;
constexpr std::size_t longest_step_output = 20'000;
constexpr int timed_out = 124;  // timeout's exit code.

std::vector<DraftTask> usual_tasks(const fs::path& problem) {
  if (!has(find_problems(problem), problem)) return {DraftTask::adopt};
  if (!TypedProblem::read(problem)) return {DraftTask::verify};
  std::vector tasks{DraftTask::write_answers, DraftTask::infer_grammar, DraftTask::verify, DraftTask::plant_bugs};
  if (Yaml::load(problem / "judge.yaml")["input"]) std::erase(tasks, DraftTask::infer_grammar);
  return tasks;
}

// Also readies the problem's files for the command.
Strings arguments_for(DraftTask task, const fs::path& problem) {
  switch (task) {
    case DraftTask::adopt:
      fs::rename(problem, problem.parent_path() / ".sent");
      return {"new", problem, "--from", problem.parent_path() / ".sent"};
    case DraftTask::add_tests:
      if (const fs::path file = problem / "judge.yaml"; fs::exists(file))
        write_file(file, without_spans(read_file(file), "tests: []", "\n"));
      return {"generate", problem};
    case DraftTask::write_answers: return {"generate", problem};
    case DraftTask::infer_grammar: return {"infer", problem, "--write"};
    case DraftTask::add_catching_tests: return {"mutate", problem, "--save"};
    case DraftTask::plant_bugs: return {"mutate", problem};
    case DraftTask::verify: break;
  }
  return {"verify", problem};
}

// In a process of its own, which a time limit or the server's end stops whatever the package asks for.
CommandOutput run_task(DraftTask task, const fs::path& problem, Isolation isolation) {
  Command command{"setpriv",
                  "--pdeathsig",
                  "TERM",
                  "timeout",
                  std::to_string(longest_step.count()),
                  fmt::format("/proc/{}/exe", ::getpid())};
  append(command, arguments_for(task, problem));
  append(command, {"--jobs", "1", "--isolation", std::string(name_of(isolation))});
  CommandOutput said = run_trusted(command);
  said.out = clipped(replace_all(said.out + said.err, problem.parent_path().native() + "/", ""), longest_step_output);
  if (said.exit_code == timed_out) said.out += "It was stopped, as it took too long.";
  return said;
}

}  // namespace

std::vector<DraftChecks::Step> DraftChecks::steps_for(const Draft& draft, const std::string& problem) {
  const fs::path folder = draft.problem_folder(problem);
  const Fd no_edits = served_.folder.lock_courses();
  const std::scoped_lock lock(mutex_);
  if (!checks_.contains(folder) || checks_.at(folder)->signature != tree_signature(folder))
    start(draft, problem, usual_tasks(folder));
  return checks_.at(folder)->steps;
}

void DraftChecks::ask_for(Task task, const Draft& draft, const std::string& problem) {
  const Fd no_edits = served_.folder.lock_courses();
  std::vector tasks = usual_tasks(draft.problem_folder(problem));
  std::erase(tasks, task);
  if (task < Task::verify && !has(tasks, Task::plant_bugs)) tasks.push_back(Task::plant_bugs);
  tasks.push_back(task);
  std::ranges::sort(tasks);
  const std::scoped_lock lock(mutex_);
  start(draft, problem, tasks);
}

void DraftChecks::start(const Draft& draft, const std::string& problem, const std::vector<Task>& tasks) {
  const fs::path folder = draft.problem_folder(problem);
  const auto check = checks_[folder] = std::make_shared<Check>(Check{tree_signature(folder)});
  for (const Task task : tasks) check->steps.push_back({task});
  std::thread([this, draft, problem, check] {
    checking_.acquire();
    try {
      run(draft, problem, check);
    } catch (const std::exception& error) {
      const std::scoped_lock lock(mutex_);
      for (Step& step : check->steps) step = step.is_over() ? step : Step{step.task, StepState::failed, error.what()};
    }
    checking_.release();
  }).detach();
}

// It works on a copy, so an edit meanwhile is not disturbed. Such an edit ends it.
void DraftChecks::run(const Draft& draft, const std::string& problem, const std::shared_ptr<Check>& check) {
  const TempDir scratch;
  const fs::path copy = scratch / problem;
  {
    const Fd no_edits = served_.folder.lock_courses();
    copy_folder(draft.problem_folder(problem), copy);
  }
  for (Step& step : check->steps) {
    std::unique_lock lock(mutex_);
    if (checks_.at(draft.problem_folder(problem)) != check || !draft.exists()) return;
    step.state = StepState::running;
    lock.unlock();
    const Digest before = tree_signature(copy);
    const CommandOutput said = run_task(step.task, copy, served_.engine.sandbox.isolation());
    const bool has_written = step.writes() && fs::exists(copy) && tree_signature(copy) != before;
    if (has_written && !keep_files(draft, problem, copy, *check)) return;
    lock.lock();
    const bool has_passed = said.exit_code == 0 || (step.task == Task::add_catching_tests && has_written);
    step = {step.task, has_passed ? StepState::passed : StepState::failed, said.out};
  }
}

bool DraftChecks::keep_files(const Draft& draft, const std::string& problem, const fs::path& copy, Check& check) {
  const fs::path folder = draft.problem_folder(problem);
  const Fd no_edits = served_.folder.lock_courses();
  const std::scoped_lock lock(mutex_);
  if (checks_.at(folder).get() != &check || !fs::exists(folder) || tree_signature(folder) != check.signature)
    return false;
  draft.put_problem(problem, copy);
  check.signature = tree_signature(folder);
  return true;
}

DraftChecks::Outlook DraftChecks::outlook_for(const Draft& draft) {
  if (draft.problem_ids().empty()) return {.is_ready = true, .mistake = "it has no problem yet"};
  for (const std::string& problem : draft.problem_ids()) {
    const auto will_write = [](const Step& step) { return step.writes() && !step.is_over(); };
    if (std::ranges::any_of(steps_for(draft, problem), will_write)) return {};
  }
  const Fd no_edits = served_.folder.lock_courses();
  const Digest signature = draft.signature();
  const std::scoped_lock lock(mutex_);
  Outlook& known = outlooks_[draft.folder()];
  if (known.signature == signature) return known;
  std::thread([this, draft, signature] {
    const std::scoped_lock turn(comparing_);
    Outlook found{signature, true};
    try {
      found.changes = grade_changes(served_, draft);
    } catch (const std::exception& error) {
      found.mistake = draft.course.tidy(error.what());
    }
    const std::scoped_lock storing(mutex_);
    if (Outlook& latest = outlooks_[draft.folder()]; latest.signature == signature) latest = std::move(found);
  }).detach();
  return known = {signature};
}

}  // namespace judge
