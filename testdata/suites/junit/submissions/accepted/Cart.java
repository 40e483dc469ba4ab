public class Cart {
  private int total;
  private int size;

  Cart add(int price) {
    if (price < 0) throw new IllegalArgumentException();
    total += price;
    size++;
    return this;
  }

  int total() { return total; }
  int size() { return size; }
}
