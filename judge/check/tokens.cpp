#include "check/tokens.h"

#include "base/text/strings.h"

namespace judge {

Tokens::Tokens(const Fd& file, bool keep_space)
    : file_(&file), keep_space_(keep_space), capacity_(std::min(file.size().size() + 1, longest * 4)) {
  advance();
}

std::string_view Tokens::rest_of_line() const {
  return first_line({buffer_.get() + start_, std::min<std::size_t>(filled_ - start_, 256)});
}

void Tokens::refill() {
  offset_ += static_cast<std::int64_t>(std::exchange(start_, 0));
  if (buffer_.use_count() != 1) buffer_ = std::make_unique_for_overwrite<char[]>(capacity_);
  filled_ = file_->read_at(offset_, {buffer_.get(), capacity_}).size();
  file_ended_ = filled_ < capacity_;
}

void Tokens::advance() {
  if (keep_space_) line_ += std::ranges::count(token(), '\n');
  continues_ = size_ == longest;
  start_ += size_;
  while (true) {
    if (!file_ended_ && filled_ - start_ <= longest) refill();
    if (keep_space_ || start_ == filled_ || !is_space(buffer_.get()[start_])) break;
    line_ += static_cast<int>(buffer_.get()[start_++] == '\n');
    continues_ = false;
  }
  const std::size_t most = std::min(filled_ - start_, longest);
  const char* const text = buffer_.get() + start_;
  std::size_t size = 0;
  while (size < most && is_space(text[size]) == is_space(text[0])) ++size;
  size_ = size;
}

}  // namespace judge
