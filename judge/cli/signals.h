#pragma once

namespace judge {

// From here on, Ctrl-C, SIGTERM and SIGHUP clear up and then end the process by that signal. Call it before any thread
// starts.
void handle_interrupts();

// From here on, the first of those signals only calls `handler`, which sees to it that the process ends.
void on_interrupt(void (*handler)());

}  // namespace judge
