#include "course/store/database.h"

#include <sqlite3.h>

#include <mutex>

#include "base/error.h"

namespace judge {
namespace {

[[noreturn]] void throw_database_fault(sqlite3* database) {
  const char* const file = ::sqlite3_db_filename(database, "main");
  throw Fault("{}: {}", file == nullptr ? "the database" : file, ::sqlite3_errmsg(database));
}

void require_ok(int code, sqlite3* database) {
  if (code != SQLITE_OK) throw_database_fault(database);
}

}  // namespace

Query::Query(sqlite3* database, const std::string& sql) : database_(database), statement_(nullptr, ::sqlite3_finalize) {
  sqlite3_stmt* statement = nullptr;
  require_ok(::sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr), database);
  statement_.reset(statement);
}

bool Query::next() {
  if (!statement_) return false;
  const int code = ::sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) throw_database_fault(database_);
  if (code == SQLITE_DONE) statement_.reset();  // Another step would run it again.
  return code == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const { return ::sqlite3_column_int64(statement_.get(), column); }

std::optional<double> Query::real(int column) const {
  if (::sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) return std::nullopt;
  return ::sqlite3_column_double(statement_.get(), column);
}

std::string Query::text(int column) const {
  const auto* data = static_cast<const char*>(::sqlite3_column_blob(statement_.get(), column));
  return data == nullptr
             ? std::string()
             : std::string(data, static_cast<std::size_t>(::sqlite3_column_bytes(statement_.get(), column)));
}

// A null pointer would bind NULL.
void Query::bind(std::string_view value) {
  require_ok(::sqlite3_bind_text64(statement_.get(), ++bound_, value.empty() ? "" : value.data(), value.size(),
                                   SQLITE_TRANSIENT, SQLITE_UTF8),
             database_);
}

void Query::bind(Blob value) {
  const std::string_view content = value.content;
  require_ok(::sqlite3_bind_blob64(statement_.get(), ++bound_, content.empty() ? "" : content.data(), content.size(),
                                   SQLITE_TRANSIENT),
             database_);
}

void Query::bind(std::optional<double> value) {
  ++bound_;
  if (value) require_ok(::sqlite3_bind_double(statement_.get(), bound_, *value), database_);
}

void Query::bind_integer(std::int64_t value) {
  require_ok(::sqlite3_bind_int64(statement_.get(), ++bound_, value), database_);
}

Database::Database(const fs::path& path) : handle_(nullptr, ::sqlite3_close) {
  sqlite3* opened = nullptr;
  const int code = ::sqlite3_open_v2(full_path(path).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  if (code != SQLITE_OK) throw Fault("{}: {}", path.string(), ::sqlite3_errstr(code));
  run_script("PRAGMA busy_timeout = 10000; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
}

void Database::run_script(const std::string& sql) {
  require_ok(::sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr), handle_.get());
}

void Database::write(const std::function<void()>& changes) {
  static std::mutex writer;  // SQLite's own waiting is by sleeps, which would add to every upload.
  const std::scoped_lock lock(writer);
  run_script("BEGIN IMMEDIATE");
  try {
    changes();
    run_script("COMMIT");
  } catch (...) {
    ::sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);  // A full disk may have done so already.
    throw;
  }
}

}  // namespace judge
