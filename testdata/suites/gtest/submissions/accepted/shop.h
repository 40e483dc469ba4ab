#include <stdexcept>

template <typename Price>
class Cart {
 public:
  void add(Price price) {
    if (price < 0) throw std::invalid_argument("negative");
    total_ += price;
  }
  Price total() const { return total_; }

 private:
  Price total_ = 0;
};

struct Bank {
  virtual ~Bank() = default;
  virtual void charge(int amount) = 0;
};
inline void pay(Bank& bank, int amount) { bank.charge(amount); }
