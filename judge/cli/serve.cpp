#include "base/os/shutdown.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "course/invitations.h"
#include "web/server.h"

namespace judge {
namespace {

constexpr const char* served_help = "A course file, an assignment file, a problem's folder, or a folder of problems";
constexpr const char* data_help = "The folder that holds the people and their submissions";

struct ServeOptions : RunningOptions {
  Strings what;
  std::string data;
  std::string listen = "127.0.0.1:8080";
  std::string url;
  std::string trust_header;
  std::string sign_out_url;

  std::vector<Option> list() {
    return without(
        {"--json", "--fresh"},
        after({{"WHAT", "", served_help, &what},
               {"--data", "DIR", data_help, &data, true},
               {"--listen", "HOST:PORT", "Where to listen, or unix:PATH (default: 127.0.0.1:8080)", &listen},
               {"--url", "URL", "The address that students use, if a proxy is in front", &url},
               {"--trust-header", "NAME", "Take the user's id from this header of the proxy", &trust_header},
               {"--sign-out-url", "URL", "Where Sign out leads, to end the proxy's own sign-in", &sign_out_url}}));
  }
};

std::atomic<Server*> running_server = nullptr;

Exit serve(const ServeOptions& options) {
  on_interrupt([] {
    if (Server* server = running_server) server->stop();
    begin_shutdown();
    std::_Exit(static_cast<int>(Exit::well));
  });
  running_server = new Server({options.what, options.data, options.listen, options.url, options.trust_header,
                               options.sign_out_url, options.engine()});
  options.say(running_server.load()->greeting());
  running_server.load()->follow_files();
}

struct InviteOptions : ReportingOptions {
  Strings what;
  std::string data;
  std::string url;
  Invitees invitees;
  std::string administrator;

  std::vector<Option> list() {
    return without(
        {"--json"},
        after({{"WHAT", "", served_help, &what},
               {"--data", "DIR", data_help, &data, true},
               {"--student", "ID", "Give this student a new link, which ends the old; may be repeated",
                &invitees.students},
               {"--staff", "NAME", "The same for a teacher", &invitees.staff},
               {"--assistant", "NAME", "The same for an assistant, who reads and marks work", &invitees.assistants},
               {"--section", "NAME", "Keep those assistants to this section of the roster; may be repeated",
                &invitees.sections},
               {"--administrator", "NAME",
                "Give a new link to one who creates courses and registers platforms; needs no files", &administrator},
               {"--remove", "NAME", "End this person's access; may be repeated", &invitees.removed},
               {"--url", "URL", "The start of the links (default: where the folder was last served)", &url}}));
  }
};

Exit print_links(const InviteOptions& options) {
  if (!options.administrator.empty() && !options.invitees.names_nobody())
    throw InputError(nowhere, "--administrator goes alone", "invite the others with a second command");
  if (options.administrator.empty() && options.what.empty())
    throw InputError(nowhere, "there is no course to invite to", "give its files, or --administrator NAME");
  print(options.administrator.empty()
            ? invite(assignments_at(options.what), options.data, options.invitees, options.url)
            : invite_administrator(options.data, options.administrator, options.url));
  return Exit::well;
}

struct BackupOptions : ReportingOptions {
  std::string data;
  std::string out;

  std::vector<Option> list() {
    return without({"--json"}, after({{"DATA", "", "A server's data folder", &data, true},
                                      {"--out", "DIR", "A new folder for the copy", &out, true}}));
  }
};

Exit back_up(const BackupOptions& options) {
  if (!ServerFolder::is_one(options.data))
    throw InputError(options.data, "it is not a server's data folder", "give the folder of --data");
  ServerFolder(options.data).back_up(options.out);
  options.say(fmt::format("Copied to {}\n", options.out));
  return Exit::well;
}

}  // namespace

Subcommand serve_command() {
  return subcommand("serve", "Take submissions in a browser, and show each student why theirs failed",
                    "judge serve hw1.yaml hw2.yaml --data course", serve);
}

Subcommand invite_command() {
  return subcommand("invite", "Print the links with which students and staff sign in to a server, as CSV",
                    "judge invite hw1.yaml --data course > links.csv", print_links);
}

Subcommand backup_command() {
  return subcommand("backup", "Copy a server's data folder, even while it runs",
                    "judge backup course --out course-monday", back_up);
}

}  // namespace judge
