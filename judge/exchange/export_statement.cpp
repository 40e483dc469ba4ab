#include <unistd.h>

#include "base/text/unicode.h"
#include "exchange/export.h"
#include "report/statement/statement.h"

namespace judge {
namespace {

std::string page_for(Engine& engine, const Reuse& reuse, const std::vector<AssignedProblem>& problems, Strings& notes) {
  std::vector<RenderedStatement> statements;
  for (const AssignedProblem& assigned : problems) {
    PreparedProblem prepared(engine, assigned.problem, reuse);
    append(notes, statements.emplace_back(render_statement(prepared)).notes);
  }
  return statements_page(statements);
}

fs::path find_chromium() {
  for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
    if (const std::vector<fs::path> found = find_on_path(name); !found.empty()) return found.front();
  }
  throw Fault("a PDF is typeset by Chromium, which is not installed; to install it: sudo apt install chromium");
}

}  // namespace

Strings export_html(Engine& engine, const Reuse& reuse, const std::vector<AssignedProblem>& problems,
                    const fs::path& out) {
  Strings notes;
  publish_file(out, page_for(engine, reuse, problems, notes));
  return notes;
}

// The browser runs outside the sandbox. All that it opens is our own page, which holds no script but KaTeX.
Strings export_pdf(Engine& engine, const Reuse& reuse, const std::vector<AssignedProblem>& problems,
                   const fs::path& out) {
  if (const fs::path& own = problems.front().problem.statement; problems.size() == 1 && own.extension() == ".pdf") {
    publish_copy(out, Fd::for_reading(own));
    return {};
  }
  const TempDir folder;
  Command command{find_chromium(),
                  "--headless",
                  "--disable-gpu",
                  "--no-pdf-header-footer",
                  "--generate-pdf-document-outline",
                  "--disable-background-networking",
                  "--host-resolver-rules=MAP * ~NOTFOUND",
                  "--user-data-dir=" + (folder / "profile").string(),
                  "--print-to-pdf=" + (folder / "page.pdf").string(),
                  folder / "page.html"};
  if (::geteuid() == 0) command.emplace_back("--no-sandbox");  // It refuses to run as root without this.
  Strings notes;
  write_file(folder / "page.html", page_for(engine, reuse, problems, notes));
  const CommandOutput said = run_trusted(command);
  if (!fs::exists(folder / "page.pdf"))
    throw Fault("{} made no PDF; export --to html, and print that from a browser. It says: {}", command.front(),
                clipped(trim(said.err), 600));
  publish_copy(out, Fd::for_reading(folder / "page.pdf"));
  return notes;
}

}  // namespace judge
