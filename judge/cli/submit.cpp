#include "base/os/process.h"
#include "cli/command.h"
#include "http/server.h"
#include "report/text.h"
#include "web/remote.h"

namespace judge {
namespace {

struct SubmitOptions : ReportingOptions {
  std::string url;
  std::string assignment;
  std::string problem;
  Strings files;
  bool samples = false;
  std::string input;

  std::vector<Option> list() {
    return after({{"URL", "", "The server's address", &url, true},
                  {"ASSIGNMENT", "", "The assignment's name there, such as hw1", &assignment, true},
                  {"PROBLEM", "", "The problem's", &problem, true},
                  {"FILE", "", "The files of one program, or its folder or zip", &files, true},
                  {"--samples", "", "Only try the samples, which uses up no submission", &samples},
                  {"--input", "FILE", "Only try this input of your own", &input}});
  }
};

// They keep their places below the deepest folder that holds them all.
std::vector<NamedFile> files_to_send(const Strings& given) {
  std::vector<fs::path> paths;
  for (const std::string& path : given) {
    if (!fs::exists(path)) throw InputError(path, "no such file", "check the path");
    for (const fs::path& below : fs::is_directory(path) ? files_below(path) : std::vector<fs::path>{"."})
      paths.push_back(full_path(path / below));
  }
  if (paths.empty()) throw InputError(given.front(), "there is no file in it", "check the path");
  fs::path top = paths.front().parent_path();
  while (!std::ranges::all_of(paths, [&](const fs::path& path) { return is_within(path, top); }))
    top = top.parent_path();
  std::vector<NamedFile> files;
  Bytes size;
  for (const fs::path& path : paths) {
    if ((size += bytes(fs::file_size(path))) > largest_http_body)
      throw InputError(path,
                       {"with it, the files are larger than {}, which is the limit", to_string(largest_http_body)},
                       "send only the source files");
    files.push_back({path.lexically_relative(top), read_file(path)});
  }
  return files;
}

std::string remote_result_text(const Result& result, const SubmitOptions& options) {
  std::string text = result_text(result, output_palette());
  if (result.verdict != Verdict::AC) return text;
  if (options.input.empty())
    return options.samples ? text + "Only samples were run; secret tests may still fail.\n" : text;
  return indented(result.submission + ": it ran. " + result.hints.at(0).text, "") + "\nOutput:\n" +
         indented(result.tests.at(0).texts->output, "  ");
}

Exit submit(const SubmitOptions& options) {
  if (options.samples && !options.input.empty())
    throw InputError(nowhere, "--input and --samples each choose what to run", "give one of them");
  const RemoteServer server(options.url, environment("JUDGE_TOKEN"));
  HttpRequest::Values fields;
  if (options.samples) fields = {{"try", "samples"}};
  if (!options.input.empty()) fields = {{"try", "input"}, {"input", read_file(options.input, largest_http_body)}};
  const std::int64_t id = server.submit(options.assignment, options.problem, files_to_send(options.files), fields);
  options.say(fields.empty() ? fmt::format("Handed in as submission {}.\n", id)
                             : "This is a trial; nothing is handed in.\n");
  std::size_t furthest = 0;
  const Result result =
      server.result_of(id, [&, bar = std::make_shared<ProgressBar>("In the queue", !options.quiet)](std::size_t ahead) {
        furthest = std::max(furthest, ahead);
        bar->show(furthest - ahead, furthest);
      });
  if (options.json) print_document(std::nullopt, {result}, {{"id", id}});
  if (!options.json && !(options.quiet && result.verdict == Verdict::AC && result.deductions.empty()))
    print(remote_result_text(result, options));
  return exit_for(result.verdict);
}

}  // namespace

Subcommand submit_command() {
  return subcommand("submit", "Hand a program in to a server, with the token in $JUDGE_TOKEN, and show its result",
                    "judge submit https://judge.example.edu hw1 sos sos.cpp", submit);
}

}  // namespace judge
