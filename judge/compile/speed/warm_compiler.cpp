#include "compile/speed/warm_compiler.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"
#include "base/os/pool.h"
#include "base/store/resources.h"
#include "sandbox/box.h"

namespace judge {
namespace {

constexpr int compilations_before_warming = 2;  // `judge run` on one file should not pay for it.
constexpr std::chrono::milliseconds longest_warm_compilation = 10s;
constexpr Limits warm_life{.cpu = 300s, .wall = 300s, .memory = mebibytes(2048), .output = mebibytes(64)};

bool is_for_the_jvm(const std::string& word) { return word.starts_with("-J"); }

// Such flags would change the JVM, or have it run code.
bool needs_own_jvm(const std::string& flag) {
  return is_for_the_jvm(flag) || flag.starts_with("-proc") || flag.starts_with("-Xplugin") || flag.starts_with('@');
}

void move_entries(const fs::path& from, const fs::path& to) {
  for (const fs::path& entry : entries_of(from)) fs::rename(entry, to / entry.filename());
}

}  // namespace

class WarmCompiler::Process {
 public:
  Process(const ToolchainRunner& toolchain_runner, const fs::path& program, const ClassArchives::Flags& archives)
      : box_(toolchain_runner.sandbox, view_for(toolchain_runner, program, archives)) {
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw_system_fault("make a socket");
    socket_ = Fd(ends[0]);
    const Fd theirs(ends[1]);
    Command command{"{root}/bin/java"};
    for (const Strings& words : {archives.of_compiler, toolchain_runner.language.compile}) {
      for (const std::string& word : words) {
        if (is_for_the_jvm(word)) command.push_back(word.substr(2));
      }
    }
    // With that property, javac's class path is its working folder, as it is for the command.
    append(command, {"-Dapplication.home={root}", "-cp", program, "JudgeCompiler"});
    const auto values = toolchain_runner.toolchain.placeholders();
    box_.start({.command = expand(command, values),
                .limits = warm_life,
                .input = &theirs,
                .output = &theirs,
                .folder = folder_.path(),
                .environment = expand(toolchain_runner.language.environment, values),
                .outlives_work = true});
  }

  // Nothing if it did not answer, and so is of no more use.
  std::optional<bool> compile(const Recipe& recipe, const Strings& arguments, const fs::path& folder) {
    for (const fs::path& left : entries_of(folder_.path())) fs::remove_all(left);
    write_files(folder_.path(), recipe.layout.files);
    Sandbox::hand_over(folder_.path(), Author::student);
    const std::string order = join(arguments, std::string(1, '\0')) + "\n";
    const Sandbox::Turn turn = box_.take_turn(false);
    const std::stop_callback give_up(Pool::stop_token(), [this] { ::shutdown(socket_.get(), SHUT_RDWR); });
    pollfd reply{socket_.get(), POLLIN, 0};
    char answer = 0;
    if (::send(socket_.get(), order.data(), order.size(), MSG_NOSIGNAL) != std::ssize(order) ||
        ::poll(&reply, 1, static_cast<int>(longest_warm_compilation.count())) != 1 ||
        ::read(socket_.get(), &answer, 1) != 1 || (answer != '0' && answer != '1'))
      return std::nullopt;
    if (answer == '0') move_entries(folder_.path(), folder);
    return answer == '0';
  }

 private:
  [[nodiscard]] View view_for(const ToolchainRunner& toolchain_runner, const fs::path& program,
                              const ClassArchives::Flags& archives) const {
    View view{toolchain_runner.toolchain.readable, {folder_.path()}, true, Author::student, warm_life.memory};
    append(view.readable, ToolchainRunner::shown_for(archives.folder));
    view.readable.push_back(program);
    return view;
  }

  TempDir folder_;
  Box box_;
  Fd socket_;
};

WarmCompiler::WarmCompiler(ToolchainRunner toolchain_runner) : toolchain_runner_(std::move(toolchain_runner)) {}
WarmCompiler::~WarmCompiler() = default;

bool WarmCompiler::compile(const Recipe& recipe, const ClassArchives::Flags& archives, const fs::path& folder) {
  const Language& language = recipe.language;
  Command command = archives.of_compiler;
  command.insert(command.end(), language.compile.begin() + 1, language.compile.end());
  std::erase_if(command, is_for_the_jvm);
  auto values = toolchain_runner_.toolchain.placeholders();
  values["flags"] = language.flags;
  values["sources"] = recipe.layout.sources;
  const Strings arguments = expand(command, values);
  const auto breaks_line = [](const std::string& word) { return word.find_first_of("\r\n") != std::string::npos; };
  if (asked_++ < compilations_before_warming || language.compile.front() != "{tool}" || !has(command, "-proc:none") ||
      std::ranges::any_of(language.flags, needs_own_jvm) || std::ranges::any_of(arguments, breaks_line))
    return false;

  const std::string_view source = resource("runners/JudgeCompiler.java");
  const std::optional<TempDir>& program = program_.get([&] {
    return toolchain_runner_.folder_with(
        {"JudgeCompiler.class"}, key_for(source, toolchain_runner_.toolchain.digest), [&](const fs::path& place) {
          write_file(place / "JudgeCompiler.java", source);
          return toolchain_runner_.run(place, {"{tool}", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
                                               "-J-XX:TieredStopAtLevel=1", "-J-Xmx256m", "JudgeCompiler.java"});
        });
  });
  if (!program) return false;
  std::unique_ptr<Process> process;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    process = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!process) process = std::make_unique<Process>(toolchain_runner_, program->path(), archives);
  const std::optional<bool> did_compile = process->compile(recipe, arguments, folder);
  const std::scoped_lock lock(mutex_);
  if (did_compile) idle_.push_back(std::move(process));
  if (did_compile.value_or(false)) log_detail("the running javac compiled it");
  return did_compile.value_or(false);
}

}  // namespace judge
