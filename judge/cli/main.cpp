#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/store/resources.h"
#include "cli/command.h"
#include "cli/signals.h"

namespace judge {
namespace {

void declare(CLI::App& app, const Option& option) {
  if (bool* const* flag = std::get_if<bool*>(&option.target)) {
    app.add_flag(option.names, **flag, option.help);
    return;
  }
  Strings* const* list = std::get_if<Strings*>(&option.target);
  CLI::Option* added = list != nullptr
                           ? app.add_option(option.names, **list, option.help)
                           : app.add_option(option.names, *std::get<std::string*>(option.target), option.help);
  if (list != nullptr && option.is_flag()) added->allow_extra_args(false);
  if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
  added->required(option.required)->type_name(option.value);
}

void require_known_command(const std::string& word) {
  Strings names;
  for (const Subcommand& command : subcommands()) names.push_back(command.name);
  if (!word.starts_with('-') && !has(names, word))
    throw InputError(nowhere, {R"(unknown command "{}")", word}, suggestion(word, names));
}

Exit dispatch(int argc, char** argv) {
  CLI::App app("Compiles solutions, runs them in a sandbox and checks their output case by case.", "judge");
  app.set_version_flag("--version", fmt::format("judge {}", version()));
  app.require_subcommand(1)->footer("Example:\n  " + subcommands().front().example +
                                    "\n\nExit codes: 0 all well, 1 the thing examined failed, 2 wrong usage or "
                                    "unusable input, 3 the judge could not do its work.");
  for (const Subcommand& command : subcommands()) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary)->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) declare(*parser, option);
  }
  if (argc == 1) {
    std::fputs(app.help().c_str(), stderr);
    return Exit::unusable;
  }
  require_known_command(argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return static_cast<Exit>(app.exit(error));
    throw InputError(
        nowhere, error.what(),
        {"see `judge {}--help`", app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " "});
  }
  return std::ranges::find(subcommands(), app.get_subcommands().front()->get_name(), &Subcommand::name)->run();
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
  using judge::Exit;
  try {
    judge::handle_interrupts();
    return static_cast<int>(judge::dispatch(argc, argv));
  } catch (const std::exception& error) {
    judge::print_error(error.what());
    return static_cast<int>(dynamic_cast<const judge::InputError*>(&error) != nullptr ? Exit::unusable : Exit::fault);
  }
}
