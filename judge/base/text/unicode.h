#pragma once

#include <string>
#include <string_view>

namespace judge {

// Untrusted bytes as valid UTF-8 that cannot steer a terminal or break XML. Line feeds and tabs stay; other control
// characters, direction overrides and invalid bytes are spelt out, as in \x1b.
std::string printable(std::string_view text);

// The same on one line: line feeds and tabs become spaces.
std::string printable_line(std::string_view text);

// Under GitHub Actions, `text` with nothing that the runner would obey as a workflow command.
std::string without_workflow_commands(std::string_view text);

// At most `most` bytes of `text`, cut between characters, with "..." where something was left out.
std::string clipped(std::string_view text, std::size_t most);

// The columns that `text` takes on a terminal.
std::size_t display_width(std::string_view text);

// In Unicode's form NFKC: an accent that macOS stores apart joins its letter, and full-width signs become plain ones.
std::string normalised(std::string_view text);

// In form NFKC and without case, so that "STRASSE" equals "Straße". Nothing is dropped.
std::string case_folded(std::string_view text);

// Only the letters and digits of case_folded(text), in any script.
std::string folded(std::string_view text);

// case_folded, and with Latin letters as on an English keyboard: "Łukasz" is "lukasz".
std::string without_accents(std::string_view text);

// The length of the sign, such as $ or €, with which `text` starts; 0 if there is none.
std::size_t currency_sign_length(std::string_view text);

// Whether there is a letter or a digit on each side of this place, in a script that puts spaces between its words.
bool splits_a_word(std::string_view text, std::size_t at);

}  // namespace judge
