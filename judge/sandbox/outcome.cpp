#include "sandbox/outcome.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

namespace judge {
namespace {

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "segmentation fault (SIGSEGV): it used memory that is not its own, often by a bad index or pointer";
    case SIGABRT: return "abort (SIGABRT): a failed assertion, an uncaught exception or a damaged heap";
    case SIGFPE: return "arithmetic error (SIGFPE): usually an integer division or remainder by zero";
    case SIGILL: return "illegal instruction (SIGILL): often a function that ends without returning its value";
    case SIGTRAP: return "trap (SIGTRAP): often a function that ends without returning its value";
    case SIGBUS: return "bus error (SIGBUS): it used an address with nothing behind it";
    default: break;
  }
  const char* name = ::sigabbrev_np(signal);
  return name == nullptr ? fmt::format("signal {}", signal)
                         : fmt::format("signal SIG{} ({})", name, ::sigdescr_np(signal));
}

}  // namespace

std::string describe(const Ending& ending) {
  switch (ending.stop) {
    case Stop::cpu: return "ran out of CPU time";
    case Stop::wall: return "ran out of wall time";
    case Stop::starved: return "could not get a core, as the machine is too busy";
    case Stop::memory: return "ran out of memory";
    case Stop::huge_request: return "asked for too much memory at once";
    case Stop::output: return "wrote too much";
    case Stop::threads: return fmt::format("started more than {} threads", most_threads);
    case Stop::scratch: return "wrote too much to files";
    case Stop::asked: return "was stopped";
    case Stop::none: break;
  }
  if (ending.signal != 0) return "crashed with " + describe_signal(ending.signal);
  return fmt::format("ended with exit code {}", ending.exit_code);
}

}  // namespace judge
