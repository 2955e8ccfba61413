#pragma once

namespace carom {

// Success, or why a call was refused. The reason is a string literal. A refused call changes nothing.
class [[nodiscard]] Status {
 public:
  Status() = default;
  static Status refused(const char* reason) { return Status(reason); }

  [[nodiscard]] bool ok() const { return reason_ == nullptr; }
  [[nodiscard]] const char* reason() const { return reason_; }

 private:
  explicit Status(const char* reason) : reason_(reason) {}

  const char* reason_ = nullptr;
};

// What a call made, or why it was refused. `value` then is empty: for an id, one that names nothing.
template <class T>
struct [[nodiscard]] Result {
  Result(T made) : value(made) {}
  Result(Status refusal) : status(refusal) {}

  [[nodiscard]] bool ok() const { return status.ok(); }

  T value{};
  Status status;
};

}  // namespace carom
