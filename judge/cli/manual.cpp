#include "base/store/resources.h"
#include "cli/command.h"

namespace judge {
namespace {

struct ManualOptions : ReportingOptions {
  std::string kind;
  std::string out;

  std::vector<Option> list() {
    return {{"KIND", "", "Which", &kind, true, {"man", "bash", "zsh", "fish"}},
            {"--out", "FILE", "Write it here instead", &out}};
  }
};

std::string roff(std::string_view text) { return replace_all(text, "-", "\\-"); }

std::string man_page() {
  std::string page = fmt::format(
      ".TH JUDGE 1 \"\" \"judge {}\"\n.SH NAME\njudge \\- grade programs against test data, in a sandbox\n.SH "
      "SYNOPSIS\n.B judge\n.I COMMAND\n[options]\n.SH COMMANDS\n",
      version());
  for (const Subcommand& command : subcommands()) {
    page += fmt::format(".SS judge {}\n{}.\n", command.name, roff(command.summary));
    for (const Option& option : command.options) {
      page +=
          roff(fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}.\n", replace_all(option.names, ",", ", "), option.value,
                           option.help, option.choices.empty() ? "" : ": " + join(option.choices, ", ")));
    }
    page += ".PP\nExample: " + roff(command.example) + "\n";
  }
  return page +
         ".SH EXIT STATUS\n0: all well. 1: the thing examined failed. 2: wrong usage or unusable input. 3: the judge "
         "could not do its work.\n"
         ".SH SEE ALSO\nThe manual, in share/doc/judge under the installation's prefix.\n";
}

// Calls visit(option, flag) for each spelling of each flag.
template <typename Visit>
void each_flag(const Subcommand& command, Visit visit) {
  for (const Option& option : command.options) {
    for (const std::string_view flag : option.is_flag() ? split(option.names, ',') : std::vector<std::string_view>{})
      visit(option, flag);
  }
}

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Subcommand& command : subcommands()) {
    std::string flags;
    names += command.name + " ";
    each_flag(command, [&](const Option& option, std::string_view flag) {
      flags += fmt::format("{} ", flag);
      if (!option.choices.empty())
        cases += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, flag, join(option.choices, " "));
    });
    cases += fmt::format("    {}:*:-*) words='{}--help' ;;\n", command.name, flags);
  }
  return fmt::format(
      "_judge() {{\n  local words=\n  ((COMP_CWORD == 1)) && words='{}--help --version'\n  case "
      "\"${{COMP_WORDS[1]}}:$3:$2\" in\n{}  esac\n"
      "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}}\ncomplete -o default -F _judge judge\n",
      names, cases);
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const Subcommand& command : subcommands()) {
    names += fmt::format(" \"{}:{}\"", command.name, command.summary);
    cases += fmt::format("  {}) _arguments", command.name);
    each_flag(command, [&](const Option& option, std::string_view flag) {
      const std::string value =
          option.value.empty()
              ? ""
              : ":" + option.value + (option.choices.empty() ? ":_files" : ":(" + join(option.choices, " ") + ")");
      cases += fmt::format(" \"*{}[{}]{}\"", flag, option.help, value);
    });
    cases += " '*:file:_files' ;;\n";
  }
  return fmt::format(
      "#compdef judge\nlocal -a known=({} )\nif ((CURRENT == 2)); then\n  _describe command known\n  "
      "return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
      names, cases);
}

std::string fish_completion() {
  std::string script;
  for (const Subcommand& command : subcommands()) {
    script +=
        fmt::format("complete -c judge -n __fish_use_subcommand -f -a {} -d \"{}\"\n", command.name, command.summary);
    each_flag(command, [&](const Option& option, std::string_view flag) {
      const std::string value =
          option.value.empty() ? "" : (option.choices.empty() ? " -r" : " -x -a '" + join(option.choices, " ") + "'");
      script += fmt::format(
          "complete -c judge -n '__fish_seen_subcommand_from {}' {}{} -d \"{}\"\n", command.name,
          flag.starts_with("--") ? fmt::format("-l {}", flag.substr(2)) : fmt::format("-s {}", flag.substr(1)), value,
          option.help);
    });
  }
  return script;
}

Exit write_manual(const ManualOptions& options) {
  const std::map<std::string, std::string (*)()> writers{
      {"man", man_page}, {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};
  const std::string text = writers.at(options.kind)();
  options.out.empty() ? print_verbatim(text) : publish_file(options.out, text);
  return Exit::well;
}

}  // namespace

Subcommand manual_command() {
  return subcommand("manual", "Print the man page, or a shell's completions", "judge manual bash", write_manual);
}

}  // namespace judge
