#pragma once

#include "base/os/pool.h"
#include "base/store/store.h"
#include "judging/result.h"

namespace judge {

// Which earlier results may stand in for new runs.
struct Reuse {
  bool fresh = false;            // None.
  std::optional<Store> kept;     // A results folder's own store. What is in it stands, whatever the machine.
  std::optional<Store> earlier;  // Another's, such as a server's, from which `kept` takes what it lacks.
};

using Progress = std::function<void(std::size_t done, std::size_t total)>;

// Which of the tests that were asked for are run.
enum class Extent {
  all,
  for_points,     // Not those in groups that are lost already.
  for_verdict,    // Nor, in a problem without points, any after the first failure.
  first_failure,  // None after the first failure, so there are no points.
};

// What one caller asks of the engine. The callbacks are called from the engine's threads.
struct Request {
  Reuse reuse;
  Ticket ticket;
  Extent extent = Extent::all;
  std::optional<Duration> time_limit;  // In place of the problem's.
  Strings tests;                       // Globs. Empty: all tests.
  Progress progress;                   // Of tests while judging, and of programs while explaining.
  std::function<void(std::size_t submission, const TestResult&)> on_test;
};

}  // namespace judge
