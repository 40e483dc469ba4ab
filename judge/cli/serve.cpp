#include "base/os/shutdown.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "course/invitations.h"
#include "course/store/worker_tokens.h"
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
  std::string nats;
  bool only_workers = false;

  std::vector<Option> list() {
    return without(
        {"--json", "--fresh"},
        after({{"WHAT", "", served_help, &what},
               {"--data", "DIR", data_help, &data, true},
               {"--listen", "HOST:PORT", "Where to listen, or unix:PATH (default: 127.0.0.1:8080)", &listen},
               {"--url", "URL", "The address that students use, if a proxy is in front", &url},
               {"--trust-header", "NAME", "Take the user's id from this header of the proxy", &trust_header},
               {"--sign-out-url", "URL", "Where Sign out leads, to end the proxy's own sign-in", &sign_out_url},
               {"--nats", "URL", "Hand jobs to workers on other machines, over this NATS server", &nats},
               {"--only-workers", "", "Run no submitted code on this machine", &only_workers}}));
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
                               options.sign_out_url, options.engine(), options.nats, options.only_workers});
  options.say(running_server.load()->greeting());
  running_server.load()->follow_files();
}

struct InviteOptions : ReportingOptions {
  Strings what;
  std::string data;
  std::string url;
  Invitees invitees;
  std::string administrator;
  std::string worker;

  std::vector<Option> list() {
    return without(
        {"--json"},
        after(
            {{"WHAT", "", served_help, &what},
             {"--data", "DIR", data_help, &data, true},
             {"--student", "ID", "Give this student a new link, which ends the old; may be repeated",
              &invitees.students},
             {"--staff", "NAME", "The same for a teacher", &invitees.staff},
             {"--assistant", "NAME", "The same for an assistant, who reads and marks work", &invitees.assistants},
             {"--section", "NAME", "Keep those assistants to this section of the roster; may be repeated",
              &invitees.sections},
             {"--administrator", "NAME",
              "Give a new link to one who creates courses and registers platforms; needs no files", &administrator},
             {"--worker", "NAME", "Print a new token for this worker, which ends its old one; needs no files", &worker},
             {"--remove", "NAME", "End this person's access, or with no files a worker's; may be repeated",
              &invitees.removed},
             {"--url", "URL", "The start of the links (default: where the folder was last served)", &url}}));
  }
};

void require_data_folder(const std::string& data) {
  if (!ServerFolder::is_one(data))
    throw InputError(data, "it is not a server's data folder", "give the folder of --data");
}

Database existing_database(const std::string& data) {
  require_data_folder(data);
  return ServerFolder(data).connect();
}

Exit print_worker_token(const InviteOptions& options) {
  if (!options.administrator.empty() || !options.invitees.names_nobody())
    throw InputError(nowhere, "--worker goes alone", "invite the others with a second command");
  Database database = existing_database(options.data);
  std::string token;
  database.write([&] { token = add_worker_token(database, options.worker); });
  print(token + "\n");
  return Exit::well;
}

// A person is removed from the courses that are named, and a worker belongs to none.
Exit remove_workers(const InviteOptions& options) {
  Database database = existing_database(options.data);
  database.write([&] {
    for (const std::string& name : options.invitees.removed) {
      if (!end_worker_token(database, name))
        throw InputError(nowhere, {R"(there is no worker "{}")", name},
                         "to remove a person, give their course's files");
    }
  });
  return Exit::well;
}

Exit print_links(const InviteOptions& options) {
  if (!options.worker.empty()) return print_worker_token(options);
  const Invitees& people = options.invitees;
  const bool only_removes = !people.removed.empty() && people.students.empty() && people.staff.empty() &&
                            people.assistants.empty() && options.administrator.empty();
  if (only_removes && options.what.empty()) return remove_workers(options);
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
  require_data_folder(options.data);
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
