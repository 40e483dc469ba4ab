#pragma once

namespace judge {

// From here on, Ctrl-C, SIGTERM and SIGHUP clear up and then end the process by that signal. Call it before any thread
// starts.
void handle_interrupts();

}  // namespace judge
