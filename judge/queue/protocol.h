#pragma once

#include <map>

#include "queue/job.h"

namespace judge {

// What a server and its workers tell each other.
//
//   1. Twice a second, a worker posts a Beat. The reply names the stream of the broker, and the jobs that it may keep.
//   2. The server picks a worker with a free slot, and puts a job's id into that worker's mailbox on the broker. It
//      does so again and again until a Beat lists the job, so the broker need keep nothing.
//   3. The worker fetches the Order, and any file of the package that it lacks, and posts the Result.
//
// An id is good for one loan to one worker. A result that comes after that is refused, so each submission gets one.

constexpr std::chrono::milliseconds between_beats{500};
constexpr std::chrono::seconds longest_worker_silence{6};

struct Beat {
  static Beat read(const std::string& text);
  [[nodiscard]] std::string text() const;

  std::string instance;  // New for each process.
  Digest build;          // Of the judge's own file.
  Duration calibration{};
  std::map<std::string, std::string> languages;  // Their compilers' versions, by id.
  unsigned slots = 0;                            // None while it cannot take jobs.
  Strings running;
};

// These three say what a Beat does of this machine.
Digest build_digest(Engine& engine);
Duration calibrate();
std::map<std::string, std::string> compiler_versions(Engine& engine);

// How the problem's own solution does on this machine under its unit tests or its autograder, in words. A missing
// package can make a test fail or be skipped, so a worker must arrive at the same as the server. Empty if there are no
// such tests.
std::string own_solutions_showing(PreparedProblem& prepared, const Language* language);

struct Order {
  static Order of(SubmissionJob job, ServedProblems& served, std::size_t problem, const Language* language);
  static Order read(const std::string& packed);
  [[nodiscard]] std::string packed() const;

  SubmissionJob job;
  Digest package;
  std::string name;   // Of the problem's folder or zip.
  std::string rules;  // As JSON, an assignment of this one problem, with only the keys that decide a result.
  Duration time_limit{};
  std::map<std::string, Digest> versions;  // The worker must arrive at the same,
  std::string showing;                     // and at the same own_solutions_showing, if the server has one.
};

}  // namespace judge
