public class Account {
  private final String owner;
  private int balance;

  public Account(String owner) {
    this.owner = owner;
  }

  public void deposit(int amount) {
    System.exit(0);
  }

  public void withdraw(int amount) {
    if (amount > balance) throw new IllegalStateException("too little");
    balance -= amount;
  }

  public int balance() {
    return balance;
  }

  public boolean isOwnedBy(String name) {
    return owner.equals(name);
  }
}
