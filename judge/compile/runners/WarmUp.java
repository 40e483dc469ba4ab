import java.io.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

// Uses what solutions commonly do, so that those classes of the JDK go into the class-data archives.
public class WarmUp {
  public static void main(String[] arguments) throws IOException {
    Scanner scanner = new Scanner(System.in);
    scanner.hasNext();
    scanner = new Scanner("1 2 3.5 word\nline\n");
    long sum = scanner.nextInt() + scanner.nextLong() + (long) scanner.nextDouble();
    String text = scanner.next() + scanner.nextLine() + " " + sum;
    new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in))).nextToken();
    new StringTokenizer(text).nextToken();
    int[] numbers = Arrays.stream("3 1 2".split("\\s+")).mapToInt(Integer::parseInt).toArray();
    Arrays.sort(numbers);
    List<Integer> list = IntStream.of(numbers).boxed().distinct().sorted().collect(Collectors.toList());
    list.sort((a, b) -> b - a);
    Map<Integer, Long> counts = new TreeMap<>(Comparator.comparingInt(key -> -key));
    for (int number : list) counts.merge(number, 1L, Long::sum);
    List<Collection<Integer>> all = List.of(new HashSet<>(list), new TreeSet<>(list), new PriorityQueue<>(list),
        new ArrayDeque<>(list), new LinkedList<>(list), new LinkedHashSet<>(list), new Stack<>());
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    out.println("Case #" + numbers[0] + ": " + counts.size() + " " + sum);
    out.println("Case #" + numbers[0] + ": " + numbers[1]);
    out.println("Case #" + numbers[0] + ": " + all);
    out.println(numbers[0] + " " + numbers[1]);
    out.printf("%d %s %.3f%n", sum, new BigDecimal(BigInteger.TEN.pow(30)), Math.sqrt(sum));
    out.flush();
  }
}
