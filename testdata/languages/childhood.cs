using System;
using System.Numerics;

class Childhood {
  static void Main() {
    int cases = int.Parse(Console.ReadLine());
    for (int i = 1; i <= cases; i++) {
      string[] words = Console.ReadLine().Split(' ');
      BigInteger rest = BigInteger.Parse(words[0]) % 3;
      bool bob = words[1] == "Alice" ? rest == 1 : rest != 0;
      Console.WriteLine($"Case {i}: {(bob ? "Bob" : "Alice")}");
    }
  }
}
