#include "course/store/server_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"

namespace judge {
namespace {

constexpr const char* database_name = "judge.db";

// Step N takes a database from version N to N + 1. Never change one that has been released: add another.
// The numbers in `role`, `kind` and `stage` are those of the enums in this folder's headers.
constexpr std::array migrations{R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE people (
  id INTEGER PRIMARY KEY, role INTEGER NOT NULL, login TEXT NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0, -- It grows whenever a grade of theirs may have changed.
  UNIQUE (role, login));
CREATE TABLE credentials (
  hash TEXT PRIMARY KEY, person INTEGER NOT NULL REFERENCES people, kind INTEGER NOT NULL, made INTEGER NOT NULL);
CREATE INDEX credentials_of ON credentials (person, kind, made);
CREATE TABLE submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL REFERENCES people, assignment TEXT NOT NULL,
  problem TEXT NOT NULL, kind INTEGER NOT NULL, arrived INTEGER NOT NULL, utc_offset INTEGER NOT NULL,
  digest TEXT NOT NULL, stage INTEGER NOT NULL, verdict TEXT NOT NULL DEFAULT '', score REAL,
  version TEXT NOT NULL DEFAULT '');
CREATE INDEX submissions_of ON submissions (person, assignment, kind, problem);
CREATE INDEX submissions_to ON submissions (assignment, problem);
CREATE INDEX submissions_unfinished ON submissions (stage) WHERE stage > 0;
CREATE TABLE uploads (
  submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE, name TEXT NOT NULL, content BLOB NOT NULL);
CREATE INDEX uploads_of ON uploads (submission);
CREATE TABLE inputs (submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE, content BLOB NOT NULL);
CREATE TABLE results (submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE, json TEXT NOT NULL);
CREATE TABLE changes (
  id INTEGER PRIMARY KEY, made INTEGER NOT NULL, utc_offset INTEGER NOT NULL, author TEXT NOT NULL,
  assignment TEXT NOT NULL, student INTEGER REFERENCES people, kind INTEGER NOT NULL, target TEXT NOT NULL,
  value TEXT NOT NULL, comment TEXT NOT NULL);
CREATE INDEX changes_for ON changes (student, assignment);
CREATE TABLE regraded (
  regrade INTEGER NOT NULL REFERENCES changes, student INTEGER NOT NULL REFERENCES people, problem TEXT NOT NULL,
  points_before REAL, points_after REAL, PRIMARY KEY (regrade, student, problem));
CREATE TRIGGER submitted AFTER INSERT ON submissions
  BEGIN UPDATE people SET revision = revision + 1 WHERE id = NEW.person; END;
CREATE TRIGGER judged AFTER UPDATE OF verdict ON submissions
  BEGIN UPDATE people SET revision = revision + 1 WHERE id = NEW.person; END;
CREATE TRIGGER changed AFTER INSERT ON changes
  BEGIN UPDATE people SET revision = revision + 1 WHERE id = NEW.student; END;
)",
                                R"(
ALTER TABLE people ADD COLUMN is_administrator INTEGER NOT NULL DEFAULT 0;
UPDATE people SET is_administrator = 1 WHERE role = 1;
CREATE TABLE enrolments (
  course TEXT NOT NULL, person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE, role INTEGER NOT NULL,
  sections TEXT NOT NULL, is_active INTEGER NOT NULL, PRIMARY KEY (person, course));
INSERT INTO enrolments SELECT '', id, 2 * role, '', 1 FROM people;
CREATE TABLE roster_names (
  course TEXT NOT NULL, login TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, is_listed INTEGER NOT NULL,
  PRIMARY KEY (course, login));
CREATE TABLE assignments (
  id TEXT PRIMARY KEY, course TEXT NOT NULL, took_roster INTEGER NOT NULL, took_timezone INTEGER NOT NULL);
CREATE TABLE served_packages (
  assignment TEXT NOT NULL, problem TEXT NOT NULL, package TEXT NOT NULL, PRIMARY KEY (assignment, problem));
CREATE TABLE judgings (
  id INTEGER PRIMARY KEY, submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE, made INTEGER,
  is_error INTEGER NOT NULL, version TEXT NOT NULL,
  files BLOB, -- Empty if they are the upload itself, and NULL if they are not known.
  json TEXT NOT NULL);
CREATE INDEX judgings_of ON judgings (submission, is_error);
INSERT INTO judgings SELECT NULL, id, NULL, verdict = 'JE', version, NULL, json FROM results JOIN submissions ON id = submission;
DROP TABLE results;
ALTER TABLE changes ADD COLUMN course TEXT NOT NULL DEFAULT '';
ALTER TABLE changes ADD COLUMN seen_submission INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET seen_submission =
  coalesce((SELECT max(id) FROM submissions WHERE person = changes.student AND arrived <= changes.made), 0);
)",
                                R"(
CREATE TABLE owners ( -- Of a team's submission: its members when it came.
  submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE, PRIMARY KEY (submission, person));
CREATE INDEX owners_of ON owners (person);
CREATE TRIGGER judged_for_team AFTER UPDATE OF verdict ON submissions
  BEGIN UPDATE people SET revision = revision + 1 WHERE id IN (SELECT person FROM owners WHERE submission = NEW.id); END;
CREATE TABLE team_members (
  assignment TEXT NOT NULL, person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE, team TEXT NOT NULL,
  PRIMARY KEY (assignment, person));
CREATE INDEX team_members_of ON team_members (team);
CREATE TABLE team_invitations (
  assignment TEXT NOT NULL, inviter INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  invitee INTEGER NOT NULL REFERENCES people ON DELETE CASCADE, PRIMARY KEY (assignment, invitee, inviter));
CREATE TABLE claims (
  assignment TEXT NOT NULL, marker INTEGER NOT NULL REFERENCES people ON DELETE CASCADE, work INTEGER NOT NULL,
  made INTEGER NOT NULL, PRIMARY KEY (assignment, marker));
ALTER TABLE changes ADD COLUMN team TEXT NOT NULL DEFAULT ''; -- Its members' ids, when the change was made.
CREATE INDEX changes_of_kind ON changes (assignment, kind);
ALTER TABLE assignments ADD COLUMN took_term_rules INTEGER NOT NULL DEFAULT 0;

ALTER TABLE credentials ADD COLUMN course TEXT; -- The only one that it opens. NULL: all.
CREATE TABLE vouchers (hash TEXT PRIMARY KEY, kind INTEGER NOT NULL, expires INTEGER NOT NULL, value TEXT NOT NULL);
CREATE INDEX vouchers_expiring ON vouchers (expires);
CREATE TABLE signing_keys (id INTEGER PRIMARY KEY, jwk TEXT NOT NULL);
CREATE TABLE platforms (
  id INTEGER PRIMARY KEY AUTOINCREMENT, issuer TEXT NOT NULL, client_id TEXT NOT NULL, json TEXT NOT NULL,
  UNIQUE (issuer, client_id));
CREATE TABLE contexts ( -- A platform's course that is tied to one of ours.
  id INTEGER PRIMARY KEY AUTOINCREMENT, platform INTEGER NOT NULL REFERENCES platforms ON DELETE CASCADE,
  context TEXT NOT NULL, course TEXT NOT NULL, title TEXT NOT NULL, members_url TEXT NOT NULL, items_url TEXT NOT NULL,
  trouble TEXT NOT NULL DEFAULT '', next_reading INTEGER NOT NULL DEFAULT 0, UNIQUE (platform, context));
CREATE TABLE staff_identities (
  platform INTEGER NOT NULL REFERENCES platforms ON DELETE CASCADE, subject TEXT NOT NULL,
  person INTEGER NOT NULL REFERENCES people, PRIMARY KEY (platform, subject));
CREATE TABLE identities (
  context INTEGER NOT NULL REFERENCES contexts ON DELETE CASCADE, subject TEXT NOT NULL, name TEXT NOT NULL,
  email TEXT NOT NULL, sourced_id TEXT NOT NULL, role INTEGER NOT NULL, is_active INTEGER NOT NULL,
  student INTEGER REFERENCES people, PRIMARY KEY (context, subject));
CREATE TABLE line_items (
  id INTEGER PRIMARY KEY AUTOINCREMENT, context INTEGER NOT NULL REFERENCES contexts ON DELETE CASCADE,
  url TEXT NOT NULL, assignment TEXT NOT NULL, UNIQUE (context, url));
CREATE TABLE outbox (
  id INTEGER PRIMARY KEY, item INTEGER NOT NULL REFERENCES line_items ON DELETE CASCADE, subject TEXT NOT NULL,
  points REAL, most REAL NOT NULL, handed_in INTEGER NOT NULL, state INTEGER NOT NULL,
  reason TEXT NOT NULL DEFAULT '', tries INTEGER NOT NULL DEFAULT 0, next_try INTEGER NOT NULL DEFAULT 0,
  stamp INTEGER NOT NULL DEFAULT 0);
CREATE INDEX outbox_of ON outbox (item, subject);
CREATE INDEX outbox_due ON outbox (state, next_try);
CREATE TABLE workers (name TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE);
ALTER TABLE judgings ADD COLUMN machine TEXT NOT NULL DEFAULT ''; -- A worker's name. Empty for the server.
)"};

void migrate(Database& database, const fs::path& folder) {
  const auto version = [&] { return static_cast<std::size_t>(database.number("PRAGMA user_version")); };
  if (version() > migrations.size()) throw InputError(folder, "it was written by a newer judge", "use that one");
  if (version() == migrations.size()) return;
  if (version() == 0 && fs::exists(folder / "runs"))
    throw InputError(folder / database_name, "it is empty, though the folder has been served",
                     "restore the folder from a backup again, or give --data a new one");
  database.write([&] {
    for (std::size_t step = version(); step < migrations.size(); ++step) database.run_script(migrations.at(step));
    database.run_script(fmt::format("PRAGMA user_version = {}", migrations.size()));
  });
}

void make_private_folder(const fs::path& path) {
  make_folders(path);
  fs::permissions(path, fs::perms::owner_all);
  sync_to_disk(full_path(path).parent_path());
}

}  // namespace

void sync_to_disk(const fs::path& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || ::fsync(file.get()) != 0) throw_system_fault("write", path.native());
}

bool ServerFolder::is_one(const fs::path& path) { return fs::is_regular_file(path / database_name); }

ServerFolder::ServerFolder(fs::path path) : path_(std::move(path)) {
  if (!is_one(path_)) {
    const auto is_foreign = [](const fs::path& entry) { return entry.filename() != "lost+found"; };
    if (fs::exists(path_) && (!fs::is_directory(path_) || std::ranges::any_of(entries_of(path_), is_foreign)))
      throw InputError(path_, "it exists and is not a server's data folder, so it is left alone",
                       "give --data a new or empty folder");
    make_private_folder(path_);
  }
  Database database = connect();
  migrate(database, path_);
}

void ServerFolder::lock_for_serving() {
  lock_ = Fd(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw_system_fault("lock", path_.native());
    throw InputError(path_, "another server is using it", "stop that one, or give --data another folder");
  }
  connect().run_script("PRAGMA journal_mode = WAL");  // Readers then never wait for a writer.
}

Database ServerFolder::connect() const { return Database(path_ / database_name); }

Fd ServerFolder::lock_packages(int how) const {
  Fd folder(::open(packages().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return folder && ::flock(folder.get(), how) == 0 ? std::move(folder) : Fd();
}

Fd ServerFolder::lock_courses() const {
  make_folders(courses());
  Fd folder(::open(courses().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (::flock(folder.get(), LOCK_EX) != 0) throw_system_fault("lock", courses().native());
  return folder;
}

void ServerFolder::prune_packages(const std::set<Digest>& needed) const {
  const Fd no_backup = lock_packages(LOCK_EX | LOCK_NB);
  for (const fs::path& package : no_backup ? entries_of(packages()) : std::vector<fs::path>{}) {
    if (!needed.contains(package.filename())) fs::remove_all(package);
  }
}

// The database comes last and by rename, so that a copy which is cut short is not taken for a data folder.
void ServerFolder::back_up(const fs::path& to) const {
  if (fs::exists(to)) throw InputError(to, "it exists, so it is left alone", "give --out a new folder");
  make_private_folder(to);
  const Fd no_pruning = lock_packages(LOCK_SH);
  connect().run("VACUUM INTO ?", full_path(to / "unfinished").native());
  for (const fs::path& file : fs::exists(runs().folder()) ? files_below(runs().folder()) : std::vector<fs::path>{})
    publish_copy(to / runs().folder().filename() / file, Fd::for_reading(runs().folder() / file));
  for (const fs::path& package : entries_of(packages())) {
    make_folders(to / packages().filename());
    if (!package.filename().native().starts_with('.'))
      fs::copy(package, to / packages().filename() / package.filename(), fs::copy_options::recursive);
  }
  if (fs::exists(courses())) {
    const Fd no_edits = lock_courses();
    fs::copy(courses(), to / courses().filename(), fs::copy_options::recursive);
  }
  sync_to_disk(to / "unfinished");
  fs::rename(to / "unfinished", to / database_name);
  sync_to_disk(to);
}

std::string setting(Database& database, std::string_view name) {
  Query rows = database.query("SELECT value FROM settings WHERE name = ?", name);
  return rows.next() ? rows.text(0) : "";
}

void set_setting(Database& database, std::string_view name, std::string_view value) {
  database.run("REPLACE INTO settings VALUES (?, ?)", name, value);
}

}  // namespace judge
