import java.util.Scanner;

public class Area {
  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    System.out.println("Enter the width:");
    long w = in.nextLong();
    System.out.println("Enter the height:");
    long area = 2 * (w + in.nextLong());
    System.out.println(area + (area % 2 == 0 ? " even" : " odd"));
  }
}
