#include "check/interaction.h"

#include <poll.h>
#include <unistd.h>

#include "check/testlib.h"

namespace judge {
namespace {

// Waits for either descriptor to be readable, and returns whether the first one is.
bool first_is_ready(int first, int second) {
  pollfd events[] = {{first, POLLIN, 0}, {second, POLLIN, 0}};
  while (::poll(events, std::size(events), -1) < 0) continue;
  return events[0].revents != 0;
}

// Waits for `box`, throwing away what its program writes to `pipe`, whose reader has ended.
Outcome wait_discarding(Box& box, int pipe) {
  char buffer[1 << 16];
  while (!first_is_ready(box.ready_descriptor(), pipe)) {
    if (::read(pipe, buffer, sizeof buffer) <= 0) pipe = -1;
  }
  return box.wait();
}

}  // namespace

Exchange interact(Side submission, Side validator, int accepting_code) {
  // We keep both reading ends open, so that neither side dies of SIGPIPE when the other ends.
  auto [submission_in, validator_out] = program_pipe();
  auto [validator_in, submission_out] = program_pipe();
  validator.job.input = &validator_in;
  validator.job.output = &validator_out;
  validator.job.input_holder = &submission_out;
  submission.job.input = &submission_in;
  submission.job.output = &submission_out;
  validator.box.start(validator.job);
  submission.box.start(submission.job);
  validator_out.close();
  submission_out.close();

  Exchange exchange;
  if (first_is_ready(validator.box.ready_descriptor(), submission.box.ready_descriptor())) {
    exchange.validator = validator.box.wait();
    const bool scored = accepting_code == 0 && gives_testlib_score(exchange.validator) &&
                        testlib_score(exchange.validator, true).verdict == Verdict::AC;
    if (!exchange.validator.ending.exited_with(accepting_code) && !scored) submission.box.stop();
    exchange.submission = wait_discarding(submission.box, validator_in.get());
  } else {
    exchange.submission = submission.box.wait();
    validator.box.close_input_when_idle();
    exchange.validator = wait_discarding(validator.box, submission_in.get());
  }
  return exchange;
}

}  // namespace judge
