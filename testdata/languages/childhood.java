package homework.one;

import java.io.*;

public class Marbles {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    StringBuilder out = new StringBuilder();
    int t = Integer.parseInt(in.readLine());
    for (int i = 1; i <= t; i++) {
      String[] words = in.readLine().split(" ");
      int n = Integer.parseInt(words[0]);
      boolean bob = words[1].equals("Alice") ? n % 3 == 1 : n % 3 != 0;
      out.append("Case ").append(i).append(bob ? ": Bob\n" : ": Alice\n");
    }
    System.out.print(out);
  }
}
