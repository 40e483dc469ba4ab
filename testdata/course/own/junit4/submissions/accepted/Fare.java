import java.util.function.IntSupplier;

public class Fare {
  public static int of(IntSupplier passenger) {
    int age = passenger.getAsInt();
    if (age < 0) throw new IllegalArgumentException();
    if (age < 5) return 0;
    return age < 18 ? 5 : 10;
  }
}
