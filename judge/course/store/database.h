#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/os/files.h"

struct sqlite3;
struct sqlite3_stmt;

namespace judge {

struct Blob {
  std::string_view content;
};

// A statement with its values bound. `next` runs it to its next row.
class Query {
 public:
  Query(sqlite3* database, const std::string& sql);

  bool next();
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::optional<double> real(int column) const;  // Nothing for NULL.
  [[nodiscard]] std::string text(int column) const;

  void bind(std::string_view value);
  void bind(Blob value);
  void bind(std::optional<double> value);
  template <typename Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void bind(Number value) { bind_integer(static_cast<std::int64_t>(value)); }

 private:
  void bind_integer(std::int64_t value);

  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  int bound_ = 0;
};

// One connection to an SQLite file, for one thread at a time. Whatever goes wrong is a Fault.
class Database {
 public:
  explicit Database(const fs::path& path);

  // Each ? of `sql` takes one of the values.
  template <typename... Values>
  Query query(const std::string& sql, const Values&... values) {
    Query made(handle_.get(), sql);
    (made.bind(values), ...);
    return made;
  }
  // The first column of the first row; 0 if there is none.
  template <typename... Values>
  std::int64_t number(const std::string& sql, const Values&... values) {
    Query rows = query(sql, values...);
    const std::int64_t first = rows.next() ? rows.integer(0) : 0;
    while (rows.next()) continue;
    return first;
  }
  template <typename... Values>
  void run(const std::string& sql, const Values&... values) {
    number(sql, values...);
  }
  void run_script(const std::string& sql);

  // When this returns, all that `changes` did is on disk. If it throws, none of it is.
  void write(const std::function<void()>& changes);

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace judge
