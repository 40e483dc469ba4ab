import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.spi.ToolProvider;

/** Runs javac once for each line of its input, whose arguments end in NUL. It answers with 0 if that succeeded. */
public final class JudgeCompiler {
  public static void main(String[] unused) throws Exception {
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    for (String line; (line = orders.readLine()) != null; ) {
      System.out.write(javac.run(nowhere, nowhere, line.split("\0")) == 0 ? '0' : '1');
      System.out.flush();
    }
  }
}
